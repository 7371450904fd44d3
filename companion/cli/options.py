"""The flags by which several commands find the same table."""

import os
from pathlib import Path

import click

from companion.config.board_file import BOARD_HELP
from companion.store.folder import default_folder

config_option = click.option("--config", "config_path", type=click.Path(path_type=Path), help="The TOML config file.")
board_option = click.option("--board", metavar="NAME|FILE", help=f"In place of the config's: {BOARD_HELP}")
state_option = click.option(
    "--state-dir", type=click.Path(path_type=Path, file_okay=False), help="Where games are kept."
)
sim_option = click.option("--sim", is_flag=True, help="Use the virtual table's state folder.")


def tables_folder(state_dir: Path | None, sim: bool) -> Path:
    """The state folder, for a command that has to read it."""
    folder = state_dir or default_folder(sim)
    if os.path.exists(folder) and not os.access(folder, os.R_OK | os.X_OK):
        raise click.ClickException(f"{folder} is closed to you. On an installed table, use sudo.")
    return folder


def missing_extra(error: ImportError, extra: str) -> click.ClickException:
    library = (error.name or "a library").partition(".")[0]
    return click.ClickException(f"This needs {library}. In the project's checkout, run: pip install '.[{extra}]'")
