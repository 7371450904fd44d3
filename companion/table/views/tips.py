"""A prompt's lesson, as a sentence."""

from math import ceil

from companion.table.views.prompt import Prompt


def tip(prompt: Prompt) -> str | None:
    timings = prompt.timings
    match prompt.lesson:
        case None:
            return None
        case "roll":
            return "The die is the big button: one press is one roll."
        case "whose turn":
            return "The base that glows and fades shows whose turn it is."
        case "own die":
            return "Throw your own die, tap the big button once for each pip, then hold it."
        case "lone move":
            return "With only one move there is nothing to choose: just move the marble."
        case "choose" if prompt.has_play_button:
            return "Each tap of the die picks out another move, and the play button makes it."
        case "choose":
            return f"A tap is a quick press. To hold, keep the die down and count to {ceil(timings.hold_to_play + 1)}."
        case "press down":
            return "The table feels a move only when the marble is pressed down."
        case "set down":
            return "Just lift the marble and set it down: the table sees it."
        case "undo":
            return "Wrong move? A tap of undo, the small button, takes it back."
        case "reveal":
            return "Lost track? Hold undo down, and the lights show every marble."
        case "new game":
            return "This game was left unfinished. For a new one, hold undo down and tap the die."
        case "power off":
            return f"To switch off, hold undo down, and the die too for {timings.hold_to_power_off:g} seconds."
