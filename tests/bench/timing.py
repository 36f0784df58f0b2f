"""What the benchmarks that drive the program share."""

import csv
import io
import json
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(ROOT / "build/bin/stretto")


@dataclass
class Timing:
    seconds: float
    processor_seconds: float
    megabytes: float  # the peak of resident memory


def data_folder() -> Path:
    folder = os.environ.get("STRETTO_DATA")
    if not folder:
        sys.exit("STRETTO_DATA must name the folder of corpora; ./dev data downloads them")
    return Path(folder)


def timed(*command: str | Path) -> Timing:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def quickest(*command: str | Path) -> Timing:
    """The best of up to five runs, or of as many as start within a second."""
    timings = [timed(*command)]
    while len(timings) < 5 and sum(timing.seconds for timing in timings) < 1:
        timings.append(timed(*command))
    return min(timings, key=lambda timing: timing.seconds)


def run_command(scratch: Path, experiment: str, *options: str) -> list[str]:
    (scratch / "e.toml").write_text(experiment)
    return [PROGRAM, "run", str(scratch / "e.toml"), "--out", str(scratch / "out"), "-q", *options]


def results_of(scratch: Path) -> Any:
    return json.loads((scratch / "out/results.json").read_text())


def write_variations(path: Path, count: int) -> str:
    """Returns the [corpus] table. A process apart does the work, since the peak memory of each
    program that this one starts would include its own."""
    with ProcessPoolExecutor(1) as apart:
        apart.submit(vary_melodies, path, count).result()
    return f"[corpus]\npaths = ['{path}']\nlabels = {{ pattern = '(.*)\\.' }}\n"


def vary_melodies(path: Path, count: int) -> None:
    """A note list of seeded variations of MTC-LC's melodies.

    Each melody has five variations, which share its label, with a tenth of their pitches moved.
    """
    printed = subprocess.run([PROGRAM, "notes", "-q", data_folder() / "mtc-lc/midi"],
                             capture_output=True, text=True, check=True).stdout
    melodies: dict[str, list[dict[str, str]]] = {}
    for note in csv.DictReader(io.StringIO(printed)):
        melodies.setdefault(note["piece"], []).append(note)
    rng = random.Random(1)
    names = rng.sample(sorted(melodies), count // 5)
    with path.open("w") as file:
        file.write("piece,ticks_per_quarter,onset,duration,pitch,midi\n")
        for name, number in ((name, number) for name in names for number in range(5)):
            for note in melodies[name]:
                step = rng.choice((-1, 1)) if rng.random() < 0.1 else 0
                file.write(f"{name}.{number},960,{note['onset']},{note['duration']},"
                           f"{int(note['pitch']) + step},{int(note['midi']) + 2 * step}\n")
