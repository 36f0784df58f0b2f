"""The tune-family study, against the figures of an independent implementation."""

import pytest

from corpora import ROOT, rows

TABLES_3_AND_4 = [
    .8472, .8083, .8528, .8389, .8333, .8111, .7917, .7972, .7694, .7639, .7333, .7028, .6333,
    .6222, .8667, .8861, .8972, .8861, .9028, .9111, .9194, .9139, .9028, .9083]
TABLE_7 = [.5278, .6917, .7417, .8083, .8000, .7889, .8000, .8139]


@pytest.mark.parametrize("name, expected", [("tune-families", TABLES_3_AND_4),
                                            ("lz77-window", TABLE_7)])
def test_success_rates_match(stretto, data, tmp_path, name, expected):
    stretto("run", ROOT / f"configs/{name}.toml", "--data", data, "--out", "out")
    rates = [float(row["success_rate"]) for row in rows(tmp_path / "out/classify.csv")
             if row["published_success_rate"]]
    assert rates == pytest.approx(expected, abs=0.012)


def test_the_grid_accepts_every_chain(stretto, data):
    done = stretto("run", ROOT / "configs/tune-families-grid.toml", "--data", data, "--dry-run")
    assert f"{54 * 360 * 360:,} pairs" in done.stdout
