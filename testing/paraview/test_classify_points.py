"""Classify Points: its arrays and its counts."""

import numpy as np
import pytest
from assemblies import boxes
from numpy.testing import assert_allclose, assert_array_equal
from oracles import box_distance
from shapes import (
    CUBE_POINTS,
    CUBE_QUADS,
    CUBE_TRIANGLES,
    DUPLICATE,
    GHOSTS,
    box,
    cloud,
    image,
    mesh,
    multiblock,
    with_point_array,
)


def test_the_inner_of_nested_bodies_owns_its_points(octant):
    points = cloud([[5, 5, 5], [1, 5, 5], [4, 5, 5], [10, 10, 10], [11, 5, 5]])
    output = octant.run("ClassifyPoints", points, boxes((0, 10), (4, 6), Body=[0, 1]))
    assert_array_equal(output["Body"], [1, 0, 1, 0, -1])
    assert_array_equal(output["BodyCount"], [2, 1, 2, 1, 0])
    assert output.field("PointsPerBody") == [2, 2]
    assert output.data.GetPointData().GetScalars().GetName() == "Body"
    assert "WindingNumber" not in output


def test_of_equal_bodies_the_lowest_id_owns_a_shared_face(octant):
    surface = boxes((0, 1), ((1, 0, 0), (2, 1, 1)), Body=[9, 4])
    output = octant.run("ClassifyPoints", cloud([[1, 0.3, 0.6]]), surface)
    assert (output["Body"], output["BodyCount"]) == (4, 2)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (0.01, (5e5, 5e6, 100))])
def test_overlapping_boxes_match_brute_force(octant, random, scale, shift):
    lows, sizes = random.random((12, 3)), random.uniform(0.1, 0.6, (12, 3))
    spans = np.stack([lows, lows + sizes], axis=1) * scale + shift
    ids = random.permutation(100)[:12]
    points = random.uniform(0, 1.5, (20_000, 3)) * scale + shift
    output = octant.run("ClassifyPoints", cloud(points), boxes(*spans, Body=ids, Material=ids % 3))
    inside = np.array([box_distance(points, low, high) <= 0 for low, high in spans])
    owners = ids[np.where(inside, sizes.prod(axis=1)[:, None], np.inf).argmin(axis=0)]
    expected = np.where(inside.any(axis=0), owners, -1)
    assert_array_equal(output["Body"], expected)
    assert_array_equal(output["Material"], np.where(expected < 0, -1, expected % 3))
    assert_array_equal(output["BodyCount"], inside.sum(axis=0))
    assert output.field("PointsPerBody") == [np.sum(expected == body) for body in sorted(ids)]


def test_a_flipped_soup_is_the_solid_cube(octant, random):
    corners = CUBE_POINTS[CUBE_TRIANGLES]
    corners[::3] = corners[::3, ::-1]
    points = random.uniform(-0.5, 1.5, (2000, 3))
    output = octant.run(
        "ClassifyPoints", cloud(points), mesh(corners, np.arange(36).reshape(-1, 3))
    )
    assert_array_equal(output["Body"] == 0, box_distance(points) <= 0)


def test_the_winding_number_shows_a_hole_and_a_second_run_drops_it(octant):
    centre, holed = cloud([[0.5, 0.5, 0.5]]), mesh(CUBE_POINTS, CUBE_QUADS[1:])
    first = octant.make("ClassifyPoints", centre, holed, WriteWindingNumber=1)
    output = octant.apply(first)
    assert_allclose(output["WindingNumber"], 5 / 6, atol=1e-12)
    assert output["Body"] == 0
    assert "WindingNumber" not in octant.run("ClassifyPoints", first, holed)


def test_ghosts_and_non_finite_points_are_not_counted(octant):
    inside = [0.5, 0.5, 0.5]
    ghosted = cloud([inside, inside, [np.nan, 0, 0]])
    with_point_array(ghosted, GHOSTS, np.uint8([0, DUPLICATE, DUPLICATE]))
    data = multiblock(cloud([inside, [np.inf, 0, 0]]), None, ghosted, image(2, 0.75, inside))
    output = octant.run("ClassifyPoints", data, box(), "1 point of the Input")
    first, second, third = output.leaves()
    assert_array_equal(first["BodyCount"], [1, -1])
    assert_array_equal(second["Body"], [0, 0, -1])
    assert_array_equal(third["Body"], [0] + [-1] * 7)
    assert output.field("PointsPerBody") == third.field("PointsPerBody") == 3


def test_an_empty_surface_is_an_error(octant):
    assert "Surface is empty" in octant.error(octant.make("ClassifyPoints", box(), cloud([])))


@pytest.mark.parametrize(
    ("name", "gibibytes"), [("ClassifyPoints", 12), ("RayCast", 72), ("Exposure", 8)]
)
def test_an_output_beyond_memory_is_refused(octant, monkeypatch, name, gibibytes):
    monkeypatch.setenv("OCTANT_OUTPUT_LIMIT_KIB", "4096")
    assert f"would need {gibibytes}.0 GiB" in octant.error(octant.make(name, image(1024), box()))
