"""Times whole runs: threads, ranks, the cache and large corpora. It needs an idle machine.

Usage: scale.py [PART...]
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from timing import (PROGRAM, ROOT, data_folder, quickest, results_of, run_command, timed,
                    write_variations)

LZ77 = "[[chain]]\nviewpoints = ['ioi', 'int']\ncompressor = 'lz77'\n[classify]\n"
SONATAS = """corpus = { paths = ['data:scarlatti/K0??.MID'], ticks_per_quarter = 8 }
chain = [{ viewpoints = ['ioi'], columns = ['onset', 'midi', 'duration'], compressor = 'lzma' }]
cluster = {}"""


def ready_experiments(scratch: Path) -> None:
    for name in ("demo", "tune-families", "tune-families-best", "fugues", "themes"):
        timing = quickest(PROGRAM, "run", ROOT / f"configs/{name}.toml", "--no-cache", "-q",
                          "--out", scratch / "out")
        print(f"{name}.toml: {timing.seconds:.2f} s, {timing.megabytes:.0f} MB")


def threads_and_ranks(scratch: Path) -> None:
    run = run_command(scratch, SONATAS, "--no-cache", "--threads")
    one, two = timed(*run, "1").seconds, timed(*run, "2").seconds
    print(f"99 sonatas: one thread {one:.2f} s, two {two:.2f} s ({one / two:.2f}x)")
    if shutil.which("mpirun") and (ROOT / "build/lib/stretto/stretto-mpi.so").exists():
        os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
                          OMPI_MCA_btl="self,vader", OMPI_MCA_pml="ob1",
                          OMPI_MCA_oob_tcp_if_include="lo")
        one, two = (timed("mpirun", "-n", n, *run, "1").seconds for n in ("1", "2"))
        print(f"99 sonatas: one rank {one:.2f} s, two {two:.2f} s ({one / two:.2f}x)")


def cache(scratch: Path) -> None:
    """The first run has all but five sonatas, evenly spread."""
    sonatas = sorted((data_folder() / "scarlatti").glob("*.MID"))
    folder = scratch / "scarlatti"
    folder.mkdir()
    for sonata in set(sonatas) - set(sonatas[55::111]):
        shutil.copy(sonata, folder)
    run: list[str | Path] = [PROGRAM, "run", ROOT / "configs/scarlatti.toml", "-q", "--data",
                             scratch, "--out", scratch / "out"]
    first = timed(*run).seconds
    for sonata in sonatas[55::111]:
        shutil.copy(sonata, folder)
    added, again = timed(*run).seconds, timed(*run).seconds
    print(f"Scarlatti: {first:.1f} s; with five more {added:.2f} s ({added / first:.1%}); "
          f"again {again:.2f} s ({again / first:.1%})")


def archive(scratch: Path) -> None:
    for count in (2000, 20_000):
        run = run_command(scratch, write_variations(scratch / "variations.csv", count) + LZ77,
                          "--set", "output.matrices=[]")
        for label in ("no cache", "filling the cache", "from the cache"):
            timing = timed(*run, "--no-cache") if label == "no cache" else timed(*run)
            assert results_of(scratch)["corpus"]["pieces"] == count
            print(f"{count:6,} melodies, {label:17} {timing.seconds:6.2f} s, "
                  f"{1e9 * timing.processor_seconds / count ** 2:4.0f} ns a pair on a core, "
                  f"{timing.megabytes:.0f} MB", flush=True)


def main(chosen: list[str]) -> None:
    for part in (ready_experiments, threads_and_ranks, cache, archive):
        if chosen and part.__name__ not in chosen:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["STRETTO_CACHE_DIR"] = f"{scratch}/cache"
            part(Path(scratch))


if __name__ == "__main__":
    main(sys.argv[1:])
