"""Times COSIATEC beside OMNISIA, Meredith's own program, on the same points.

Usage: OMNISIA_JAR=JAR omnisia.py BENCH_COSIATEC [WORK...]

A work is one of the benchmark's: pairs, bwv856 and bwv847 by default; bwv848 takes minutes. The jar
is Points/jars/omnisia202104291448.jar in GitHub's chromamorph/omnisia, and needs a JDK. It runs in
one JVM, after a warm-up. Its time is that of its main thread, so the collector's and the compiler's
work is free, though reading the points and writing the encoding are not.
"""
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

WARM_UP_PAIRS = 100

# Runs OMNISIA on each file, and leaves the processor time beside it.
DRIVER = """
import com.chromamorph.points022.OMNISIA;
import java.lang.management.ManagementFactory;
import java.nio.file.*;

class Driver {
  public static void main(String[] files) throws Exception {
    var clock = ManagementFactory.getThreadMXBean();
    for (String file : files) {
      long start = clock.getCurrentThreadCpuTime();
      OMNISIA.main(new String[] {"-d", "-i", file, "-out", file + ".cos"});
      Files.writeString(Path.of(file + ".ns"), "" + (clock.getCurrentThreadCpuTime() - start));
    }
  }
}
"""


def time_ours(benchmark: str, works: list[str], folder: Path) -> dict[str, float]:
    """Seconds for each input of each work. The inputs are left in the folder."""
    output = subprocess.run(
        [benchmark, f"--benchmark_filter=^cosiatec/({'|'.join(works)})$",
         "--benchmark_format=json"],
        env={**os.environ, "COSIATEC_INPUTS": str(folder)}, check=True, stdout=subprocess.PIPE)
    return {run["name"].removeprefix("cosiatec/"): run["each"]
            for run in json.loads(output.stdout)["benchmarks"]}


def run_omnisia(jar: str, files: list[Path], folder: Path) -> None:
    driver = folder / "Driver.java"
    driver.write_text(DRIVER)
    subprocess.run(["java", "-Djava.awt.headless=true", "-XX:+UseSerialGC", "-cp", jar, str(driver),
                    *map(str, files)], check=True, stdout=subprocess.DEVNULL)


def seconds_taken(file: Path) -> float:
    return int(Path(f"{file}.ns").read_text()) / 1e9


def has_our_length(file: Path) -> bool:
    ours = file.stem.split("-")[1]
    return re.search(rf"^encodingLength {ours}$", Path(f"{file}.cos").read_text(), re.M) is not None


def main(benchmark: str, *chosen: str) -> None:
    jar = os.environ.get("OMNISIA_JAR")
    if not jar or not os.environ.get("STRETTO_DATA"):
        print("skipped: OMNISIA_JAR and STRETTO_DATA must be set")
        return
    works = list(chosen) or ["pairs", "bwv856", "bwv847"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ours = time_ours(benchmark, ["pairs", *works], folder)
        files = {work: sorted((folder / "cosiatec" / work).glob("*.opnd")) for work in ours}
        warm_up = files["pairs"][:WARM_UP_PAIRS]
        run_omnisia(jar, warm_up + [file for work in works for file in files[work]], folder)
        for work in works:
            theirs = sum(map(seconds_taken, files[work])) / len(files[work])
            print(f"{work:8} {1000 * ours[work]:8.3f} ms   OMNISIA {1000 * theirs:10.1f} ms"
                  f" ({theirs / ours[work]:.0f}x)   same length on"
                  f" {sum(map(has_our_length, files[work]))} of {len(files[work])}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
