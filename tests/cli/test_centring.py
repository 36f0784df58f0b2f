"""standardise = "centre" """

import numpy as np

from corpora import matrix, results, write_families

EXPERIMENT = """
[corpus]
paths = ["tunes"]
[[chain]]
name = "raw"
compressor = "ppm"
[[chain]]
name = "centred"
compressor = "ppm"
standardise = "centre"
[output]
matrices = ["csv"]
"""


def test_centring_takes_off_the_means_of_both_pieces(run_experiment, tmp_path):
    write_families(tmp_path / "tunes")
    out = run_experiment(EXPERIMENT).out
    raw, centred = (np.array(matrix(out / "distances" / f"{name}.csv"))
                    for name in ("raw", "centred"))
    different = ~np.eye(len(raw), dtype=bool)
    means = raw.mean(axis=1, where=different)
    expected = raw - means[:, None] - means[None, :] + means.mean()
    assert np.allclose(centred[different], expected[different], atol=1e-5)
    chains = results(out)["experiment"]["chain"]
    assert [chain["standardise"] for chain in chains] == [False, "centre"]


def test_a_misspelt_choice_is_refused_with_the_right_one(run_experiment, tmp_path):
    write_families(tmp_path / "tunes")
    assert "centre" in run_experiment(EXPERIMENT.replace('"centre"', '"center"'), status=2).stderr
