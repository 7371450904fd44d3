"""The journal's causes are clauses, as each can prevent several things: see `Fault.prevents`."""

from companion.faults.fault import Fault

DAMAGED = Fault(
    "journal-damaged",
    "the journal is damaged",
    "move the journal.db files out of the state folder and saving starts again",
)
NEWER = Fault("journal-newer", "a newer release wrote the journal", "upgrade, or use another state folder")
BUSY = Fault("journal-locked", "another program has locked the journal", "close it and saving catches up")
FULL = Fault("card-full", "the card is full", "free some space and saving catches up")
READ_ONLY = Fault("card-read-only", "the state folder cannot be written", "check the card and its permissions")

SLOW = Fault("card-slow", "The card is slow to answer, so the latest play is not saved yet")


def not_saving(fault: Fault) -> Fault:
    return fault.prevents("The game is not being saved")
