import gc
import importlib.util
import inspect
import os
import random
import shutil
from itertools import zip_longest
from pathlib import Path

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.pretend_pi import PretendPi  # noqa: E402
from tests.support.process import Daemon  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.register_profile("long", settings.get_profile("seeded"), max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

ROOT = Path(__file__).parents[1]

# Spare threads would only spin, beside the other workers.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# skidl reads the stack for each pin that it makes, and `inspect` searches every module for a frame that has no file.
inspect.modulesbyfile |= {
    f"<frozen {name}>": name for name in ("importlib._bootstrap", "importlib._bootstrap_external", "runpy")
}


def pytest_collection_modifyitems(items):
    """Slow tests go first, each followed by a quick one, as a worker takes two at a time."""
    slow = [item for item in items if item.get_closest_marker("slow")]
    quick = [item for item in items if item not in slow]
    items[:] = [item for pair in zip_longest(slow, quick) for item in pair if item]


def pytest_collection_finish():
    """The garbage collector need not go through all that was imported again and again."""
    gc.freeze()


@pytest.fixture(scope="session")
def program():
    """Finds a program that a test needs. Without it the test is left out, or in CI fails."""

    def find(*names):
        path = f"{ROOT / '.tools/micropython/bin'}{os.pathsep}{os.environ['PATH']}"
        found = next(filter(None, (shutil.which(name, path=path) for name in names if name)), None)
        if not found:
            leave_out(f"{names[-1]} is not installed")
        return found

    return find


def leave_out(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(f"{reason}, and CI leaves no test out")
    pytest.skip(f"left out, as {reason}")


@pytest.fixture
def pretend_pi(program, tmp_path):
    """Its SPI is off."""
    program("cc")
    if not importlib.util.find_spec("lgpio"):
        leave_out("lgpio is not installed")
    return PretendPi(tmp_path / "pi")


@pytest.fixture
def start(tmp_path):
    """Starts `wahoo run --sim` with more flags, on this test's own state folder. No test is left to a real die."""
    started = []

    def start(*flags, **options):
        at = flags.index("--dice") if "--dice" in flags else len(flags)
        faces = [*flags[at + 1 : at + 2], *random.Random(len(started)).choices("123456", k=3000)]
        started.append(Daemon(tmp_path, *flags[:at], *flags[at + 2 :], "--dice", ",".join(faces), **options))
        return started[-1].ready()

    yield start
    for daemon in started:
        daemon.kill()
    for daemon in started:
        assert daemon.may_crash or "Traceback" not in daemon.output, daemon.output
