import numpy as np
import pytest
from harness import source
from numpy.testing import assert_array_equal
from oracles import assert_close
from paraview import simple
from shapes import (
    DUPLICATE,
    GHOSTS,
    box,
    cloud,
    image,
    lattice,
    multiblock,
    points_of,
    with_point_array,
)


def make(octant, points, reference, **properties):
    return octant.make("CloudDistance", points, Source=source(reference), **properties)


def measure(octant, points, reference, warning=None, **properties):
    return octant.apply(make(octant, points, reference, **properties), warning)


def brute_force(points, reference):
    distances = np.linalg.norm(points[:, None] - reference[None], axis=2)
    return distances.argmin(axis=1), distances.min(axis=1)


@pytest.mark.parametrize(("scale", "origin"), [(1, 0), (1e-9, 0), (0.01, (5e5, 5e6, 100))])
def test_arrays_and_summaries_match_brute_force(octant, random, scale, origin):
    points, reference = (random.random((count, 3)) * scale + origin for count in (500, 700))
    output = measure(octant, cloud(points), cloud(reference), Tolerance=0.05 * scale)
    ids, distances = brute_force(points, reference)
    assert_array_equal(output["NearestId"], ids)
    assert_array_equal(output["Offset"], points - reference[ids])
    assert_close(output["Distance"], distances, scale)
    assert_array_equal(output["WithinTolerance"], distances <= 0.05 * scale)
    assert output.data.GetPointData().GetScalars().GetName() == "Distance"
    assert_close(output.field("DistanceMaxAbs"), distances.max(), scale)
    assert_close(output.field("DistanceRMS"), np.sqrt(np.mean(distances**2)), scale)


def test_the_default_tolerance_follows_the_source(octant):
    output = measure(octant, cloud([[0, 0, 1]]), cloud([[0, 0, 0], [3, 4, 12]]))
    assert_close(output.field("Tolerance"), 0.013)


def test_ties_on_an_image_go_to_the_lowest_id(octant):
    grid = image(5, 0.5)
    output = measure(octant, grid, cloud(lattice(3)[::-1], np.float32))
    assert output.data.IsA("vtkImageData")
    assert_array_equal(output["NearestId"], brute_force(points_of(grid), lattice(3)[::-1])[0])


def test_points_out_of_range_or_not_finite_get_no_answer(octant):
    points = cloud([[1, 0, 0], [2, 0, 0], [2.1, 0, 0], [np.nan, 0, 0]])
    reference = cloud([[np.inf, 0, 0], [0, 0, 0]])
    warning = "1 point of the Source and 1 point of the Input"
    output = measure(octant, points, reference, warning, MaxDistance=2, Tolerance=1)
    assert_array_equal(output["Distance"], [1, 2, np.nan, np.nan])
    assert_array_equal(output["NearestId"], [1, 1, -1, -1])
    assert_array_equal(output["WithinTolerance"], [1, 0, 0, -1])
    assert np.isnan(output["Offset"][2:]).all()
    assert_close(output.field("FractionWithinTolerance"), 1 / 3)


def test_a_composite_source_gives_blocks_and_drops_its_ghosts(octant):
    ghosts = np.array([DUPLICATE, 0], np.uint8)
    first = with_point_array(cloud([[1, 0, 0], [0, 0, 0]]), GHOSTS, ghosts)
    output = measure(
        octant, cloud([[0, 0, 1], [1, 0, 1]]), multiblock(first, None, cloud([[1, 0, 0]]))
    )
    assert_array_equal(output["NearestId"], [1, 0])
    assert_array_equal(output["NearestBlock"], [0, 2])


def test_it_replaces_the_results_of_surface_distance_and_is_replaced(octant):
    first = octant.make("SurfaceDistance", cloud([[2, 0, 0]]), box(), WriteClosestPoint=1)
    second = make(octant, first, cloud([[5, 0, 0]]))
    assert "ClosestPoint" not in octant.apply(second)
    assert "Offset" not in octant.distance(second, box())


def test_it_shares_the_tree_of_neighbors(octant, random):
    reference = source(cloud(random.random((100, 3))))
    octant.neighbors(reference)
    assert measure(octant, simple.Sphere(), reference).field("OctantTreeReused") == 1


def test_bad_input_is_an_error_that_names_the_cause(octant):
    for empty in (cloud([]), cloud([[np.nan, 0, 0]]), multiblock()):
        assert "The Source is empty" in octant.error(make(octant, box(), empty))
    assert "MaxDistance" in octant.error(make(octant, box(), box(), MaxDistance=-1))
