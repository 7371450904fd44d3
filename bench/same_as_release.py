"""The table against release 0539008, event by event: python -m bench.same_as_release [SEEDS]

With --save, it also writes the release's digests for the first few seeds, which `make test` checks.
"""

import json
import subprocess
import sys
from pathlib import Path

from bench.released import RELEASE, released_files
from bench.stopwatch import scratch
from tests.released.current import Current
from tests.released.monkey import DIGESTS, KINDS, digest, record

SAVED_SEEDS = 8


def first_difference(theirs, ours):
    index = next(n for n, pair in enumerate(zip([*theirs, None], [*ours, None], strict=False)) if pair[0] != pair[1])
    old, new = json.loads(theirs[index]), json.loads(ours[index])
    if old[4] != new[4]:
        old[4], new[4] = ({k: v for k, v in a[4].items() if v != b[4][k]} for a, b in ((old, new), (new, old)))
    lines = [f"Event {index}, after {[json.loads(line)[1:3] for line in theirs[max(0, index - 4) : index + 1]]}"]
    return "\n".join(lines + [f"  was {was}\n  now {now}" for was, now in zip(old, new, strict=True) if was != now])


def main(seeds, save):
    runs = [(kind, seed) for seed in range(seeds) for kind in KINDS]
    digests, events, different = {}, 0, 0
    with scratch() as home:
        (questions := home / "runs").write_text("".join(f"{kind} {seed}\n" for kind, seed in runs))
        # The release's own `companion`, under this checkout's monkey.
        path = f"import sys; sys.path[:0] = [{str(released_files(home / 'released'))!r}]; import companion"
        program = f"{path}; del sys.path[0]; import bench.record_release as it; it.main()"
        with (
            questions.open() as given,
            subprocess.Popen([sys.executable, "-c", program], stdin=given, stdout=subprocess.PIPE) as release,
        ):
            for (kind, seed), line in zip(runs, release.stdout, strict=True):
                theirs, ours = json.loads(line), record(Current, kind, seed)
                events += len(theirs)
                if seed < SAVED_SEEDS:
                    digests[f"{kind} {seed}"] = digest(theirs)
                if theirs != ours:
                    different += 1
                    print(f"{kind}, seed {seed}: {first_difference(theirs, ours)}", flush=True)
    if save:
        Path(DIGESTS).write_text(json.dumps(digests, indent=0, sort_keys=True) + "\n")
    print(f"{len(runs)} runs of {events:,} events in all: {different} differ from {RELEASE}.")
    return bool(different)


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word != "--save"]
    sys.exit(main(*numbers or [500], save="--save" in sys.argv))
