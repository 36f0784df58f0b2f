"""Times the linkage plugins beside SciPy and fastcluster, and compares their trees.

Usage: linkage_peers.py PLUGIN_FOLDER [PIECES [DIMENSIONS]]

It calls each plugin through the C ABI. All three get a fresh copy of the same array, which they
may overwrite.
"""
import ctypes as c
import sys
import time
from collections.abc import Callable
from functools import partial

import fastcluster
import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

Reals = NDArray[np.float64]
ADDRESS = c.c_void_p
MERGE = np.dtype([("left", "u8"), ("right", "u8"), ("height", "f8"), ("size", "u8")])
NEVER_CANCELLED = c.CFUNCTYPE(c.c_int32, ADDRESS)(lambda host: 0)
PEERS = {"SciPy": hierarchy.linkage,
         "fastcluster": partial(fastcluster.linkage, preserve_input=False)}


def field(struct: int, index: int) -> int:
    """The pointer in a struct's index-th word."""
    return c.c_size_t.from_address(struct + 8 * index).value


def plugin_linkage(folder: str, distances: Reals, method: str) -> Reals:
    entry = c.CDLL(f"{folder}/{method}.so").stretto_entry
    entry.restype = ADDRESS
    plugin = field(field(entry(1, 0), 2), 0)
    create = c.CFUNCTYPE(c.c_int32, ADDRESS, ADDRESS, ADDRESS)(field(plugin, 10))
    cluster = c.CFUNCTYPE(c.c_int32, ADDRESS, c.c_uint64, ADDRESS, ADDRESS)(
        field(field(plugin, 9), 1))
    host = (ADDRESS * 5)(40, None, None, None, c.cast(NEVER_CANCELLED, ADDRESS))
    instance = ADDRESS()
    pieces = int(np.ceil(np.sqrt(2 * len(distances))))
    merges = np.zeros(pieces - 1, MERGE)
    if create(host, None, c.byref(instance)) or cluster(
            instance, pieces, distances.ctypes.data, merges.ctypes.data):
        raise RuntimeError(f"{method} failed")
    return np.column_stack([merges[name] for name in ("left", "right", "height", "size")])


def timed(link: Callable[..., Reals], distances: Reals,
          method: str) -> tuple[float, Reals]:
    scratch = distances.copy()
    start = time.process_time()
    tree = link(scratch, method)
    return time.process_time() - start, tree


def main(folder: str, pieces: str = "10000", dimensions: str = "16") -> None:
    distances = pdist(np.random.default_rng(1).normal(size=(int(pieces), int(dimensions))))
    for method in ("single", "complete", "average", "weighted", "ward"):
        seconds, tree = timed(partial(plugin_linkage, folder), distances, method)
        line = f"{method:9} {seconds:6.3f} s"
        for name, link in PEERS.items():
            peer_seconds, peer_tree = timed(link, distances, method)
            np.testing.assert_allclose(tree, peer_tree, rtol=1e-12)
            line += f"   {name} {peer_seconds:6.3f} s ({peer_seconds / seconds:.1f}x)"
        print(line)


if __name__ == "__main__":
    main(*sys.argv[1:])
