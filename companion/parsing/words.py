"""Reading the words that people type, and the small pieces that our sentences share."""

from collections.abc import Iterable, Sequence

from companion.parsing.errors import InvalidError

_QUOTED_LENGTH = 40


def quoted(value: object) -> str:
    """Someone's input, short and printable enough to stand in an error."""
    if isinstance(value, list | tuple | dict):
        return "a table" if isinstance(value, dict) else "a list"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    text = repr(value[: _QUOTED_LENGTH + 1] if isinstance(value, str) else value)
    return text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH]}..."


def listed(items: Iterable[object], last: str = "or") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def one_of(value: object, choices: Sequence[str], what: str) -> str:
    """The choice that `value` names in any letter case, or an error that offers the nearest one."""
    text = str(value).strip().casefold() if isinstance(value, str | int) else ""
    folded = {choice.casefold(): choice for choice in choices}
    if text in folded:
        return folded[text]
    from difflib import get_close_matches  # Only a mistake pays for this import.

    nearest = get_close_matches(text[:_QUOTED_LENGTH], folded, n=1, cutoff=0.4)
    hint = f" Did you mean {folded[nearest[0]]!r}?" if nearest else ""
    menu = f" Choose {listed(choices)}." if len(choices) <= 12 else ""
    raise InvalidError(f"{quoted(value)} is not {what}.{hint}{menu}")


def whole_number(value: object, low: int, high: int) -> int:
    if isinstance(value, str) and len(value) < 10 and value.strip().isdecimal():
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, int) or isinstance(value, bool):
        raise InvalidError(f"{quoted(value)} is not a whole number from {low} to {high}.")
    if not low <= value <= high:
        nearest = min(max(value, low), high)
        raise InvalidError(f"{quoted(value)} is not from {low} to {high}. The nearest is {nearest}.")
    return value


def switch(value: object) -> bool:
    return one_of(value, ("true", "false"), "true or false") == "true"
