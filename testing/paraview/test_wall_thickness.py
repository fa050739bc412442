"""Wall Thickness: its methods, its summaries, and results on the user's own cells."""

import numpy as np
import pytest
from assemblies import boxes, square
from numpy.testing import assert_allclose, assert_array_equal
from oracles import assert_close
from shapes import (
    CUBE_POINTS,
    CUBE_QUADS,
    CUBE_TRIANGLES,
    DUPLICATE,
    GHOSTS,
    box,
    cell_list,
    cloud,
    image,
    mesh,
    multiblock,
    with_cell_array,
)

SIDES = (1.0, 2.0, 3.0)
# Of a box with those sides, by CUBE_QUADS.
ACROSS = [3, 3, 2, 2, 1, 1]
# Its height rises along x from 1 to 5.
WEDGE = np.array([[10 * x, 10 * y, z * (1 + 4 * x)] for x, y, z in CUBE_POINTS])


def measure(octant, data, warning=None, **properties):
    return octant.run("WallThickness", data, None, warning, **properties)


@pytest.mark.parametrize("method", ["Ray", "Sphere"])
@pytest.mark.parametrize("scale", [1, 1000])
def test_a_plate(octant, method, scale):
    output = measure(octant, box(0, np.array([0.1, 0.1, 0.002]) * scale), Method=method)
    assert_close(output["Thickness"][:4], 0.002 * scale, scale)
    assert_close(output.field("ThicknessMin"), 0.002 * scale, scale)
    assert_array_equal(output["TooThin"], 0)
    assert output.data.GetCellData().GetScalars().GetName() == "Thickness"


def test_summaries(octant):
    output = measure(octant, box(0, SIDES), MinimumThickness=2.5)
    assert_close(output["Thickness"], np.repeat(ACROSS, 2))
    assert_array_equal(output["TooThin"], [0] * 4 + [1] * 8)
    names = ["ThicknessMin", "MinimumThickness", "AreaTooThin", "AreaMeasured", "TypicalThickness"]
    typical = (3**4 * 2**6) ** (1 / 22)
    assert_allclose([output.field(name) for name in names], [1, 2.5, 18, 22, typical], 1e-12)


def test_the_default_minimum_finds_a_thin_part(octant):
    output = measure(octant, boxes((0, 10), ((20, 0, 0), (25, 5, 0.5)), faces=CUBE_QUADS))
    assert output.field("MinimumThickness") == output.field("TypicalThickness") / 2
    assert_array_equal(np.flatnonzero(output["TooThin"]), [6, 7])


@pytest.mark.parametrize("dtype", [float, np.float32])
def test_a_wall_drawn_at_the_minimum_is_not_too_thin(octant, dtype):
    walls = boxes(*(((0, 0, z), (9, 9, z + 0.3)) for z in np.arange(9) * 0.7), dtype=dtype)
    assert measure(octant, walls, MinimumThickness=0.3).field("AreaTooThin") == 0
    assert measure(octant, walls, MinimumThickness=0.3001).field("AreaTooThin") > 1400


def test_the_sphere_finds_a_wall_that_lies_aslant(octant):
    wedge = mesh(WEDGE, CUBE_TRIANGLES)
    along = measure(octant, wedge)["Thickness"][:2]
    assert_close(along, 1 + 4 * np.array([1, 2]) / 3)
    cosine = 10 / np.hypot(10, 4)
    across = measure(octant, wedge, Method="Sphere")["Thickness"][:2]
    assert_allclose(across, along * 2 * cosine / (1 + cosine), 1e-9)


@pytest.mark.parametrize("method", ["Ray", "Sphere"])
def test_a_sliver_at_the_rim_does_not_decide_for_its_polygon(octant, method):
    count = 128
    ring = np.arange(count)
    circle = np.c_[np.cos(2 * np.pi * ring / count), np.sin(2 * np.pi * ring / count), 0 * ring]
    following = np.roll(ring, -1)
    sides = np.c_[ring, following, following + count, ring + count]
    boss = mesh([50 * circle, 47.4 * circle + [0, 0, 50]], [ring[::-1], ring + count, *sides])
    output = measure(octant, boss, Method=method, MinimumThickness=3)
    assert_close(output["Thickness"][:2], 50)
    assert output.field("ThicknessMin") == output["Thickness"].min()
    assert output.field("AreaTooThin") == 0


def test_a_polygon_takes_its_largest_triangle_and_a_strip_the_least(octant):
    # The floor is a trapezoid, whose larger half lies under the higher end.
    points = WEDGE + np.outer(np.isin(range(8), [3, 7]), [0, 2, 0])
    polygon = measure(octant, mesh(points, CUBE_QUADS))["Thickness"][0]
    strip = measure(octant, mesh(points, CUBE_QUADS[1:], [[0, 2, 1, 3]]))["Thickness"][-1]
    assert_close([polygon, strip], [1 + 8 / 3, 1 + 4 / 3])


def test_a_polygon_takes_the_least_of_triangles_that_tie(octant):
    output = measure(octant, mesh(WEDGE, CUBE_QUADS), MinimumThickness=3)
    assert_close(output["Thickness"][0], 1 + 4 / 3)
    assert output["TooThin"][0] == 1
    assert output.field("AreaTooThin") >= 100


def test_cells_without_triangles_get_no_answer(octant):
    data = mesh(
        [*(CUBE_POINTS * SIDES), [np.nan, 0, 0]],
        [*CUBE_QUADS[1:], [0, 1, 8], [0, 1, 2]],
        [[0, 2, 1, 3]],
    )
    data.SetLines(cell_list([[0, 7]]))
    with_cell_array(data, GHOSTS, np.uint8([0] * 7 + [DUPLICATE, 0]))
    output = measure(octant, data, "1 triangle of the Input", MinimumThickness=1.5)
    assert_close(output["Thickness"], [np.nan, *ACROSS[1:], np.nan, np.nan, 3])
    assert_array_equal(output["TooThin"], [-1, 0, 0, 0, 1, 1, -1, -1, 0])


def test_a_volume_is_measured_at_its_outer_cells(octant):
    thickness = measure(octant, image(4, np.divide(SIDES, 3)))["Thickness"].reshape(3, 3, 3)
    assert_close(thickness[:, :, 0], 1)
    assert_close([thickness[1, 0, 1], thickness[0, 1, 1], thickness[1, 1, 1]], [2, 3, np.nan])


def test_each_block_is_measured_alone(octant):
    output = measure(
        octant, multiblock(box(0, 10), None, box(4, 6), square(z=20), cloud([[0, 0, 0]])), "body 3"
    )
    outer, inner, sheet, _ = output.leaves()
    assert_close(outer["Thickness"], 10)
    assert_close(inner["Thickness"], 2)
    assert_array_equal(sheet["TooThin"], -1)
    assert (output.field("SolidCount"), output.field("SheetCount")) == (2, 1)


def test_a_cavity_leaves_a_wall(octant):
    points = np.vstack([CUBE_POINTS, 0.1 + 0.8 * CUBE_POINTS])
    output = measure(octant, mesh(points, np.vstack([CUBE_TRIANGLES, 8 + CUBE_TRIANGLES[:, ::-1]])))
    assert_close(output["Thickness"], 0.1)


def test_holes_are_capped_with_one_warning(octant):
    holed = boxes((0, 1), (2, 3), faces=CUBE_QUADS[1:], Body=[0, 1])
    assert_close(measure(octant, holed, "Capped 2 holes")["Thickness"], 1)


def test_a_sheet_has_no_thickness(octant):
    output = measure(octant, square(), "1 sheet")
    assert_close([*output["Thickness"], output.field("ThicknessMin")], np.nan)
    assert output.field("AreaTooThin") == 0


@pytest.mark.parametrize(
    ("data", "properties", "cause"),
    [
        (cloud(CUBE_POINTS), {}, "Input is empty"),
        (box(), {"MinimumThickness": -1}, "MinimumThickness"),
        (image(1025), {}, "would need 9.0 GiB"),
    ],
)
def test_bad_input_is_one_error(octant, monkeypatch, data, properties, cause):
    monkeypatch.setenv("OCTANT_OUTPUT_LIMIT_KIB", "4096")
    assert cause in octant.error(octant.make("WallThickness", data, **properties))
