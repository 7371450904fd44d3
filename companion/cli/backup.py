"""`wahoo backup`: a copy of everything that the table keeps, safe to take in the middle of a game."""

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
from companion.store import code, journal, settings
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
    """Copy the games, the settings, the table code and the config into a new FOLDER."""
    source = tables_folder(state_dir, sim)
    if not (source / journal.FILE).exists():
        raise click.ClickException(
            f"There is no journal in {source}. Name the table's folder with --state-dir or --sim."
        )
    others = {name: source / name for name in (code.FILE, settings.FILE) if (source / name).exists()}
    if config_path := config_path or default_path():
        others["config.toml"] = config_path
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
