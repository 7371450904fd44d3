"""`wahoo rescue`: get a damaged state folder working again, with every game that can be read."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from companion.bringup.small_files import damaged_files
from companion.cli.options import sim_option, state_option, tables_folder
from companion.parsing.words import listed
from companion.store import code, journal
from companion.store.folder import new_keep
from companion.store.rebuilding import Outcome
from companion.store.rescue import needs_rescue, rescue_journal

_INSTEAD = {
    "settings.json": "The config's settings apply, until they are changed from a phone.",
    "board.json": "The next game is on the config's board, until another is chosen from a phone.",
    "table-code": "There is a new code, so phones have to join again: show it with 'wahoo qr'.",
    "calibration.json": "'wahoo calibrate' will begin again.",
}


@click.command()
@state_option
@sim_option
def rescue(state_dir: Path | None, sim: bool) -> None:
    """Rescue every game that can be read from a damaged state folder. The damaged files are kept."""
    folder = tables_folder(state_dir, sim)
    if not folder.exists():
        raise click.ClickException(f"There is no {folder}. Name the table's folder with --state-dir or --sim.")
    try:
        for line in mend(folder) or [f"Nothing in {folder} is damaged."]:
            click.echo(line)
    except journal.StorageError as error:
        raise click.ClickException(str(error.fault.prevents("Nothing was rescued"))) from None
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}. An installed table needs sudo.") from None


def mend(folder: Path) -> list[str]:
    """What was done, in sentences. Raises `OSError` or `StorageError`."""
    path, small = folder / journal.FILE, damaged_files(folder)
    in_journal = needs_rescue(path)
    if not in_journal:
        with suppress(OSError):
            os.utime(path)  # So that a running table looks again: play may have mended a summary.
        if not small:
            return []
    keep = new_keep(folder)
    try:
        lines = list(_told(rescue_journal(path, keep))) if in_journal else []
    except journal.StorageError:
        with suppress(OSError):
            keep.rmdir()  # Only if it is empty.
        raise
    for name in small:
        if name == code.FILE and (folder / name).is_file():
            os.link(folder / name, keep / name)  # A running table that found none would make a code of its own.
            code.keep_code(folder, code.fresh_code())
        else:
            (folder / name).rename(keep / name)
        lines.append(f"{name} was damaged. {_INSTEAD[name]}")
    return [*lines, f"The damaged files are kept in {keep}."]


def _told(outcomes: list[Outcome]) -> Iterator[str]:
    whole = sum(game.state == "whole" and bool(game.summary and game.summary.begun) for game in outcomes)
    yield f"The journal was damaged, so a new one was made. {whole} game{' is' if whole == 1 else 's are'} whole in it."
    yield from losses(outcomes)


def losses(outcomes: list[Outcome]) -> Iterator[str]:
    for game in outcomes:
        brief = game.summary and (game.summary.removed or game.summary)
        day = f" of {datetime.fromtimestamp(game.time):%Y-%m-%d}" if game.time is not None else ""
        who = f" ({listed([brief.names.get(colour, colour) for colour in brief.colours], 'and')})" if brief else ""
        match game.state:
            case "cut short":
                yield f"A game{day}{who} could be read only as far as move {brief.moves if brief else 0}."
            case "doubtful":
                yield f"A game{day}{who} did not match its summary. It is kept as its rolls and moves tell it."
            case "lost":
                yield f"A game{day}{who} could not be read."
