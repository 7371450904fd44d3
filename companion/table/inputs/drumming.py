"""At the relaxed pace, a button acts for a new player only once it has been left alone."""

from companion.table import notices
from companion.table.draft import Draft
from companion.table.state import Table
from companion.table.views import prompting, words


def would_take_a_turn(table: Table, button: str) -> bool:
    """Whether its last press was one of a quick run that began before this turn, or would start another game."""
    if table.game is None or table.buttons.rested_for(button) >= table.timings.rest:
        return False
    return table.game.turn is None or button not in table.buttons.taken_up


def ask_for_a_rest(draft: Draft, button: str) -> None:
    """A marble that the drummer has still to move comes first."""
    table = draft.table
    if table.game is None or table.game.turn is None or (table.computer_rolls and not table.moves):
        return
    say, moved = table.say, prompting.just_moved(table, table.reader.observe(table))
    first = [words.to_make(say, moved)] if moved and moved.marble_to_move else []
    what = "the die" if button == "die" else "the play button"
    wait = f"it is {say.whose(table.game.turn)} turn: leave {what} alone for a moment, then press it"
    notices.aside(draft, " ".join(map(say.sentence, [*first, wait])))
