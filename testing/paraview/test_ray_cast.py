"""Ray Cast: its rays, its arrays, and hits on edges, vertices and shared faces."""

import numpy as np
import pytest
from assemblies import boxes, square, with_names
from harness import output_of
from numpy.testing import assert_array_equal
from oracles import assert_close, ray_distances
from paraview import simple
from shapes import (
    CUBE_POINTS,
    CUBE_QUADS,
    CUBE_TRIANGLES,
    DUPLICATE,
    GHOSTS,
    box,
    cloud,
    mesh,
    multiblock,
    points_of,
    with_cell_array,
    with_point_array,
)

AIM = {"DirectionArray": ["POINTS", "Aim"]}


def rays(origins, directions):
    return with_point_array(cloud(origins), "Aim", directions)


def cast(octant, origins, surface, direction, **properties):
    return octant.run("RayCast", cloud(origins), surface, Direction=direction, **properties)


def test_hits_on_a_soup_match_brute_force(octant, random):
    triangles = random.random((200, 1, 3)) + 0.2 * random.random((200, 3, 3))
    origins, directions = random.random((300, 3)), random.normal(size=(300, 3))
    soup = mesh(triangles, np.arange(600).reshape(-1, 3))
    output = octant.run("RayCast", rays(origins, directions), soup, **AIM)
    units = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    distances = np.array(
        [ray_distances(*ray, triangles) for ray in zip(origins, units, strict=True)]
    )
    hit = np.isfinite(distances).any(axis=1)
    expected = np.where(hit, distances.min(axis=1), np.nan)
    assert 50 < output.field("HitCount") == hit.sum() < 250
    assert_close(output["HitDistance"], expected)
    assert_close(output["HitPoint"], origins + units * expected[:, None])
    assert_array_equal(output["HitCell"], np.where(hit, distances.argmin(axis=1), -1))
    assert_array_equal(np.isnan(output["HitNormal"]).all(axis=1), ~hit)
    assert_array_equal(output["HitBody"], np.where(hit, 0, -1))
    assert_array_equal(output["HitMaterial"], output["HitBody"])
    assert output.data.GetPointData().GetScalars().GetName() == "HitDistance"


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ({}, 1),
        ({"MinLength": 1}, 1),
        ({"MinLength": 1.001}, 3),
        ({"MinLength": 3.001}, np.nan),
        ({"MaxLength": 1}, 1),
        ({"MaxLength": 0.999}, np.nan),
    ],
)
def test_a_ray_through_face_diagonals_crosses_at_1_and_3(octant, limits, expected):
    output = cast(octant, [[-1, 1, 1]], box(0, 2), [7, 0, 0], **limits)
    assert_close(output["HitDistance"], [expected])


def test_a_ray_through_two_corners(octant):
    for skipped, corners in [(0, 1), (2, 2)]:
        output = cast(octant, [[-1, -1, -1]], box(), [1, 1, 1], MinLength=skipped)
        assert_close(output["HitDistance"], [corners * np.sqrt(3)])


def test_a_ray_that_grazes_an_edge_hits_there_or_nowhere(octant):
    assert_close(cast(octant, [[-1, 1, 0.5]], box(), [1, -1, 0])["HitDistance"], [np.sqrt(2)])
    assert_close(cast(octant, [[0, 2, 0.5]], box(), [1, -1, 0])["HitDistance"], [np.nan])


@pytest.mark.parametrize(("x", "way"), [(-1, 1), (2, -1)])
def test_a_ray_in_a_face_counts_as_moved_along_y(octant, x, way):
    output = cast(octant, [[x, 0, 0.5], [x, 1, 0.5]], box(), [way, 0, 0])
    assert_close(output["HitDistance"], [1, np.nan])


def test_no_ray_leaks_through_a_vertex_of_a_ball(octant):
    ball = simple.Sphere(Radius=1, ThetaResolution=24, PhiResolution=24)
    ball.UpdatePipeline()
    vertices = points_of(output_of(ball).data)
    radii = np.linalg.norm(vertices, axis=1)
    output = octant.run("RayCast", rays(2 * vertices, -vertices), ball, **AIM)
    assert_close(output["HitDistance"], radii)
    output = octant.run("RayCast", rays(0 * vertices, vertices), ball, **AIM)
    assert_close(output["HitDistance"], radii)


@pytest.mark.parametrize("labels", [{"Body": [0, 1], "Material": [5, 6]}, {"Material": [5, 6]}])
def test_at_a_shared_face_a_ray_leaves_before_it_enters(octant, labels):
    surface = boxes((0, 1), ((1, 0, 0), (3, 1, 1)), **labels)
    data = rays([[0.5, 0.3, 0.6], [2, 0.3, 0.6]], np.float32([[1, 0, 0], [-1, 0, 0]]))
    output = octant.run("RayCast", data, surface, **AIM)
    assert_close(output["HitDistance"], [0.5, 1])
    assert_close(output["HitNormal"], [[1, 0, 0], [-1, 0, 0]])
    assert_array_equal(output["HitBody"], labels.get("Body", 0))
    assert_array_equal(output["HitMaterial"], [5, 6])


def test_normals_point_out_of_a_flipped_solid_and_holes_are_not_hit(octant):
    holed = mesh(CUBE_POINTS, CUBE_TRIANGLES[2:, ::-1])
    output = cast(octant, [[0.3, 0.6, -1]], holed, [0, 0, 1])
    assert_close(output["HitDistance"], [2])
    assert_close(output["HitNormal"], [[0, 0, 1]])


def test_the_material_is_that_of_the_cell_hit(octant):
    painted = with_cell_array(mesh(CUBE_POINTS, CUBE_QUADS), "Material", [4, 1, 2, 2, 2, 2])
    with_names(painted, MaterialNames=["", "roof", "wall"])
    data = rays([[0.5, 0.5, 0.5]] * 4, [[0, 0, -1], [0, 0, 1], [1, 0, 0], [0, 0, 0]])
    output = octant.run("RayCast", data, painted, **AIM)
    assert_array_equal(output["HitCell"], [0, 1, 5, -1])
    assert_array_equal(output["HitMaterial"], [4, 1, 2, -1])
    assert output.field("MaterialIds") == [1, 2, 4]
    assert output.field("MaterialNames") == ["roof", "wall", ""]


def test_composites_on_both_sides_and_a_second_run(octant):
    down, up = rays([[0.7, 0.2, 1]], [[0, 0, -1.0]]), rays([[0.2, 0.7, 1]], np.int8([[0, 0, 1]]))
    surface = multiblock(square(), None, square(z=3))
    first = octant.make("RayCast", multiblock(down, cloud([]), up), surface, **AIM)
    below, _, above = octant.apply(first).leaves()
    names = ("HitDistance", "HitBlock", "HitBody", "HitCell")
    assert [below[name] for name in names] == [1, 0, 0, 0]
    assert [above[name] for name in names] == [2, 2, 2, 1]
    assert "HitBlock" not in next(octant.run("RayCast", first, square()).leaves())


def test_rays_without_an_answer(octant):
    origins = [[0.5, 0.5, -1]] * 4 + [[np.nan, 0, 0]]
    data = rays(origins, [[0, 0, 1], [0, 0, 1], [0, 0, 0], [0, np.nan, 1], [0, 0, 1]])
    with_point_array(data, GHOSTS, np.uint8([0, DUPLICATE, 0, 0, 0]))
    output = octant.run("RayCast", data, box(), "1 point of the Input", **AIM)
    assert_close(output["HitDistance"], [1, 1, np.nan, np.nan, np.nan])
    assert output.field("HitCount") == 1
    assert cast(octant, origins[:1], box(), [0, 0, 0])["HitCell"] == -1


@pytest.mark.parametrize(
    ("properties", "cause"),
    [
        ({"DirectionArray": ["POINTS", "Typo"]}, "DirectionArray is 'Typo'"),
        ({"DirectionArray": ["POINTS", "Scalar"]}, "three components"),
        ({"MaxLength": -1}, "MaxLength"),
        ({"MinLength": np.nan}, "MinLength"),
        ({"MinLength": 2, "MaxLength": 1}, "MinLength exceeds MaxLength"),
    ],
)
def test_bad_rays_are_one_error(octant, properties, cause):
    data = with_point_array(cloud([[0, 0, 0]]), "Scalar", [1.0])
    assert cause in octant.error(octant.make("RayCast", data, box(), **properties))
