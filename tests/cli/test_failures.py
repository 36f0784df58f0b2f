"""Faulty plugins, full disks and interruptions: one clear message, and nothing half-written."""

import random
import resource
import shutil
import signal
import subprocess

import pytest

from corpora import snapshot, write_families, write_melody


@pytest.fixture
def faulty(build, environment, tmp_path):
    """An experiment on three pieces. Only b and c together have 12 notes."""
    environment["STRETTO_PLUGIN_PATH"] = str(build / "test-plugins/misbehaving")
    for name, length in (("a", 2), ("b", 5), ("c", 7)):
        write_melody(tmp_path / f"in/{name}.csv", range(60, 60 + length))
    return 'corpus.paths = ["in"]\ncluster = {}\n[[chain]]\ncompressor = "faulty"\n'


@pytest.mark.parametrize("fault, message", [
    ("throw", "compressor 'faulty' failed on b and c: planted fault"),
    ("nan", "compressor 'faulty' failed on b and c: it gave the size nan"),
    ("crash", "compressor 'faulty' crashed (bad memory access) on b and"),
])
def test_a_failing_compressor_is_named_with_its_pieces(run_experiment, faulty, fault, message):
    out = run_experiment(faulty).out
    before = snapshot(out)
    done = run_experiment(faulty, "--set", f"chain.compressor.fault='{fault}'", "--threads", 1,
                          "--set", "chain.compressor.length=12", status=1)
    assert message in done.stderr.splitlines()[-1]
    assert snapshot(out) == before


@pytest.mark.parametrize("setting, message", [
    ("chain.metric=nan-metric", "it gave the distance nan for a and b"),
    ("cluster.linkage=no-tree", "merge 1 does not join two clusters"),
])
def test_nonsense_from_other_kinds_is_caught(run_experiment, faulty, setting, message):
    done = run_experiment(faulty, "--set", setting, status=1)
    assert message in done.stderr and not done.out.exists()


@pytest.mark.parametrize("library, cause", [
    ("junk", "invalid ELF header"), ("wrong_abi", "built for plugin ABI 2"),
    ("unresolved", "undefined symbol: defined_nowhere"),
])
def test_a_library_that_cannot_load_matters_only_if_needed(
        run_experiment, faulty, build, tmp_path, library, cause):
    (tmp_path / "junk").mkdir()
    (tmp_path / "junk/junk.so").write_text("not a library\n" * 20)
    folder = tmp_path / "junk" if library == "junk" else build / "test-plugins" / library
    assert cause in run_experiment(faulty, "--plugin-path", folder).stderr
    done = run_experiment(faulty.replace("faulty", "mine"), "--plugin-path", folder, status=2)
    assert cause in done.stderr.split("unknown compressor 'mine'")[1]


def test_an_experiments_own_plugins_need_trust(run_experiment, faulty, environment):
    text = f'plugin_paths = ["{environment.pop("STRETTO_PLUGIN_PATH")}"]\n' + faulty
    assert "--trust" in run_experiment(text, status=2).stderr
    run_experiment(text, "--trust")


def test_the_first_plugin_of_a_name_wins(stretto, build, tmp_path):
    shutil.copy(build / "lib/stretto/plugins/lz77.so", tmp_path / "mine.so")
    done = stretto("plugins", "lz77", "--plugin-path", tmp_path)
    assert "mine.so" in done.stdout and "hides" in done.stderr


def test_deleting_a_plugin_breaks_nothing_else(build, tmp_path, faulty, environment):
    for folder in ("bin", "lib"):
        shutil.copytree(build / folder, tmp_path / "moved" / folder)

    def moved(*arguments):
        return subprocess.run([tmp_path / "moved/bin/stretto", *arguments], cwd=tmp_path,
                              env=environment, capture_output=True, text=True, check=True).stdout

    before = moved("plugins").splitlines()
    (tmp_path / "moved/lib/stretto/plugins/lz77.so").unlink()
    assert moved("plugins").splitlines() == [line for line in before if line.split()[1] != "lz77"]
    (tmp_path / "e.toml").write_text(faulty)
    assert "3 pieces" in moved("run", "e.toml")


def test_a_pair_longer_than_the_window_is_refused(run_experiment, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.bin").write_bytes(random.Random(name).randbytes(20_000))
    text = 'corpus = { paths = ["*.bin"], reader = "bytes" }\nchain = [{ compressor = "zlib" }]\n'
    run_experiment(text)
    assert "a and b together have 40,000 bytes" in run_experiment(text + "[cluster]",
                                                                  status=1).stderr


def test_an_unwritable_folder_fails_before_any_work(run_experiment, faulty):
    done = run_experiment(faulty, "--set", "chain.compressor.fault=hang", "--set",
                          "chain.compressor.length=2", out="in/a.csv/out", status=1)
    assert "cannot write to the output folder in/a.csv/out" in done.stderr


def test_a_full_disk_leaves_earlier_results_whole(run_experiment, faulty, tmp_path):
    before = snapshot(run_experiment(faulty).out)
    write_families(tmp_path / "in", families=8)
    done = run_experiment(faulty, status=1, preexec_fn=lambda: resource.setrlimit(
        resource.RLIMIT_FSIZE, (10_000, 10_000)))
    assert "cannot write out/" in done.stderr
    assert snapshot(done.out) == before


@pytest.mark.parametrize("setting", ["microseconds=100000", "fault=hang"])
def test_ctrl_c_stops_a_run_even_if_the_plugin_ignores_it(
        build, tmp_path, faulty, environment, setting):
    write_families(tmp_path / "in", families=20)
    (tmp_path / "e.toml").write_text(faulty)
    run = subprocess.Popen(
        [build / "bin/stretto", "run", "e.toml", "--plugin-path", "nowhere",
         "--set", f"chain.compressor.{setting}", "--set", "chain.compressor.length=12"],
        cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True)
    assert "nowhere" in run.stderr.readline()
    with pytest.raises(subprocess.TimeoutExpired):
        run.wait(0.5)
    run.send_signal(signal.SIGINT)
    assert run.wait(60) == 130
    assert "interrupted" in run.stderr.read()
    assert not list(tmp_path.glob("results/*/*"))


@pytest.mark.parametrize("arguments, message", [
    (["rnu"], "did you mean 'run'"), (["run"], "too few arguments"),
    (["run", "x", "--thread", "2"], "did you mean '--threads'"),
    (["run", "."], "Is a directory"), (["run", "x", "--threads", "0"], "whole number"),
])
def test_bad_usage_has_status_2(stretto, arguments, message):
    assert message in stretto(*arguments, status=2).stderr
