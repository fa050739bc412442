import numpy as np
import pytest
from assemblies import boxes, square, with_names
from numpy.testing import assert_allclose, assert_array_equal
from paraview import simple
from shapes import (
    CUBE_POINTS,
    CUBE_QUADS,
    CUBE_TRIANGLES,
    box,
    image,
    mesh,
    multiblock,
    with_point_array,
)

FLAGS = ["Open", "NonManifold", "Flipped", "Degenerate", "Duplicate", "SelfIntersecting"]


def flagged(output):
    """The cells with each flag that occurs. It also checks Defect and the counts against them."""
    defects = np.zeros_like(output["Defect"])
    for number, name in enumerate(FLAGS, 1):
        defects[output[name] == 1] = number
        assert output.field(f"{name}Count") == np.sum(output[name] == 1)
    assert_array_equal(output["Defect"].clip(0), defects)
    assert output.field("DefectCount") == np.count_nonzero(defects)
    cells = {name: np.flatnonzero(output[name] == 1).tolist() for name in FLAGS}
    return {name: ids for name, ids in cells.items() if ids}


def tilted(points):
    turn, _ = np.linalg.qr([[1, 2, 3], [-4, 1, 5], [2, -7, 1]])
    return points @ turn * np.sign(np.linalg.det(turn))


def test_the_inputs_point_scalars_do_not_hide_the_result(octant):
    data = with_point_array(box(), "Height", CUBE_POINTS[:, 2])
    data.GetPointData().SetActiveScalars("Height")
    output = octant.run("MeshCheck", data)
    assert output.data.GetPointData().GetScalars() is None
    assert_array_equal(output["Height"], CUBE_POINTS[:, 2])
    assert data.GetPointData().GetScalars().GetName() == "Height"


def test_a_clean_soup_is_clean(octant):
    soup = mesh(tilted(CUBE_POINTS)[CUBE_TRIANGLES], np.arange(36).reshape(-1, 3), dtype=np.float32)
    output = octant.run("MeshCheck", soup)
    assert output.data.GetCellData().GetScalars().GetName() == "Defect"
    assert flagged(output) == {}
    assert output.field("SewnCount") == 0
    assert output.field("BodyVolume") == pytest.approx(1)
    assert output.field("BodyArea") == pytest.approx(6)


@pytest.mark.parametrize("name", ["Sphere", "Cylinder", "Cone", "Box", "Superquadric"])
def test_paraviews_own_shapes_are_sound(octant, name):
    assert flagged(octant.run("MeshCheck", getattr(simple, name)())) == {}


def test_each_defect_is_on_the_cells_that_have_it(octant):
    points, quads = [*CUBE_POINTS, [0.5, -1, -1]], CUBE_QUADS.tolist()
    cases = [
        (quads[1:], {"Open": [1, 2, 3, 4]}),
        ([*quads[:5], quads[5][::-1]], {"Flipped": [5]}),
        ([*quads, quads[2][::-1], np.roll(quads[0], 1)], {"Duplicate": [6, 7]}),
        ([*quads, [0, 1, 1, 0], [2, 3]], {"Degenerate": [6, 7]}),
        ([*quads, [0, 1, 8]], {"Open": [6], "NonManifold": [0, 2, 6]}),
    ]
    for cells, expected in cases:
        assert flagged(octant.run("MeshCheck", mesh(points, cells))) == expected


def test_overlapping_shells_intersect_only_within_a_body(octant):
    spans = (0, 1), ([0.8, 0.1, 0.9], [0.9, 0.2, 2])
    output = octant.run("MeshCheck", boxes(*spans, faces=CUBE_QUADS))
    assert flagged(output) == {"SelfIntersecting": [1, 8, 9, 10, 11]}
    assert_array_equal(output["Shell"], np.repeat([0, 1], 6))
    assert flagged(octant.run("MeshCheck", boxes(*spans, Body=[0, 1]))) == {}


@pytest.mark.parametrize("dtype", [np.float32, float])
def test_how_a_polygon_is_cut_makes_no_defect(octant, dtype):
    steps = np.arange(7) / 7
    sides = [np.c_[steps, 0 * steps], np.c_[1 + 0 * steps, steps]]
    outline = np.vstack([*sides, *(1 - side for side in sides)])
    size = len(outline)
    points = tilted(np.vstack([np.c_[outline, np.full(size, z)] for z in (0, 1)]))
    ring = np.arange(size)
    walls = np.c_[ring, np.roll(ring, -1), np.roll(ring, -1) + size, ring + size]
    closed = mesh(points, [ring[::-1], ring + size, *walls], dtype=dtype)
    assert flagged(octant.run("MeshCheck", closed)) == {}
    assert flagged(octant.run("MeshCheck", mesh(points, [ring], dtype=dtype))) == {"Open": [0]}


def test_a_strip_may_turn_with_repeated_points(octant):
    strips = [[0, 1, 4, 5, 6, 7, 2, 3, 0, 1, 1, 1, 1, 3, 5, 7], [0, 4, 2, 6]]
    assert flagged(octant.run("MeshCheck", mesh(CUBE_POINTS, strips=strips))) == {}


def test_cells_with_points_that_are_not_finite_are_degenerate(octant):
    data = mesh([*CUBE_POINTS, [np.nan, 0, 0]], [*CUBE_QUADS, [0, 1, 8, 2]])
    assert flagged(octant.run("MeshCheck", data, warning="non-finite")) == {"Degenerate": [6]}


def test_a_mesh_without_any_area_is_all_degenerate(octant):
    output = octant.run(
        "MeshCheck", mesh([[0, 0, 0], [1, 1, 1], [2, 2, 2]], [[0, 1, 2], [0, 0, 1]])
    )
    assert flagged(output) == {"Degenerate": [0, 1]}
    assert output.field("ShellCount") == 0


def test_each_body_has_its_volume_area_and_holes(octant):
    parts = with_names(boxes((0, 1), (2, 4), Body=[1, 0]), BodyNames=["large", "small"])
    output = octant.run("MeshCheck", parts)
    assert output.field("BodyNames") == ["large", "small"]
    assert_allclose(output.field("BodyVolume"), [8, 1])
    assert_allclose(output.field("BodyArea"), [24, 6])

    output = octant.run(
        "MeshCheck", multiblock(square(z=5), None, mesh(CUBE_POINTS, CUBE_QUADS[1:]))
    )
    assert output.field("BodyIds") == [0, 2]
    assert_allclose(output.field("BodyVolume"), [np.nan, 1])
    assert output.field("BodyHoleCount") == [0, 1]
    assert output.field("OpenCount") == 6


def test_patches_that_close_each_other_are_not_open(octant):
    patches = multiblock(*(mesh(CUBE_POINTS, [face]) for face in CUBE_QUADS))
    assert octant.run("MeshCheck", patches).field("DefectCount") == 0
    assert octant.run("MeshCheck", multiblock(box(), box(1, 2))).field("DefectCount") == 0


def test_a_volumes_inner_cells_have_no_answer(octant):
    output = octant.run("MeshCheck", image(4))
    assert flagged(output) == {}
    assert_array_equal(np.flatnonzero(output["Defect"]), [13])
    assert output.field("BodyVolume") == pytest.approx(27)
