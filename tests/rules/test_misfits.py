"""Questions that do not fit their position are refused, and never answered with invented marbles."""

import pytest

from companion.rules import BOARDS, Game, IllegalError, InvalidError, Move, Referee, parse_position, why_not

TWO = parse_position("red:B,B,T5,T20 blue:B,B,T8,T30")
LARGER = parse_position("red:B,B,T5,T50 blue:B,B,T8,T30", BOARDS[56])
QUESTIONS = {
    "legal_moves": lambda referee, *asked: referee.legal_moves(*asked),
    "why_not": lambda referee, *asked: why_not(referee, *asked, "B"),
    "Game": lambda referee, position, turn, roll: Game.new(referee, position=position, turn=turn).rolled(roll),
}


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize(
    ("referee", "position", "turn", "roll", "cause"),
    [
        (Referee(), LARGER, "red", 6, "for the 56 board, not the 48"),
        (Referee(BOARDS[56]), TWO, "red", 6, "for the 48 board, not the 56"),
        (Referee(), TWO, "green", 6, "Green is not in this game"),
        (Referee(), TWO, "pink", 6, "'pink' is no"),
        (Referee(teams=True), TWO, "red", 6, "Partners need all 4"),
        (Referee(), TWO, "red", 7, "1 to 6, not 7"),
        (Referee(), TWO, "red", [3], "1 to 6, not a list"),
    ],
)
def test_a_question_that_does_not_fit(question, referee, position, turn, roll, cause):
    with pytest.raises(InvalidError, match=cause):
        QUESTIONS[question](referee, position, turn, roll)


def test_winners_marbles_and_a_new_game_check_too():
    with pytest.raises(InvalidError, match="56 board"):
        Referee().winners(LARGER)
    with pytest.raises(InvalidError, match="'green' is not in this game"):
        TWO.marbles("green")
    with pytest.raises(InvalidError, match="says otherwise"):
        Game.new(Referee(), colours=["yellow", "green"], position=TWO)


@pytest.mark.parametrize(
    ("origin", "target", "captures"),
    [("T6", "T9", None), ("T5", "T20", None), ("T5", "T8", None), ("T5", "T7", "blue"), ("T20", "T50", None)],
)
def test_a_move_from_another_position_is_not_made(origin, target, captures):
    with pytest.raises(IllegalError):
        TWO.after(Move("red", origin, target, (target,), captures))
