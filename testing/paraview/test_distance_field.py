"""Distance Field: its grid, its arrays, and the filters that take its image."""

import numpy as np
import pytest
from assemblies import boxes, square
from harness import Octant, output_of, source, update
from numpy.testing import assert_allclose, assert_array_equal
from oracles import assert_close, box_distance
from paraview import simple
from shapes import CUBE_POINTS, CUBE_TRIANGLES, box, cloud, image, mesh, points_of

COARSE = {"Dimensions": [12, 9, 7]}


def field(octant, surface, warning=None, **properties):
    return octant.run("DistanceField", surface, None, warning, **properties)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (0.01, (5e5, 5e6, 100))])
def test_the_grid_spans_the_padded_box(octant, scale, shift):
    low, high = np.zeros(3) + shift, np.array([2, 3, 6]) * scale + shift
    output = field(octant, box(low, high), Padding=0.1, **COARSE)
    points, extent = points_of(output.data), 7 * scale + 1e-3 * np.max(shift)
    assert output.data.GetDimensions() == (12, 9, 7)
    assert_close(points[[0, -1]], [low - 0.7 * scale, high + 0.7 * scale], extent)
    assert_close(output["Distance"], box_distance(points, low, high), extent)
    assert output.data.GetPointData().GetScalars().GetName() == "Distance"


def test_the_arrays_are_those_of_the_filters_on_points(octant):
    surface = boxes((0, 10), (4, 6), Body=[3, 1], Material=[0, 7])
    proxy = octant.make("DistanceField", surface, Spacing=1, Padding=1 / np.sqrt(300))
    output = octant.apply(proxy)
    points = cloud(points_of(output.data))
    classes = octant.run("ClassifyPoints", points, surface)
    assert_close(output["Distance"], octant.distance(points, surface)["Distance"])
    assert_array_equal(output["Body"], classes["Body"])
    assert_array_equal(output["Material"], classes["Material"])
    assert np.bincount(output["Body"] + 1).tolist() == [13**3 - 11**3, 0, 27, 0, 11**3 - 27]
    proxy.WriteBodies, proxy.Sign = 0, "None"
    unsigned = octant.apply(proxy)
    assert "Body" not in unsigned
    assert_close(unsigned["Distance"], np.abs(octant.distance(points, surface)["Distance"]))


@pytest.mark.parametrize("dtype", [float, np.float32])
def test_a_spacing_takes_the_fewest_points_that_cover_the_triangles(octant, dtype):
    points = np.vstack([CUBE_POINTS * [0.3, 0.7, 0.25], [[50, 50, 50]]])
    output = field(octant, mesh(points, CUBE_TRIANGLES, dtype=dtype), Spacing=0.1, Padding=0)
    assert output.data.GetSpacing() == (0.1, 0.1, 0.1)
    assert_allclose(output.data.GetBounds(), [0, 0.3, 0, 0.7, -0.025, 0.275], atol=1e-7)


@pytest.mark.parametrize(
    ("grid", "bounds"),
    [
        ({"Dimensions": [3, 3, 1]}, [-1, 1, 0, 0.9, 3, 3]),
        ({"Spacing": 0.5}, [-1, 1, 0, 1, 2, 4]),
    ],
)
def test_sampling_bounds(octant, grid, bounds):
    output = field(octant, box(), UseInputBounds=0, SamplingBounds=[-1, 1, 0, 0.9, 2, 4], **grid)
    assert_close(output.data.GetBounds(), bounds)
    assert_close(output["Distance"], box_distance(points_of(output.data)))


@pytest.mark.parametrize("padding", [0, 0.05])
def test_a_flat_mesh_gets_a_volume_signed_by_its_side(octant, padding):
    output = field(octant, square(), Dimensions=[5, 5, 4], Padding=padding)
    points = points_of(output.data)
    assert min(output.data.GetSpacing()) > 0
    assert_close(output["Distance"], box_distance(points, 0, [1, 1, 0]) * np.sign(points[:, 2]))
    assert_array_equal(output["Body"], -1)


@pytest.mark.parametrize("clamp", [0, 1])
def test_a_narrow_band_keeps_the_bodies(octant, clamp):
    output = field(octant, box(), NarrowBand=0.11, ClampToBand=clamp, Padding=0.2, **COARSE)
    full = box_distance(points_of(output.data))
    beyond = np.sign(full) * 0.11 if clamp else np.nan
    assert_close(output["Distance"], np.where(np.abs(full) <= 0.11, full, beyond))
    assert_array_equal(output["Body"] == 0, full <= 0)


@pytest.mark.parametrize("grid", [{"Dimensions": [20, 21, 22]}, {"Spacing": 0.09}])
def test_other_filters_see_the_whole_image_and_its_changes(octant, grid):
    surface = simple.Box()
    proxy = octant.make("DistanceField", surface, Padding=0.2, **grid)
    contour = simple.Contour(Input=proxy, ContourBy=["POINTS", "Distance"], Isosurfaces=[0.1])
    cut = simple.Slice(Input=proxy)
    cut.SliceType.Origin = [0, 0, 0]
    subset = simple.ExtractSubset(Input=proxy, VOI=[1, 3, 1, 3, 1, 3])
    for half in (0.5, 1, 0.4):
        surface.YLength = 2 * half
        for consumer in (contour, cut, subset):
            assert update(consumer).errors == []
        assert_allclose(output_of(contour).data.GetBounds()[1::2], [0.6, half + 0.1, 0.6], 1e-6)
        assert_allclose(
            output_of(cut).data.GetBounds()[2:], output_of(proxy).data.GetBounds()[2:], 1e-6
        )
        part, corner = output_of(subset), np.array([0.5, half, 0.5])
        assert_allclose(part["Distance"], box_distance(points_of(part.data), -corner, corner), 1e-6)


def test_an_image_stands_for_its_skin_and_lends_nothing_else(octant):
    output = field(octant, image(3, 0.5), Spacing=0.25)
    assert_close(output["Distance"], box_distance(points_of(output.data)))
    assert output.data.GetDimensions() == (6, 6, 6)


def test_the_grid_follows_a_moving_mesh(octant):
    moving = simple.TimeSource(XAmplitude=1)
    proxy = octant.make("DistanceField", moving, Spacing=0.25)
    for time in moving.TimestepValues[:3]:
        output = octant.apply(proxy, time=time)
        assert_close(output.data.GetCenter(), output_of(moving).data.GetCenter())


def test_a_mesh_that_outgrows_its_grid_is_a_warning(octant):
    growing = simple.TimeSource(Growing=1)
    proxy = octant.make("DistanceField", growing, Spacing=0.25)
    octant.apply(proxy, time=0)
    octant.apply(proxy, "outgrown the grid", time=0.5)


def test_non_finite_cells_do_not_widen_the_grid(octant):
    surface = mesh([*CUBE_POINTS, [np.inf, 0, 0], [9, 9, 9]], [*CUBE_TRIANGLES, [0, 8, 9]])
    output = field(octant, surface, "1 triangle of the Input", Spacing=0.5, Padding=0)
    assert output.data.GetBounds() == (0, 1, 0, 1, 0, 1)


@pytest.mark.parametrize(
    ("surface", "properties", "cause"),
    [
        (cloud(CUBE_POINTS), {}, "Input is empty"),
        (cloud(CUBE_POINTS), {"Spacing": 0.1}, "Input is empty"),
        (mesh(CUBE_POINTS, [[0, 1, 9]]), {"Spacing": 0.1}, "does not exist"),
        (box(), {"Dimensions": [5, 0, 5]}, "Dimensions"),
        (box(), {"Dimensions": [16384] * 3}, "would need 65536.0 GiB"),
        (box(), {"Spacing": 1e-5}, "Raise Spacing"),
        (box(), {"Spacing": 1e-30}, "Raise Spacing"),
        (box(), {"Spacing": -1}, "Spacing"),
        (box(), {"Padding": np.nan}, "Padding"),
        (box(), {"NarrowBand": -1}, "NarrowBand"),
        (box(), {"UseInputBounds": 0, "SamplingBounds": [1, 0, 0, 1, 0, 1]}, "SamplingBounds"),
    ],
)
def test_bad_input_is_one_error_even_with_a_consumer(octant, surface, properties, cause):
    assert cause in octant.error(octant.make("DistanceField", surface, **properties))
    proxy = octant.make("DistanceField", box(), **COARSE)
    contour = simple.Contour(Input=proxy, ContourBy=["POINTS", "Distance"], Isosurfaces=[-0.1])
    assert update(contour).errors == []
    proxy.Input = source(surface)
    simple.SetProperties(proxy, **properties)
    assert len(update(contour).errors) == 1
    assert output_of(contour).data.GetNumberOfPoints() == 0


def test_image_filters_outlive_a_failure_and_hear_of_it_once():
    octant = Octant("CPU")
    proxy = octant.make("DistanceField", box(), **COARSE)
    octant.apply(proxy)
    median = simple.Median(Input=proxy, SelectInputScalars=["POINTS", "Distance"])
    consumers = [simple.GradientMagnitude(Input=median), simple.GradientMagnitude(Input=proxy)]
    for bodies_from, errors, points in [("Array", 1, 0), ("Blocks", 0, 12 * 9 * 7)]:
        proxy.BodiesFrom = bodies_from
        assert sum(len(update(consumer).errors) for consumer in [*consumers, median]) == errors
        assert [output_of(c).data.GetNumberOfPoints() for c in consumers] == [points] * 2


def test_sampling_bounds_that_are_not_used_get_a_warning(octant):
    settings = {"SamplingBounds": [0, 1, 0, 1, 0, 1], "Dimensions": [2, 2, 2]}
    octant.run("DistanceField", box(), warning="unless UseInputBounds is off", **settings)


@pytest.mark.parametrize("grid", [{"Dimensions": [3, 3, 3]}, {"Spacing": 0.5}])
def test_sampling_bounds_default_to_those_of_the_mesh(octant, grid):
    output = octant.run("DistanceField", box(2, 3), UseInputBounds=0, **grid)
    assert output.data.GetBounds() == (2, 3) * 3
