"""Times the MIDI reader beside mido, in notes for each second of CPU time.

Usage: readers_peers.py BENCH_READERS

Both start from bytes in memory. mido only parses them; it does not pair or spell the notes. It
reads an even sample of each corpus under STRETTO_DATA.
"""
import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import mido

CORPORA = {"scarlatti": ("scarlatti", 20), "composers": ("composers", 8),
           "mtc_lc": ("mtc-lc/midi", 10)}


def mido_rate(folder: str, step: int) -> float:
    paths = sorted(Path(os.environ["STRETTO_DATA"], folder).rglob("*.[mM][iI][dD]"))
    notes = 0
    seconds = 0.0
    for path in paths[::step]:
        content = io.BytesIO(path.read_bytes())
        start = time.process_time()
        tracks = mido.MidiFile(file=content).tracks
        seconds += time.process_time() - start
        notes += sum(event.type == "note_on" and event.velocity > 0
                     for track in tracks for event in track)
    return notes / seconds


def our_rate(program: str, corpus: str) -> float:
    output = subprocess.check_output(
        [program, f"--benchmark_filter=corpus/{corpus}", "--benchmark_format=json"])
    return float(json.loads(output)["benchmarks"][0]["items_per_second"])


def main(program: str) -> None:
    for corpus, (folder, step) in CORPORA.items():
        ours, theirs = our_rate(program, corpus), mido_rate(folder, step)
        print(f"{corpus:10} {ours:12,.0f} notes/s   mido {theirs:8,.0f} ({ours / theirs:.0f}x)")


if __name__ == "__main__":
    main(*sys.argv[1:])
