from companion.table.events import Effect
from companion.table.state import Table


class Draft:
    """One step's working copy of the table, and its effects so far. It never outlives the step, which so stays pure."""

    def __init__(self, table: Table, now: float) -> None:
        self.table = table
        self.now = now
        self.effects: list[Effect] = []
