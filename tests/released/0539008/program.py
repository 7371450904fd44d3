"""A family's own program, written against every name that release 0539008's `companion.rules` exports."""

import random

from companion.rules import (
    BOARDS,
    Board,
    Game,
    IllegalError,
    InvalidError,
    Move,
    Position,
    Referee,
    RuleSet,
    parse_position,
    rule_set,
    why_not,
)

for size, board in BOARDS.items():
    print(size, board, board.size, board.arm, board.colours, board.holes[-9:], board == Board(board.arm))
    print(board.path("blue"), board.corners("green"), board.opposite("yellow"))
print(rule_set() == RuleSet(), rule_set(name="pressman", house={"bonus_rolls": [6], "jump_own": True}))

for size, rules, teams in ((48, "traditional", False), (56, "pressman", True), (48, "basic", True)):
    referee, dice = Referee(board=BOARDS[size], rules=rule_set(rules), teams=teams), random.Random(size)
    game, captures = Game.new(referee, colours=BOARDS[size].colours), 0
    while game.phase != "over":
        game = game.rolled(face=dice.randint(1, 6))
        if game.moves:
            assert game.moves == game.referee.legal_moves(position=game.position, turn=game.turn, roll=game.roll)
            move = dice.choice(game.moves)
            captures += move.captures is not None
            before, game = game.position, game.moved(move=move)
            assert before.after(move=move) == game.position
    print(game.position, game.winners, referee.winners(position=game.position), game.turn, game.roller, captures)

position = parse_position(text="RED: b, b, t7, T9  blue:B,B,C,T12", board=BOARDS[48])
print(isinstance(position, Position), position.board.size, position.colours, position.marbles(colour="blue"))
referee = Referee()
game = Game.new(referee, position=position, turn="red").rolled(3)
print(game.moves, game.moves[0] == Move("red", "T9", "T12", ("T10", "T11", "T12"), "blue"))
for origin, target in (("T7", None), ("T9", "T11"), ("B", None), ("T9", "T12"), ("C", None)):
    print(why_not(referee, position, "red", 3, origin, target=target, colour=None))
for mistake in (lambda: game.rolled(2), lambda: parse_position("red:T47"), lambda: rule_set("presman")):
    try:
        mistake()
    except (IllegalError, InvalidError) as error:
        print(type(error).__name__, isinstance(error, ValueError), error)
