"""`wahoo backup`: a copy of everything that the table keeps, safe to take in the middle of a game."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import click

from companion.cli.options import config_option, sim_option, state_option, tables_folder
from companion.config.file import default_path
from companion.faults.storage import DAMAGED
from companion.store import code, journal, settings
from companion.store.folder import write_whole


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
            games = _copy_journal(source / journal.FILE, Path(scratch) / journal.FILE)
            for name, data in files.items():
                write_whole(folder / name, data)
            shutil.move(Path(scratch) / journal.FILE, folder)
    except journal.StorageError as error:
        raise click.ClickException(f"No backup was made, as {error.fault.cause}.") from None
    except OSError as error:
        raise click.ClickException(f"No backup was made. {error.filename}: {error.strerror}.") from None
    click.echo(f"Copied {games} game{'s' * (games != 1)} to {folder}, with {', '.join(files) or 'nothing else'}.")


def _copy_journal(source: Path, target: Path) -> int:
    """SQLite's own backup reads one moment of the journal, with what is still in its log."""
    with journal.reading(source) as original, closing(sqlite3.connect(target)) as copy:
        if original is None:
            return 0
        original.backup(copy)
        if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise journal.StorageError(DAMAGED)
        return int(copy.execute("SELECT count(*) FROM games WHERE moves > 0").fetchone()[0])
