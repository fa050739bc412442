import numpy as np
import pytest
from numpy.testing import assert_array_equal
from oracles import pair_distances
from shapes import (
    DUPLICATE,
    GHOSTS,
    cloud,
    image,
    lattice,
    multiblock,
    points_of,
    texts_of,
    to_array,
    with_point_array,
    with_point_texts,
)
from vtkmodules.vtkCommonCore import vtkBitArray


def assert_thinned(points, kept, spacing):
    assert pair_distances(kept).min() >= spacing
    assert np.linalg.norm(points[:, None] - kept, axis=2).min(axis=1).max() <= spacing


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_kept_points_are_apart_and_cover_the_rest(octant, random, dtype):
    points = random.random((1500, 3)).astype(dtype)
    output = octant.run("Subsample", cloud(points, dtype), Spacing=0.15)
    ids = output["OriginalId"]
    assert np.all(np.diff(ids) > 0)
    assert_array_equal(points_of(output.data), points[ids])
    assert output.data.GetPoints().GetData().GetDataTypeSize() == points.itemsize
    assert output.data.GetNumberOfVerts() == len(ids)
    assert_thinned(points.astype(float), points[ids].astype(float), 0.15)


def test_the_default_spacing_thins_and_is_reported(octant, random):
    points = random.random((1200, 3)) * [1, 1, 0]
    output = octant.run("Subsample", cloud(points))
    assert 0.15 < output.data.GetNumberOfPoints() / len(points) < 0.4
    assert_thinned(points, points_of(output.data), output.field("Spacing"))


def test_arrays_keep_their_types_and_roles(octant, random):
    arrays = {
        "Speed": random.random((200, 3)).astype(np.float32),
        "Serial": np.arange(200) + 2**60,
        "Color": random.integers(0, 256, (200, 3)).astype(np.uint8),
    }
    data = with_point_texts(cloud(random.random((200, 3))), "Name", map(str, range(200)))
    for name, values in arrays.items():
        with_point_array(data, name, values)
    data.GetPointData().SetActiveScalars("Color")
    output = octant.run("Subsample", data, Spacing=0.3)
    ids = output["OriginalId"]
    for name, values in arrays.items():
        assert output[name].dtype == values.dtype
        assert_array_equal(output[name], values[ids])
    assert texts_of(output.data, "Name") == list(map(str, ids))
    assert output.data.GetPointData().GetScalars().GetName() == "Color"


def test_bits_become_bytes(octant):
    data, bits = cloud(np.eye(3)), vtkBitArray()
    bits.SetName("Wet")
    for bit in (1, 0, 1):
        bits.InsertNextValue(bit)
    data.GetPointData().AddArray(bits)
    assert_array_equal(octant.run("Subsample", data, Spacing=1)["Wet"], [1, 0, 1])


def test_blocks_are_one_set_and_lose_no_array(octant):
    first = with_point_array(cloud([[0, 0, 0], [5, 0, 0]]), "T", np.array([1, 2], np.int32))
    with_point_array(first, "V", [7.0, 8.0])
    second = with_point_array(cloud([[5, 0, 0], [9, 0, 0]]), "T", [2.5, 3.5])
    with_point_array(second, "V", [[1.0, 2], [3, 4]])
    output = octant.run("Subsample", multiblock(first, None, second), Spacing=1)
    assert_array_equal(output["OriginalBlock"], [0, 0, 2])
    assert_array_equal(output["OriginalId"], [0, 1, 1])
    assert_array_equal(output["T"], [1, 2, 3.5])
    assert_array_equal(output["V"], [7, 8, np.nan])
    assert_array_equal(output["V_2"], [[np.nan] * 2, [np.nan] * 2, [3, 4]])


def test_a_lattice_of_that_step_stays_whole(octant):
    points = lattice(10, 0.1)
    floats = cloud(points, dtype=np.float32)
    beside_doubles = multiblock(cloud(points[:500], dtype=np.float32), cloud(points[500:]))
    for data in (cloud(points), image(10, 0.1), floats, cloud(points + 5e6), beside_doubles):
        assert octant.run("Subsample", data, Spacing=0.1).data.GetNumberOfPoints() == 1000
        assert octant.run("Subsample", data, Spacing=0.10001).data.GetNumberOfPoints() <= 500


def test_the_box_of_a_block_is_kept(octant):
    block = cloud(lattice(3))
    block.GetFieldData().AddArray(to_array(np.arange(6.0), "PeriodicBox"))
    assert octant.run("Subsample", multiblock(block)).field("PeriodicBox") == list(range(6))


def test_a_million_copies_and_a_stray(octant):
    points = np.vstack([np.ones((1_000_000, 3)), [[1e9, 0, 0]]])
    assert_array_equal(octant.run("Subsample", cloud(points))["OriginalId"], [0, 1_000_000])


def test_ghosts_and_non_finite_points_are_not_kept(octant):
    data = cloud([[0, 0, 0], [np.nan, 0, 0], [3, 0, 0], [7, 0, 0]])
    with_point_array(data, GHOSTS, np.array([0, 0, DUPLICATE, 0], np.uint8))
    output = octant.run("Subsample", data, warning="1 point", Spacing=1)
    assert_array_equal(output["OriginalId"], [0, 3])


@pytest.mark.parametrize("spacing", [-1, np.nan, np.inf])
def test_an_impossible_spacing_is_refused(octant, spacing):
    assert "Spacing" in octant.error(octant.make("Subsample", cloud(np.eye(3)), Spacing=spacing))
