"""Times the kern and MusicXML readers beside music21, in CPU time on the same files.

Usage: music21_peer.py BENCH_SCORES, under a Python that has music21
"""
import importlib
import importlib.util
import json
import subprocess
import sys
import time
import warnings

from timing import data_folder

CORPORA = {"kern_fugues": "wtc1/kern/*.krn", "musicxml_suite": "format-tests/musicxml/*.xml",
           "musicxml_compressed": "format-tests/mxl/*.mxl"}


def music21_seconds(pattern: str) -> float:
    converter = importlib.import_module("music21.converter")
    start = time.process_time()
    for path in data_folder().glob(pattern):
        converter.parse(path, forceSource=True, storePickle=False)
    return time.process_time() - start


def main(program: str) -> None:
    if importlib.util.find_spec("music21") is None:
        print("skipped: MUSIC21_PYTHON does not name a Python that has music21")
        return
    warnings.simplefilter("ignore")
    for corpus, pattern in CORPORA.items():
        output = subprocess.check_output(
            [program, f"--benchmark_filter=corpus/{corpus}", "--benchmark_format=json"])
        ours = json.loads(output)["benchmarks"][0]["cpu_time"] / 1e9
        theirs = music21_seconds(pattern)
        print(f"{corpus:20} {1000 * ours:6.1f} ms   music21 {theirs:5.2f} s ({theirs / ours:.0f}x)")


if __name__ == "__main__":
    main(*sys.argv[1:])
