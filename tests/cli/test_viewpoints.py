"""Formula viewpoints in experiments, and the examples that show viewpoints and metrics."""

import re

import pytest

from corpora import ROOT, matrix, rows, write_families, write_melody

CORPUS = '[corpus]\npaths = ["tunes"]\n'
PAGES = [ROOT / "docs/viewpoints.md", ROOT / "docs/metrics-and-linkages.md"]
EXAMPLES = [example for page in PAGES
            for example in re.findall(r"```toml\n(.*?)```", page.read_text(), re.S)]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_of_the_manual_runs(run_experiment, tmp_path, example):
    write_families(tmp_path / "tunes")
    assert len(rows(run_experiment(example + CORPUS).out / "sizes.csv")) == 15


@pytest.mark.parametrize("join", ["views", "pieces"])
def test_formulas_give_the_matrix_of_the_built_in_viewpoints(run_experiment, tmp_path, join):
    write_families(tmp_path / "tunes")
    done = run_experiment(CORPUS + f"""
        [viewpoints]
        my-ioi = {{ plugin = "formula", set = ["onset = onset - prev(onset)"] }}
        my-int = {{ plugin = "formula", set = ["pitch = pitch - prev(pitch)"] }}
        [[sweep]]
        viewpoints = [["ioi", "int"], ["my-ioi", "my-int"], ["my-ioi"]]
        compressor = "lz77"
        join = "{join}"
        [output]
        matrices = ["csv"]
        """, "--no-cache")
    built_in, formulas, other = (matrix(done.out / f"distances/lz77-{name}.csv")
                                 for name in ["ioi-int", "my-ioi-my-int", "my-ioi"])
    assert built_in == formulas != other


@pytest.mark.parametrize("formula, status, words", [
    ("pitch = sing(step)", 2, ["unknown function 'sing'", "sign"]),
    ("pitch = (step", 2, ["parenthesis"]),
    ("pitch = pich", 1, ["'pich'", "rising"]),
    ("pitch = 12 / step", 1, ["division by zero", "stuck", "note 2"]),
    ("pitch = 2^(onset / 960 > 2 ? 63 : 1)", 1, ["overflow", "stuck", "note 3"]),
])
def test_a_bad_formula_is_placed(run_experiment, tmp_path, formula, status, words):
    write_melody(tmp_path / "tunes/rising.csv", [60, 62, 64])
    write_melody(tmp_path / "tunes/stuck.csv", [60, 62, 62, 64])
    message = run_experiment(CORPUS + f"""[[chain]]
        compressor = "lz77"
        viewpoints = [{{ plugin = "formula", set = [
            "step = midi - prev(midi)",
            "{formula}",
        ] }}]""", status=status).stderr
    assert all(word in message for word in ["experiment.toml:7:", *words]), message


def test_the_ready_sweep_ranks_its_viewpoints(stretto, tmp_path):
    write_families(tmp_path / "tunes", changed=0.5)
    done = stretto("run", ROOT / "configs/viewpoints.toml", "--out", "out",
                   "--set", 'corpus.paths=["tunes"]', "--set", "corpus.labels=folders")
    rates = {row["name"]: float(row["success_rate"]) for row in rows(tmp_path / "out/classify.csv")}
    assert len(rates) == 56 and "bwt-ioi-above-final" in rates
    printed = [rates[name] for name in re.findall(r"^  (\S+) +\d\.\d+ ", done.stdout, re.M)]
    assert printed == sorted(rates.values(), reverse=True)
