"""Fixtures for tests that drive the built program as a user does."""

import os
import subprocess
from pathlib import Path

import pytest

from corpora import ROOT


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("STRETTO_BUILD", ROOT / "build"))


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("STRETTO_DATA"):
        pytest.skip("STRETTO_DATA is not set")
    return Path(os.environ["STRETTO_DATA"]).resolve()


@pytest.fixture
def environment(tmp_path):
    """Each test has a cache of its own, and only the bundled plugins."""
    variables = {**os.environ, "STRETTO_CACHE_DIR": str(tmp_path / ".cache")}
    variables.pop("STRETTO_PLUGIN_PATH", None)
    return variables


@pytest.fixture
def stretto(build, tmp_path, environment):
    """Runs the program in the test's folder, and checks its exit status."""

    def run(*arguments, status=0, **options):
        done = subprocess.run(
            [build / "bin" / "stretto", *map(str, arguments)],
            cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=600, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def run_experiment(stretto, tmp_path):
    """Runs this text as experiment.toml. The result's `out` is the output folder."""

    def run(text, *arguments, out="out", **options):
        (tmp_path / "experiment.toml").write_text(text)
        done = stretto("run", "experiment.toml", "--out", out, *arguments, **options)
        done.out = tmp_path / out
        return done

    return run
