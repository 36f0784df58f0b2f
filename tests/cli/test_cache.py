"""The cache: what it saves, when it is invalid, and what it survives."""

import shutil
import subprocess

import pytest

from corpora import results, snapshot, write_families

TEXT = """corpus = { paths = ["in"], labels = "folders" }
classify = {}
[[chain]]
viewpoints = ["ioi"]
compressor = "faulty"
"""


@pytest.fixture(autouse=True)
def corpus(build, environment, tmp_path):
    (tmp_path / "plugins").mkdir()
    shutil.copy(build / "test-plugins/misbehaving/misbehaving.so", tmp_path / "plugins")
    environment["STRETTO_PLUGIN_PATH"] = str(tmp_path / "plugins")
    write_families(tmp_path / "in", families=4)


@pytest.fixture
def start(build, environment, tmp_path):
    return lambda *arguments: subprocess.Popen(
        [build / "bin/stretto", "run", "experiment.toml", *arguments], cwd=tmp_path,
        env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def computed(done):
    return results(done.out)["timings"]["pairs_computed"]


def test_only_what_is_new_is_computed(run_experiment, tmp_path):
    assert computed(run_experiment(TEXT)) == 400
    (tmp_path / "in/family0/f0m0.csv").rename(tmp_path / "in/family0/renamed.csv")
    assert computed(run_experiment(TEXT + 'metric = "ccd"')) == 0
    assert computed(run_experiment(TEXT + '[[chain]]\ncompressor = "lz77"')) == 400
    assert computed(run_experiment(TEXT, "--set", "chain.compressor.length=1")) == 400
    assert computed(run_experiment(TEXT, "--no-cache")) == 400
    write_families(tmp_path / "in/more", families=1, members=2, seed=2)
    assert computed(run_experiment(TEXT)) == 22 * 22 - 400


def test_a_rebuilt_plugin_is_new_even_at_the_same_version(run_experiment, tmp_path):
    run_experiment(TEXT)
    with open(tmp_path / "plugins/misbehaving.so", "ab") as library:
        library.write(b"\0")
    assert computed(run_experiment(TEXT)) == 400


@pytest.mark.parametrize("damage", ["junk", "cut", "flipped"])
def test_a_damaged_cache_is_rebuilt(run_experiment, tmp_path, damage):
    expected = snapshot(run_experiment(TEXT).out)
    file, = (tmp_path / ".cache").glob("*.sqlite")
    content = bytearray(file.read_bytes())
    if damage == "flipped":
        sizes = [int(line.split(b",")[1]) for line in expected["sizes.csv"].splitlines()[1:3]]
        content[content.index(sizes[0].to_bytes(2, "little"), 16384 * 5)] ^= 1
    file.write_bytes({"junk": b"junk" * 999, "cut": content[:20_000], "flipped": content}[damage])
    done = run_experiment(TEXT)
    assert "damaged" in done.stderr and snapshot(done.out) == expected
    assert "damaged" not in run_experiment(TEXT).stderr  # it refills what the last run had read
    assert computed(run_experiment(TEXT)) == 0


def test_a_cache_that_cannot_be_written_does_not_stop_a_run(run_experiment, environment):
    environment["STRETTO_CACHE_DIR"] = "experiment.toml/cache"
    assert "without the cache" in run_experiment(TEXT).stderr


def test_a_killed_run_resumes(run_experiment, start, tmp_path):
    slow = TEXT.replace('"faulty"', '{ plugin = "faulty", microseconds = 20000 }')
    expected = snapshot(run_experiment(slow, "--no-cache", "--threads", 32).out)
    run = start("--out", "out", "--threads", "1")
    assert "left" in run.stderr.readline()  # the first line of progress
    run.kill()
    run.wait()
    done = run_experiment(slow, "--threads", 32)
    assert 0 < computed(done) < 400
    assert snapshot(done.out) == expected


def test_two_runs_share_a_cache(run_experiment, start, tmp_path):
    expected = snapshot(run_experiment(TEXT, "--no-cache").out)["distances/faulty-ioi.csv"]
    for number, run in enumerate([start("--out", f"out{number}") for number in range(4)]):
        assert "warning" not in run.communicate()[1] and run.returncode == 0
        assert (tmp_path / f"out{number}/distances/faulty-ioi.csv").read_bytes() == expected
    assert computed(run_experiment(TEXT)) == 0


def test_the_cache_keeps_to_its_limit_and_can_be_seen_and_cleared(
        run_experiment, stretto, environment, tmp_path):
    environment["STRETTO_CACHE_MB"] = "1"
    write_families(tmp_path / "in", families=20, members=20, changed=0.5)
    settings = [("--set", f"chain.compressor.length={1000 + n}", "--set", "output.matrices=[]")
                for n in range(4)]
    for setting in settings:
        run_experiment(TEXT, *setting)
    assert sum(file.stat().st_size for file in (tmp_path / ".cache").iterdir()) < 1.1e6
    listing = stretto("cache").stdout
    assert "length = 1003" in listing and "length = 1000" not in listing
    assert computed(run_experiment(TEXT, *settings[3])) == 0
    stretto("cache", "clear")
    assert "0 chains" in stretto("cache").stdout
