"""Which sensors are active, and which of them to believe. The readers make moves of the rest."""

from dataclasses import replace
from math import inf

from companion.table.draft import Draft
from companion.table.state import SensorReadings, Table

# No hand works one hole this hard.
FLICKER_EDGES = 16
FLICKER_WITHIN = 8.0
MENDED_AFTER = 10.0


def _set(draft: Draft, sensors: SensorReadings) -> None:
    draft.table = replace(draft.table, sensors=sensors)


def take_reading(draft: Draft, active: frozenset[str]) -> frozenset[str] | None:
    """Returns the believed holes that have changed, or None if this reading is the first."""
    was, now = draft.table.sensors, draft.now
    if was.active is None:
        # A reader may still hold a press from before the chain was lost, and ask when it was.
        latest = {hole: times[-1:] for hole, times in was.edges.items()}
        _set(draft, replace(was, active=active, edges=latest | dict.fromkeys(active, (now,))))
        return None
    changed = active ^ was.active
    edges = was.edges | {hole: (*was.edges.get(hole, ()), now)[-FLICKER_EDGES:] for hole in changed}
    flickering = {
        hole for hole in changed if len(edges[hole]) == FLICKER_EDGES and edges[hole][0] > now - FLICKER_WITHIN
    }
    doubted = dict.fromkeys(flickering | changed.intersection(was.doubted), now + MENDED_AFTER)
    _set(draft, SensorReadings(active, edges, was.doubted | doubted, was.spares))
    return changed - draft.table.ignored


def chain_lost(draft: Draft) -> None:
    _set(draft, replace(draft.table.sensors, active=None))


def doubt(draft: Draft, holes: tuple[str, ...]) -> None:
    """Stop believing stuck sensors, until they have moved again."""
    was = draft.table.sensors
    _set(draft, replace(was, doubted=was.doubted | dict.fromkeys(holes, inf)))


def note_spares(draft: Draft, counts: dict[str, int]) -> None:
    _set(draft, replace(draft.table.sensors, spares=counts))


def mended_at(table: Table) -> float:
    return min(table.sensors.doubted.values(), default=inf)


def believe_mended(draft: Draft) -> None:
    was = draft.table.sensors
    _set(draft, replace(was, doubted={hole: until for hole, until in was.doubted.items() if until > draft.now}))


def believe_all(draft: Draft) -> None:
    _set(draft, replace(draft.table.sensors, doubted={}))
