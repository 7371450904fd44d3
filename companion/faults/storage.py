"""The journal's causes are clauses, as each can prevent several things: see `Fault.prevents`."""

from companion.faults.fault import Fault, PartHealth
from companion.parsing.words import listed

_RESCUE = "run 'wahoo rescue' on the table's computer"

DAMAGED = Fault("journal-damaged", "the journal is damaged", _RESCUE)
LEFTOVER_LOG = Fault("journal-leftover", "journal.db-wal is damaged, or left over from another journal", _RESCUE)
NEWER = Fault("journal-newer", "a newer release wrote the journal", "upgrade, or use another state folder")
BUSY = Fault("journal-locked", "another program has locked the journal", "close it and saving catches up")
FULL = Fault("card-full", "the card is full", "free some space and saving catches up")
READ_ONLY = Fault("card-read-only", "the state folder cannot be written", "check the card and its permissions")

SLOW = Fault("card-slow", "The card is slow to answer, so the latest play is not saved yet")


def not_saving(fault: Fault) -> Fault:
    return fault.prevents("The game is not being saved")


def damage_in(parts: list[str]) -> Fault:
    """Damage that does not keep the game on the table from being saved."""
    return Fault("damage-found", f"Something stored is damaged, in {listed(parts, 'and')}", _RESCUE)


def stops_saving(health: PartHealth) -> bool:
    return isinstance(health, Fault) and health.code != "damage-found"
