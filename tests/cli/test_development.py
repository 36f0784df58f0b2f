"""[development] and the measures of [cluster], against NumPy and SciPy."""

import random

import numpy as np
import pytest
from Bio import Phylo
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from corpora import ROOT, matrix, results, rows, write_families, write_melody

CORPUS = """
[corpus]
paths = ["tunes"]
labels = "folders"
[[chain]]
name = "z"
viewpoints = ["ioi"]
compressor = "zlib"
"""


@pytest.fixture
def tunes(tmp_path):
    write_families(tmp_path / "tunes", families=4, members=6, notes=120, changed=0.1)


def distances(out):
    square = np.array(matrix(out / "distances/z.csv"))
    return (square + square.T) / 2


def test_raw_scores_and_trend(tunes, run_experiment):
    out = run_experiment(
        CORPUS + '[development]\nscore = "raw"\nwindow = 3\ndegree = 4\nthreshold = 0.8').out
    expected = [row[k - 3:k].mean() for k, row in enumerate(distances(out)) if k >= 3]
    table = rows(out / "development.csv")
    assert [float(row["score"]) for row in table] == pytest.approx(expected)
    places = [int(row["position"]) for row in table]
    assert places == list(range(4, 25))
    trend = np.polyval(np.polyfit(places, expected, 4), places)
    assert [float(row["trend"]) for row in table] == pytest.approx(trend)
    assert [row["milestone"] == "1" for row in table] == [score > 0.8 for score in expected]
    assert results(out)["development"][0]["order_test"]["p"] == 0.001


def test_a_given_order_that_mixes_the_families_does_not_matter(tunes, run_experiment, tmp_path):
    names = [f"f{family}m{member}" for member in range(5) for family in range(4)]
    (tmp_path / "order.txt").write_text("\ufeff" + ".csv\r\n".join(names) + "\r\n\r\n")
    out = run_experiment(CORPUS + '[development]\norder = "order.txt"\nwindow = 2').out
    assert [row["piece"] for row in rows(out / "development.csv")] == names[2:]
    assert results(out)["development"][0]["order_test"]["p"] > 0.9
    assert "The order leaves out 4 pieces" in (out / "report.html").read_text()


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_planted_change_of_style_is_found_among_unequal_lengths(seed, run_experiment, tmp_path):
    rng = random.Random(seed)

    def motifs(count):
        return [[rng.randrange(55, 80) for _ in range(8)] for _ in range(count)]

    common, early, late = motifs(1), motifs(8), motifs(8)
    for place in range(80):
        style = common + (early if place < 50 else late)
        length = int(12 * 15 ** rng.random())
        pitches = [pitch for _ in range(length) for pitch in rng.choice(style)]
        write_melody(tmp_path / "tunes/all" / f"p{place}.csv", pitches)
    out = run_experiment(CORPUS + "[development]").out
    milestones = results(out)["development"][0]["milestones"]
    assert milestones[0] in ("p50", "p51", "p52", "p53")


@pytest.mark.parametrize("table, message", [
    ("[development]\nwindow = 24", "a window of 24 needs at least 25 pieces, and the order has 24"),
    ('[development]\norder = ["f0m0", "f0m9"]', "unknown piece 'f0m9'"),
    ('[development]\norder = ["f0m0", "f0m1", "f0m0"]', "'f0m0' is in the order twice"),
    ('[development]\nscore = ["raw", "length-free"]\nthreshold = 1', "different scales"),
    ("[cluster]\nclusters = 25", "cannot cut 24 pieces into 25 clusters"),
])
def test_mistakes_are_refused_with_their_place(table, message, tunes, run_experiment):
    done = run_experiment(CORPUS + table, status=2)
    assert message in done.stderr
    assert f"experiment.toml:{(CORPUS + table).count(chr(10)) + 1}:" in done.stderr
    assert not done.out.exists()


def test_scipy_and_biopython_read_the_trees(tunes, run_experiment):
    out = run_experiment(CORPUS + '[cluster]\nlinkage = "average"\nclusters = 5').out
    pieces = [row["piece"] for row in rows(out / "pieces.csv")]
    linkage = np.loadtxt(out / "trees/z-average.csv", delimiter=",", skiprows=1)
    assert hierarchy.is_valid_linkage(linkage)
    square = distances(out)
    condensed = squareform(square, checks=False)
    correlation, heights = hierarchy.cophenet(linkage, condensed)
    assert results(out)["cluster"][0]["cophenetic_correlation"] == pytest.approx(correlation)

    leaves = rows(out / "leaves.csv")
    order = [pieces.index(row["piece"]) for row in leaves]
    theirs = hierarchy.fcluster(linkage, 5, "maxclust")[order]
    assert len({(row["cluster"], other) for row, other in zip(leaves, theirs)}) == 5
    best = hierarchy.leaves_list(hierarchy.optimal_leaf_ordering(linkage, condensed))
    assert square[order[:-1], order[1:]].sum() <= square[best[:-1], best[1:]].sum() + 1e-9

    tree = Phylo.read(out / "trees/z-average.nwk", "newick")
    assert [leaf.name for leaf in tree.get_terminals()] == [row["piece"] for row in leaves]
    assert [tree.distance(pieces[0], other) / 2 for other in pieces[1:]] == pytest.approx(
        heights[:len(pieces) - 1])


def test_clusters_are_scored_against_labels(tunes, run_experiment):
    scores = rows(run_experiment(CORPUS + "[cluster]").out / "cluster.csv")[0]
    assert (scores["clusters"], scores["adjusted_rand_index"], scores["purity"]) == ("4", "1", "1")


@pytest.mark.parametrize("control", ["composers", "genres"])
def test_the_controls_work_on_any_folder_per_class(control, tunes, stretto, tmp_path):
    stretto("run", ROOT / f"configs/{control}.toml", "--set", 'corpus.paths=["tunes"]', "-o", "out")
    trees = rows(tmp_path / "out/cluster.csv")
    assert {tree["linkage"] for tree in trees} == {"single", "complete", "average"}
    assert {tree["clusters"] for tree in trees} == {"4"}


def test_early_scarlatti(data, stretto, tmp_path):
    stretto("run", ROOT / "configs/scarlatti.toml", "-o", "out",
            "--set", 'corpus.paths=["data:scarlatti/K0[0-4]*"]')
    found = results(tmp_path / "out")
    savings = {chain["name"]: chain["space_saving"] for chain in found["compression"]}
    assert savings["lzma"] > savings["bz2"] > savings["zlib"]
    fair, raw = found["development"]
    assert set(raw["milestones"]) == {"K032", "K041"}
    assert abs(fair["size_correlation"]) < raw["size_correlation"] / 2
