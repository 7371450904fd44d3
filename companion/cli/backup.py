"""`wahoo backup`: a copy of everything that the table keeps, safe to take in the middle of a game."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import click

from companion.bringup.small_files import damaged_files
from companion.cli.options import config_option, sim_option, state_option, tables_folder
from companion.cli.rescue import losses
from companion.config.file import default_path
from companion.faults.storage import DAMAGED, LEFTOVER_LOG
from companion.parsing.toml_input import read_toml
from companion.parsing.words import folded
from companion.rules import InvalidError
from companion.store import chosen_board, code, journal, merged_names, settings
from companion.store.audit import MOST_REPLAYED
from companion.store.connection import reading, stand_alone
from companion.store.folder import new_keep, write_whole
from companion.store.history import History
from companion.store.rescue import needs_rescue, rescue_journal
from companion.store.wal import log_of


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
@config_option
@state_option
@sim_option
def backup(folder: Path, config_path: Path | None, state_dir: Path | None, sim: bool) -> None:
    """Copy the games, the settings, the board, the table code and the config into a new FOLDER."""
    source = tables_folder(state_dir, sim)
    if not (source / journal.FILE).exists():
        raise click.ClickException(
            f"There is no journal in {source}. Name the table's folder with --state-dir or --sim."
        )
    names = code.FILE, settings.FILE, chosen_board.FILE, merged_names.FILE
    others = {name: source / name for name in names if (source / name).exists()}
    if config_path := config_path or default_path():
        others["config.toml"] = config_path
        others = _board_file(config_path) | others
    try:
        if folder.exists() and any(folder.iterdir()):
            raise click.ClickException(f"{folder} is not empty, and a backup overwrites nothing. Name a new folder.")
        files = {name: path.read_bytes() for name, path in others.items()}
        folder.mkdir(parents=True, exist_ok=True)
        # The journal gets its name last, so that a folder which has one is a whole backup.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            copy = Path(scratch) / journal.FILE
            _copy_journal(source / journal.FILE, copy)
            damaged = needs_rescue(copy, MOST_REPLAYED)
            outcomes = rescue_journal(copy, keep := new_keep(folder)) if damaged else []
            games = History(copy).count()
            stand_alone(copy)
            for name, data in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                write_whole(folder / name, data)
            shutil.move(copy, folder)
    except journal.StorageError as error:
        raise click.ClickException(f"No backup was made, as {error.fault.cause}.") from None
    except OSError as error:
        raise click.ClickException(f"No backup was made. {error.filename}: {error.strerror}.") from None
    click.echo(f"Copied {games} game{'s' * (games != 1)} to {folder}, with {', '.join(files) or 'nothing else'}.")
    warnings = [f"{name} is damaged." for name in damaged_files(source)]
    if damaged:
        warnings += [f"The table's journal is damaged. The backup has what can be read, and the rest in {keep}."]
    if warnings:
        click.echo("\n".join([*warnings, *losses(outcomes), "To mend the table itself, run 'wahoo rescue'."]), err=True)


def _board_file(config_path: Path) -> dict[str, Path]:
    """The file that the config names as its board, by the name under which the config's copy finds it, if any."""
    try:
        named = next((value for key, value in read_toml(config_path).items() if folded(key) == "board"), None)
    except InvalidError:
        return {}
    if not isinstance(named, str) or not named.isprintable():
        return {}
    given = Path(os.path.expanduser(named.strip()))
    name = given.name if given.is_absolute() or ".." in given.parts else str(given)
    return {name: path} if os.path.isfile(path := config_path.parent / given) else {}


def _copy_journal(source: Path, target: Path) -> None:
    """SQLite's own backup reads one moment of the journal. What it cannot make sense of is copied as it is."""
    if journal.load(source).fault not in (DAMAGED, LEFTOVER_LOG):
        with reading(source) as original, closing(sqlite3.connect(target)) as copy:
            if original:
                original.backup(copy)
        return
    if log_of(source).exists():
        shutil.copyfile(log_of(source), log_of(target))
    shutil.copyfile(source, target)
