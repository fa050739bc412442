"""Clusters: friends-of-friends, DBSCAN, and what the defaults show."""

import numpy as np
import pytest
from harness import Octant
from numpy.testing import assert_array_equal
from paraview import simple
from shapes import (
    DUPLICATE,
    GHOSTS,
    HIDDEN_POINT,
    cloud,
    image,
    lattice,
    multiblock,
    on_x_axis,
    with_box,
    with_point_array,
)


def assert_same_partition(labels, others):
    pairs = np.unique(np.c_[labels, others], axis=0)
    assert len(pairs) == len(np.unique(labels)) == len(np.unique(others))


def test_clusters_are_numbered_by_size(octant):
    data = on_x_axis(50, 30, 10, 11, np.nan, 31, 0, 1, 2)
    output = octant.run("Clusters", data, warning="1 point of the Input", Radius=1)
    assert_array_equal(output["ClusterId"], [3, 1, 2, 2, -1, 1, 0, 0, 0])
    assert_array_equal(output["ClusterSize"], [1, 2, 2, 2, -1, 2, 3, 3, 3])
    assert output.field("ClusterCount") == 4
    assert output.data.GetPointData().GetScalars().GetName() == "ClusterId"


def test_min_points_counts_the_point_itself(octant):
    output = octant.run("Clusters", on_x_axis(10, 11, 0, 1, 2), Radius=1, MinPoints=3)
    assert_array_equal(output["ClusterId"], [-1, -1, 0, 0, 0])
    assert output.field("ClusterCount") == 1


@pytest.mark.parametrize("periodic", [0, 1])
def test_friends_of_friends_are_the_components_of_scipy(random, periodic):
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import cKDTree

    points = random.random((30_000, 3))
    data = with_box(cloud(points), [0, 1] * 3, [periodic] * 3)
    output = Octant("CPU").run("Clusters", data, Radius=0.027)
    tree = cKDTree(points, boxsize=periodic or None)
    count, labels = connected_components(tree.sparse_distance_matrix(tree, 0.027, 2, "coo_matrix"))
    assert output.field("ClusterCount") == count
    assert_same_partition(output["ClusterId"], labels)
    assert_array_equal(output["ClusterSize"], np.bincount(labels)[labels])


@pytest.mark.parametrize("min_points", [2, 5, 20])
def test_cores_and_noise_are_those_of_scikit_learn(random, min_points):
    from sklearn.cluster import DBSCAN

    points = random.normal(random.random((20, 3)).repeat(500, axis=0), 0.03)
    output = Octant("CPU").run("Clusters", cloud(points), Radius=0.02, MinPoints=min_points)
    reference = DBSCAN(eps=0.02, min_samples=min_points).fit(points)
    cores = reference.core_sample_indices_
    assert_same_partition(output["ClusterId"][cores], reference.labels_[cores])
    assert_array_equal(output["ClusterId"] < 0, reference.labels_ < 0)
    assert np.all(np.diff(np.bincount(output["ClusterId"] + 1)[1:]) <= 0)


@pytest.mark.parametrize(
    "data", [cloud(lattice(10, 0.1)), cloud(lattice(10, 0.1), np.float32), image(10, 0.1)]
)
def test_a_lattice_typed_as_touching_is_one_cluster(octant, data):
    assert_array_equal(octant.run("Clusters", data, Radius=0.1)["ClusterSize"], 1000)


@pytest.mark.parametrize("min_points", [1, 5, 30])
def test_the_default_radius_finds_separate_heaps(octant, random, min_points):
    heaps = np.repeat([0, 1, 2], [900, 600, 300])
    points = np.vstack([random.random((1800, 3)) + 2 * heaps[:, None], [[1e9, 0, 0]]])
    output = octant.run("Clusters", cloud(points), MinPoints=min_points)
    assert np.mean(output["ClusterId"][:-1] == heaps) > 0.98
    assert 0 < output.field("Radius") < 1


@pytest.mark.parametrize(("properties", "count"), [({}, 1), ({"UseDataBox": 0}, 2)])
def test_data_may_carry_its_box(octant, properties, count):
    data = with_box(on_x_axis(0.5, 9.5), [0, 10] * 3, [1, 0, 0])
    assert octant.run("Clusters", data, Radius=1, **properties).field("ClusterCount") == count


def test_blocks_are_one_set_in_which_ghosts_do_not_count(octant):
    left = with_point_array(on_x_axis(0, 1, 2, 3), GHOSTS, np.uint8([0, 0, 1, HIDDEN_POINT]))
    right = with_point_array(on_x_axis(1, 2, 4), GHOSTS, np.uint8([DUPLICATE, 0, 0]))
    output = octant.run("Clusters", multiblock(left, right), Radius=1)
    assert [list(leaf["ClusterSize"]) for leaf in output.leaves()] == [[3, 3, 3, -1], [3, 3, 1]]


def test_ids_are_coloured_as_categories():
    colors = simple.GetColorTransferFunction("ClusterId")
    assert colors.InterpretValuesAsCategories
    assert list(colors.Annotations)[::2] == [str(number) for number in range(32)]
    assert len(np.unique(np.reshape(colors.IndexedColors, (-1, 3)), axis=0)) == 32


@pytest.mark.parametrize(
    ("properties", "cause"),
    [
        ({"Radius": -1}, "Radius"),
        ({"MinPoints": 0}, "MinPoints is 0"),
        ({"Periodic": [0, 0, 1]}, "axis z"),
        ({"Radius": 3, "Periodic": [1] * 3, "PeriodicBox": [0, 4] * 3}, "half"),
    ],
)
def test_impossible_parameters_are_one_error(octant, properties, cause):
    assert cause in octant.error(octant.make("Clusters", on_x_axis(0, 1), **properties))
