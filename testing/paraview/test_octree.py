"""Octree: the boxes describe a valid tree over the input."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from shapes import cloud, image, mesh, points_of


@pytest.mark.parametrize("over_triangles", [False, True])
def test_boxes_nest_and_counts_add_up(octant, random, over_triangles):
    points = (random.random((500, 1, 3)) + 0.05 * random.random((500, 3, 3))).reshape(-1, 3)
    data = mesh(points, np.arange(1500).reshape(-1, 3)) if over_triangles else cloud(points)
    output = octant.octree(data, LeafSize=5)
    children, counts, levels = output["ChildIndex"], output["Count"], output["Level"]
    low, high = output["Center"] - output["HalfWidth"], output["Center"] + output["HalfWidth"]

    assert_array_equal(output["NodeIndex"], np.arange(output.field("NodeCount")))
    assert counts[0] == (500 if over_triangles else 1500)
    np.testing.assert_allclose([low[0], high[0]], [points.min(0), points.max(0)], atol=1e-6)
    for node, row in enumerate(children):
        below = row[row >= 0]
        assert counts[below].sum() == counts[node] if len(below) else counts[node] <= 5
        assert_array_equal(levels[below], levels[node] + 1)
        assert (low[below] >= low[node] - 1e-6).all()
        assert (high[below] <= high[node] + 1e-6).all()

    corners = points_of(output.data).reshape(-1, 8, 3)
    assert_array_equal([corners[:, 0], corners[:, 6]], [low, high])
    assert output.data.GetCellData().GetScalars().GetName() == "Level"
    assert (output.field("Depth"), output.field("LeafSize")) == (levels.max(), 5)
    assert output.field("TreeBytes") > points.nbytes


def test_level_and_leaves_only_select_nodes(octant, random):
    data = cloud(random.random((3000, 3)))
    whole = octant.octree(data)
    assert_array_equal(
        octant.octree(data, Level=2)["NodeIndex"], np.flatnonzero(whole["Level"] == 2)
    )
    leaves = octant.octree(data, LeavesOnly=1)
    assert_array_equal(leaves["ChildIndex"], -1)
    assert leaves["Count"].sum() == 3000
    assert octant.octree(data, Level=40).data.GetNumberOfCells() == 0


@pytest.mark.parametrize(
    ("size", "primitives", "count"),
    [(3, "Automatic", 48), (3, "Points", 27), ((9, 1, 1), "Automatic", 9)],
)
def test_primitives(octant, size, primitives, count):
    assert octant.octree(image(size), Primitives=primitives)["Count"][0] == count


@pytest.mark.parametrize(
    ("properties", "cause"),
    [
        ({"LeafSize": 5000}, "LeafSize"),
        ({"Level": -2}, "Level"),
        ({"Primitives": "Triangles"}, "no polygons"),
    ],
)
def test_impossible_parameters_are_one_error(octant, properties, cause):
    assert cause in octant.error(octant.make("Octree", cloud([[0, 0, 0]]), **properties))
