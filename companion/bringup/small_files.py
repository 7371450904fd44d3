"""The small files of a state folder, and how to tell that one is damaged."""

from collections.abc import Callable
from pathlib import Path

from companion.bringup import calibration
from companion.store import chosen_board, code, merged_names, settings
from companion.store.folder import is_damaged

SMALL_FILES: dict[str, Callable[[bytes], object]] = {
    settings.FILE: settings.read_settings,
    chosen_board.FILE: chosen_board.read_choice,
    merged_names.FILE: merged_names.read_merges,
    code.FILE: code.read_code,
    calibration.FILE: calibration.read_progress,
}


def damaged_files(folder: Path) -> list[str]:
    return [name for name, read in SMALL_FILES.items() if is_damaged(folder / name, read)]
