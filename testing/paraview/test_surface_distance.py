"""Surface Distance: its properties, arrays and summaries."""

import numpy as np
import pytest
from harness import output_of
from numpy.testing import assert_array_equal
from oracles import assert_close, box_distance, triangle_distances
from shapes import (
    CUBE_POINTS,
    CUBE_QUADS,
    CUBE_TRIANGLES,
    DUPLICATE,
    GHOSTS,
    HIDDEN_POINT,
    box,
    cloud,
    mesh,
    multiblock,
    with_cell_array,
    with_point_array,
)

SQUARE = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]


def hollow_cube():
    """A cube around a smaller one that faces inward."""
    points = np.vstack([CUBE_POINTS, 0.25 + CUBE_POINTS / 2])
    return mesh(points, np.vstack([CUBE_TRIANGLES, 8 + CUBE_TRIANGLES[:, ::-1]]))


def test_known_points_of_a_box(octant):
    points = [[-2, 2, 1], [-3, -4, 0], [-1, -2, -2], [1, 2, 3], [0, 1, 1], [0, 0, 3], [2, 4, 6]]
    output = octant.distance(cloud(points), box(0, (2, 4, 6)))
    assert_close(output["Distance"], [2, 5, 3, -1, 0, 0, 0])
    assert output.data.GetPointData().GetScalars().GetName() == "Distance"
    assert (output.field("SolidCount"), output.field("SheetCount")) == (1, 0)
    assert "ClosestPoint" not in output
    assert "ClosestCell" not in output


def test_closest_points_and_cells_match_brute_force(octant, random):
    triangles = random.random((200, 1, 3)) + 0.1 * random.random((200, 3, 3))
    points = random.random((150, 3))
    soup = mesh(triangles, np.arange(600).reshape(-1, 3))
    output = octant.distance(
        cloud(points), soup, Sign="None", WriteClosestPoint=1, WriteClosestCell=1
    )
    distances = np.array([triangle_distances(point, triangles) for point in points])
    assert_close(output["Distance"], distances.min(axis=1))
    assert_array_equal(output["ClosestCell"], distances.argmin(axis=1))
    assert_close(np.linalg.norm(output["ClosestPoint"] - points, axis=1), output["Distance"])
    assert output.data.GetPointData().GetArray("ClosestCell").IsA("vtkIdTypeArray")
    assert "ClosestBlock" not in output


def test_summaries(octant, random):
    points = random.uniform(-0.5, 1.5, (20_000, 3))
    output = octant.distance(cloud(points), box(), Tolerance=0.2)
    expected = box_distance(points)
    assert_array_equal(output["WithinTolerance"], np.abs(expected) <= 0.2)
    for name, value in {
        "DistanceMin": expected.min(),
        "DistanceMax": expected.max(),
        "DistanceMean": expected.mean(),
        "DistanceRMS": np.sqrt(np.mean(expected**2)),
        "DistanceMaxAbs": np.abs(expected).max(),
        "FractionWithinTolerance": np.mean(np.abs(expected) <= 0.2),
        "Tolerance": 0.2,
    }.items():
        assert_close(output.field(name), value)


def test_the_default_tolerance_follows_the_surface(octant):
    output = octant.distance(cloud([[0, 0, -0.006], [0, 0, -0.008]]), box(0, (2, 3, 6)))
    assert_close(output.field("Tolerance"), 0.007)
    assert_array_equal(output["WithinTolerance"], [1, 0])


def test_points_beyond_max_distance_get_no_answer(octant):
    points = cloud([[0.5, 0.5, 1.25], [0.5, 0.5, 3], [0.5, 0.5, 0.5]])
    output = octant.distance(
        points, box(), MaxDistance=0.25, Tolerance=9, WriteClosestPoint=1, WriteClosestCell=1
    )
    assert_close(output["Distance"], [0.25, np.nan, np.nan])
    assert_array_equal(output["ClosestCell"][1:], -1)
    assert np.isnan(output["ClosestPoint"][1:]).all()
    assert_array_equal(output["WithinTolerance"], [1, 0, 0])
    assert output.field("DistanceMean") == output.field("Tolerance") == 0.25
    assert_close(output.field("FractionWithinTolerance"), 1 / 3)


@pytest.mark.parametrize(
    ("sign", "below"), [("Automatic", -0.1), ("Normal", -0.1), ("Inside", 0.1), ("None", 0.1)]
)
def test_signs_of_a_sheet(octant, sign, below):
    points = cloud([[0.5, 0.5, 0.1], [0.5, 0.5, -0.1]])
    output = octant.distance(points, mesh(SQUARE, [[0, 1, 2, 3]]), Sign=sign)
    assert_close(output["Distance"], [0.1, below])


@pytest.mark.parametrize(
    ("bodies_from", "labelled", "solids", "at_centre"),
    [
        ("Automatic", False, 1, 0.25),
        ("Automatic", True, 2, -0.25),
        ("Array", True, 2, -0.25),
        ("Blocks", True, 1, 0.25),
        ("Shells", False, 2, -0.25),
    ],
)
def test_an_inner_shell_is_a_cavity_or_a_body(octant, bodies_from, labelled, solids, at_centre):
    surface = with_cell_array(hollow_cube(), "First", np.arange(24.0))
    if labelled:
        with_cell_array(surface, "Body", np.repeat([10**9, -7], 12))
    output = octant.distance(cloud([[0.5, 0.5, 0.5]]), surface, BodiesFrom=bodies_from)
    assert_close(output["Distance"], [at_centre])
    assert output.field("SolidCount") == solids


def test_body_labels_follow_polygons_and_their_changes(octant):
    points = np.vstack([CUBE_POINTS, 0.25 + CUBE_POINTS / 2])
    surface = mesh(points, np.vstack([CUBE_QUADS, 8 + CUBE_QUADS[:, ::-1]]))
    for labels, at_centre in [(np.repeat([0.5, 0.25], 6), -0.25), (np.ones(12), 0.25)]:
        with_cell_array(surface, "Part", labels)
        output = octant.distance(cloud([[0.5, 0.5, 0.5]]), surface, BodyArray=["CELLS", "Part"])
        assert_close(output["Distance"], [at_centre])


def test_patches_that_close_each_other_are_one_solid(octant, random):
    points = random.uniform(-0.5, 1.5, (300, 3))
    patches = multiblock(*(mesh(CUBE_POINTS[quad], [[0, 1, 2, 3]]) for quad in CUBE_QUADS))
    output = octant.distance(cloud(points), patches)
    assert_close(output["Distance"], box_distance(points))
    assert (output.field("SolidCount"), output.field("SheetCount")) == (1, 0)


def test_ghost_points_are_measured_but_not_summarised(octant):
    points = cloud([[0, 0, -1], [0, 0, -3], [0, 0, -50], [0, 0, -70]])
    flags = np.uint8([0, 0, DUPLICATE, HIDDEN_POINT])
    output = octant.distance(with_point_array(points, GHOSTS, flags), box(), Tolerance=2)
    assert_close(output["Distance"], [1, 3, 50, 70])
    assert_array_equal(output[GHOSTS], flags)
    assert (output.field("DistanceMax"), output.field("FractionWithinTolerance")) == (3, 0.5)


def test_non_finite_points_and_cells_share_one_warning(octant):
    points = cloud([[0.5, 0.5, 0.25], [np.nan, 0, 0], [0, np.inf, 0], [5, 5, 1]])
    vertices = np.vstack([CUBE_POINTS, [[4, 4, 1], [7, 4, 1], [4, 7, 1], [np.inf, 0, 0]]])
    surface = mesh(vertices, [*CUBE_TRIANGLES, [8, 9, 10, 11]])
    warning = "2 triangles of the Surface and 2 points of the Input"
    output = octant.distance(points, surface, warning, WriteClosestCell=1)
    assert_close(output["Distance"], [-0.25, np.nan, np.nan, np.sqrt(32)])
    assert_array_equal(output["WithinTolerance"], [0, -1, -1, 0])
    assert_array_equal(output["ClosestCell"][1:3], -1)
    assert output.field("DistanceMin") == -0.25


@pytest.mark.parametrize(
    ("surface", "properties", "cause"),
    [
        (cloud([]), {}, "Surface is empty"),
        (cloud(CUBE_POINTS), {}, "Surface is empty"),
        (cloud(CUBE_POINTS), {}, "inputs are swapped"),
        (multiblock(None, cloud([])), {}, "Surface is empty"),
        (mesh([[0, 0, 0], [1, 0, 0], [2, 0, 0]], [[0, 1, 2]]), {}, "area"),
        (mesh(SQUARE, [[0, 1, 4]]), {}, "does not exist"),
        (box(), {"BodiesFrom": "Array"}, "BodyArray is 'Body'"),
        (box(), {"BodyArray": ["CELLS", "Typo"]}, "BodyArray is 'Typo'"),
        (with_cell_array(box(), "Body", np.full(12, np.nan)), {}, "NaN"),
        (box(), {"MaxDistance": -1}, "MaxDistance"),
        (box(), {"Tolerance": np.nan}, "Tolerance"),
    ],
)
def test_bad_input_is_one_error(octant, surface, properties, cause):
    proxy = octant.make("SurfaceDistance", cloud([[0, 0, 0]]), surface, **properties)
    assert cause in octant.error(proxy)


def test_the_next_apply_after_an_error_works(octant):
    proxy = octant.make("SurfaceDistance", cloud([[0, 0, -2]]), box(), MaxDistance=-1)
    octant.error(proxy)
    proxy.MaxDistance = 0
    octant.apply(proxy)
    assert_close(output_of(proxy)["Distance"], [2])
