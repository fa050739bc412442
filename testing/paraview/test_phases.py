"""What a filter tells of where its time and bytes went."""

import time

import numpy as np
from harness import update
from shapes import box, cloud


def costs_of(proxy):
    proxy.UpdatePropertyInformation()
    return [list(proxy.GetProperty(name)) for name in ("PhaseSeconds", "MovedBytes")]


def test_the_phases_lie_within_the_run_and_a_reused_tree_has_no_build(octant, random):
    count = 5000
    proxy = octant.make("SurfaceDistance", cloud(random.random((count, 3))), box())
    start = time.perf_counter()
    update(proxy)
    whole = time.perf_counter() - start
    seconds, built_bytes = costs_of(proxy)
    assert min(seconds) > 0
    assert sum(seconds) < whole

    proxy.Tolerance = 0.1
    update(proxy)
    seconds, (up, down) = costs_of(proxy)
    np.testing.assert_array_equal(np.sign(seconds), [1, 1, 0, 1, 1])
    assert 24 * count <= up < built_bytes[0]
    assert 8 * count <= down < 9 * count
