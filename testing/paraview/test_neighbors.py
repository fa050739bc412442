"""Neighbors: both searches, periodic boxes, ids and the graph."""

import numpy as np
import pytest
from harness import output_of
from numpy.testing import assert_allclose, assert_array_equal
from oracles import assert_close, nearest, pair_distances
from shapes import (
    DUPLICATE,
    GHOSTS,
    HIDDEN_POINT,
    cloud,
    image,
    lattice,
    lines_of,
    multiblock,
    on_x_axis,
    points_of,
    with_box,
    with_point_array,
)


def test_nearest_matches_brute_force(octant, random):
    points = random.random((700, 3))
    output = octant.neighbors(cloud(points), WriteIds=1)
    ids, distances = nearest(points, 16)
    assert_array_equal(output["NeighborIds"], ids)
    assert_array_equal(output["NearestId"], ids[:, 0])
    assert_array_equal(output["NeighborCount"], 16)
    assert_close(output["NearestDistance"], distances[:, 0])
    assert_close(output["MeanDistance"], distances.mean(axis=1))
    assert_allclose(output["Density"], 16 / (4 / 3 * np.pi * distances[:, -1] ** 3), rtol=1e-11)
    arrays = output.data.GetPointData()
    assert arrays.GetScalars().GetName() == "MeanDistance"
    assert arrays.GetArray("NeighborIds").IsA("vtkIdTypeArray")


def test_a_non_finite_point_gets_no_answer(octant):
    output = octant.neighbors(on_x_axis(0, 1, np.nan, 3, 7), "1 point of the Input")
    assert_close(output["NearestDistance"], [1, 1, np.nan, 2, 4])
    assert_array_equal(output["NearestId"], [1, 0, -1, 1, 3])


def test_no_finite_point_at_all(octant):
    output = octant.neighbors(on_x_axis(np.nan, np.inf), "2 points", Search="Radius", WriteGraph=1)
    assert_array_equal(output["NeighborCount"], -1)


def test_short_rows_are_padded(octant):
    output = octant.neighbors(on_x_axis(0, 1, 3, 7, 15), Count=8, WriteIds=1)
    assert_array_equal(output["NeighborCount"], 4)
    assert_array_equal(output["NeighborIds"][2], [1, 0, 3, 4, -1, -1, -1, -1])


@pytest.mark.parametrize(
    "data", [cloud(lattice(10, 0.1)), cloud(lattice(10, 0.1), np.float32), image(10, 0.1)]
)
def test_a_lattice_typed_as_touching_is_touching(octant, data):
    proxy = octant.make("Neighbors", data, Search="Radius", Radius=0.1, WriteGraph=1)
    assert octant.apply(proxy)["NeighborCount"].sum() == 2 * 2700
    assert output_of(proxy, 1).data.GetNumberOfLines() == 2700


def test_a_double_block_leaves_a_float_block_its_allowance(octant):
    data = multiblock(cloud(lattice(10, 0.1), np.float32), cloud([[9, 9, 9]]))
    floats, _ = octant.neighbors(data, Search="Radius", Radius=0.1).leaves()
    assert floats["NeighborCount"].sum() == 2 * 2700


def test_the_default_radius_is_reported_and_ignores_other_arrays(octant, random):
    points = random.random((800, 3))
    data = with_point_array(cloud(points), "Pressure", np.full(800, 9.0))
    data.GetPointData().SetActiveScalars("Pressure")
    output = octant.neighbors(data, Search="Radius")
    counts = (pair_distances(points) <= output.field("Radius")).sum(axis=1)
    assert_array_equal(output["NeighborCount"], counts)
    assert 8 <= np.median(counts) <= 32


def test_each_point_may_have_its_own_radius(octant, random):
    points, radii = random.random((400, 3)), random.uniform(0, 0.3, 400)
    halves = [with_point_array(cloud(points[half]), "r", radii[half]) for half in np.s_[:150, 150:]]
    output = octant.neighbors(multiblock(*halves), Search="Radius", RadiusArray=["POINTS", "r"])
    counts = np.concatenate([leaf["NeighborCount"] for leaf in output.leaves()])
    assert_array_equal(counts, (pair_distances(points) <= radii[:, None]).sum(axis=1))


def test_periodic_nearest_matches_brute_force(octant, random):
    points = random.random((500, 3)) * [1, 2, 3]
    output = octant.neighbors(
        cloud(points), WriteIds=1, Periodic=[1, 0, 1], PeriodicBox=[0, 1, 0, 2, 0, 3]
    )
    assert_array_equal(output["NeighborIds"], nearest(points, 16, (1, 0, 3))[0])
    assert output.field("Period") == [1, 0, 3]


@pytest.mark.parametrize(
    ("properties", "pairs"),
    [
        ({}, 192),
        ({"UseDataBox": 0}, 144),
        ({"Periodic": [1, 0, 0]}, 160),
        ({"Periodic": [1, 1, 1], "PeriodicBox": [0, 4, 0, 4, 0, 9]}, 176),
    ],
)
def test_data_may_carry_its_box(octant, properties, pairs):
    data = with_box(cloud(lattice(4) + 0.5), [0, 4] * 3, [1, 1, 1])
    proxy = octant.make("Neighbors", data, Search="Radius", Radius=1.02, WriteGraph=1, **properties)
    assert octant.apply(proxy)["NeighborCount"].sum() == 2 * pairs
    graph = output_of(proxy, 1)
    assert_close(graph["Length"], np.ones(pairs))
    assert graph["Wrapped"].sum() == pairs - 144


def test_the_graph_joins_each_pair_once(octant, random):
    points = random.random((300, 3))
    proxy = octant.make("Neighbors", cloud(points), Count=4, WriteGraph=1)
    output = octant.apply(proxy)
    graph = output_of(proxy, 1)
    ids, _ = nearest(points, 4)
    pairs = np.unique(np.sort(np.c_[np.repeat(np.arange(300), 4), ids.ravel()]), axis=0)
    assert_array_equal(lines_of(graph.data), pairs)
    assert_close(graph["Length"], pair_distances(points)[tuple(pairs.T)])
    assert_array_equal(graph["MeanDistance"], output["MeanDistance"])
    proxy.WriteGraph = 0
    octant.apply(proxy)
    assert output_of(proxy, 1).data.GetNumberOfCells() == 0


def test_blocks_are_one_set_with_ids_of_their_own(octant, random):
    points = random.random((300, 3))
    data = multiblock(cloud(points[:100]), None, multiblock(cloud([]), cloud(points[100:])))
    proxy = octant.make("Neighbors", data, Count=5, WriteIds=1, WriteGraph=1)
    leaves = [leaf for leaf in octant.apply(proxy).leaves() if leaf.data.GetNumberOfPoints()]
    ids, _ = nearest(points, 5)
    blocks, local_ids = np.repeat([0, 3], [100, 200]), np.r_[:100, :200]
    for name, expected in {
        "NeighborBlocks": blocks[ids],
        "NeighborIds": local_ids[ids],
        "NearestBlock": blocks[ids[:, 0]],
        "NearestId": local_ids[ids[:, 0]],
    }.items():
        assert_array_equal(np.concatenate([leaf[name] for leaf in leaves]), expected)
    graph = output_of(proxy, 1)
    assert_array_equal(points_of(graph.data), points)
    assert_array_equal(graph["Block"], blocks)
    assert_array_equal(graph["PointId"], local_ids)
    assert_array_equal(graph["NeighborIds"], local_ids[ids])


def test_a_graph_asks_for_the_memory_of_the_arrays_that_it_joins(octant, random, monkeypatch):
    monkeypatch.setenv("OCTANT_OUTPUT_LIMIT_KIB", "4096")
    blocks = [
        with_point_array(cloud(random.random((500, 3))), "Wide", np.zeros((500, 1000)))
        for _ in range(2)
    ]
    proxy = octant.make("Neighbors", multiblock(*blocks), Count=2, WriteGraph=1)
    assert "Pass Arrays" in octant.error(proxy)


def test_ghosts_are_nobodys_neighbour_and_copy_their_owner(octant):
    left = with_point_array(on_x_axis(0, 2, 5, 0.5), GHOSTS, np.uint8([0, 0, 1, HIDDEN_POINT]))
    right = with_point_array(on_x_axis(2, 5, 9, 10), GHOSTS, np.uint8([DUPLICATE, 0, 0, DUPLICATE]))
    left, right = octant.neighbors(multiblock(left, right), Count=2, WriteIds=1).leaves()
    assert_close(left["NearestDistance"], [2, 2, 3, np.nan])
    assert_close(right["NearestDistance"], [2, 3, 4, np.nan])
    assert_array_equal(left["NeighborIds"][2], [1, 2])
    assert_array_equal(left["NeighborBlocks"][2], [0, 1])


@pytest.mark.parametrize(
    ("properties", "cause"),
    [
        ({"Count": 0}, "Count is 0"),
        ({"Count": 1025}, "Count is 1025"),
        ({"Search": "Radius", "Radius": -1}, "Radius"),
        ({"Search": "Radius", "RadiusArray": ["POINTS", "r"]}, "RadiusArray is 'r'"),
        ({"Periodic": [0, 1, 0]}, "axis y"),
        ({"Search": "Radius", "Radius": 3, "Periodic": [1] * 3, "PeriodicBox": [0, 4] * 3}, "half"),
    ],
)
def test_impossible_parameters_are_one_error(octant, properties, cause):
    assert cause in octant.error(octant.make("Neighbors", on_x_axis(0, 1), **properties))
