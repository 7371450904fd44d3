"""Holes as a player would say them."""

from companion.boards.board import BASE, CENTRE


def place(hole: str) -> str:
    return {BASE: "base", CENTRE: "the centre"}.get(hole, hole)


def at(hole: str) -> str:
    return f"{'in' if hole in (BASE, CENTRE) else 'on'} {place(hole)}"
