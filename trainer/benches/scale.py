"""Indexes 10,000 and 100,000 made-up entries, and compares time, memory and queries.

    python trainer/benches/scale.py target/release
"""

import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
QUERIES = 300


class Words:
    """A vocabulary that grows with the API, and is used by Zipf's law."""

    def __init__(self, entries: int) -> None:
        self.rng = random.Random(1)
        lengths = self.rng.choices([2, 3, 4], k=int(20 * entries**0.65))
        self.all = ["".join(self.rng.choices(SYLLABLES, k=length)) for length in lengths]
        self.weights = list(itertools.accumulate(1 / (at + 3) for at in range(len(self.all))))

    def some(self, least: int, most: int, glue: str = " ") -> str:
        count = self.rng.randint(least, most)
        return glue.join(self.rng.choices(self.all, cum_weights=self.weights, k=count))


def measure(programs: str, folder: str, entries: int) -> tuple[float, float]:
    words, source = Words(entries), os.path.join(folder, "entries.jsonl")
    owners = [words.some(1, 3, ".") for _ in range(entries // 15)]
    with open(source, "w", encoding="utf-8") as out:
        for at in range(entries):
            name = f"{words.rng.choice(owners)}.{words.some(1, 3, '_')}"
            entry = {"api": "big", "id": f"{name}#{at}", "summary": words.some(5, 20)}
            print(json.dumps(entry | {"signature": f"{name}({words.some(0, 4, ', ')})"}), file=out)
    start = time.perf_counter()
    indexer = subprocess.Popen([os.path.join(programs, "trainer"), "index", source, "-o", folder])
    _, status, usage = os.wait4(indexer.pid, 0)
    seconds, megabytes = time.perf_counter() - start, usage.ru_maxrss / 1024
    assert status == 0

    command = [os.path.join(programs, "showtell"), "find", "--jsonl", "--pack", folder]
    times = []
    with subprocess.Popen(command, stdin=-1, stdout=-1, encoding="utf-8") as finder:
        assert finder.stdout
        for at in range(QUERIES):
            # Every fifth has a slip.
            query = words.some(2, 8) + ("x" if at % 5 == 0 else "")
            start = time.perf_counter()
            print(json.dumps({"query": query}), file=finder.stdin, flush=True)
            assert "results" in json.loads(finder.stdout.readline())
            times.append(1000 * (time.perf_counter() - start))
    times.sort()
    print(f"{entries} entries: {seconds:.1f} s, {megabytes:.0f} MB; ", end="")
    print(f"a query: median {times[QUERIES // 2]:.1f} ms, p95 {times[QUERIES * 95 // 100]:.1f} ms")
    return seconds, megabytes


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = (measure(sys.argv[1], folder, entries) for entries in (10_000, 100_000))
    print(f"ratio: time {large[0] / small[0]:.1f}, memory {large[1] / small[1]:.1f}")


if __name__ == "__main__":
    main()
