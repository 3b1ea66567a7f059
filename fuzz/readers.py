"""Feeds `trainer index` damaged copies of real files, and keeps those that make it panic or hang.

usage: readers.py TRAINER SECONDS SAMPLE...

The readers are part of a program and not of the library, so libFuzzer cannot reach them.
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BATCH = 20
MOST_CHANGES = 12
LONGEST_STRETCH = 200
MOST_REPEATS = 300
PATIENCE_SECONDS = 60
PAGES = (".html", ".md")
STRANGE = [b"\0", b"\xff", b"\n", b"<", b"(", b"{", b"[", b"*", b"&", b'"', "é👩‍🔬".encode()]


def damaged(data: bytes, dice: random.Random) -> bytes:
    for _ in range(dice.randint(1, MOST_CHANGES)):
        start, source = dice.randint(0, len(data)), dice.randint(0, len(data))
        end = start + dice.choice([0, 1, dice.randint(0, LONGEST_STRETCH)])
        stretch = data[source : source + dice.randint(1, LONGEST_STRETCH)]
        repeated = stretch * dice.randint(1, MOST_REPEATS)
        data = data[:start] + dice.choice([b"", stretch, repeated, dice.choice(STRANGE)]) + data[end:]
    return data


def survives(trainer: str, sample: Path, folder: Path, dice: random.Random) -> bool:
    """Whether it indexes or refuses a batch of copies."""
    copies = [folder / f"copy{number}_{sample.name}" for number in range(BATCH)]
    for copy in copies:
        copy.write_bytes(damaged(sample.read_bytes(), dice))
    sources = [folder] if sample.suffix in PAGES else copies
    command = [trainer, "index", *map(str, sources), "-o", str(folder / ".pack")]
    try:
        run = subprocess.run(command, capture_output=True, timeout=PATIENCE_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return False
    return run.returncode in (0, 1) and b"panicked" not in run.stderr


def main(trainer: str, seconds: str, *samples: str) -> int:
    deadline, dice = time.monotonic() + float(seconds), random.Random()
    batches = failures = 0
    while time.monotonic() < deadline:
        folder = Path(tempfile.mkdtemp(prefix="showtell-fuzz-"))
        batches += 1
        if survives(trainer, Path(dice.choice(samples)), folder, dice):
            shutil.rmtree(folder)
        else:
            failures += 1
            print(f"it failed on the files in {folder}", flush=True)
    print(f"{batches * BATCH} files were tried, and {failures} batches failed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
