"""A tree is reused exactly as long as its geometry is unchanged."""

import numpy as np
import pytest
from oracles import assert_close
from shapes import CUBE_POINTS, CUBE_QUADS, GHOSTS, box, cloud, image, mesh, with_cell_array
from vtkmodules.util.numpy_support import vtk_to_numpy

PROBE = cloud([[0.5, 0.5, -1]])


def reused(output):
    return output.field("OctantTreeReused")


def test_reuse_across_parameters_filters_and_copies(octant, random):
    size = 1 + random.random()
    proxy = octant.make("SurfaceDistance", PROBE, box(0, size))
    assert not reused(octant.apply(proxy))
    proxy.Sign = "None"
    assert reused(octant.apply(proxy))
    assert reused(octant.distance(cloud([[9, 9, 9]]), box(0, size)))
    assert reused(octant.octree(box(0, size)))
    assert not reused(octant.octree(box(0, size), LeafSize=2))


def test_point_trees_are_shared(octant, random):
    points = random.random((100_000, 3))
    assert not reused(octant.octree(cloud(points), Level=0))
    assert reused(octant.neighbors(cloud(points), Count=1))
    points[-1, 2] = np.nextafter(points[-1, 2], 2)
    assert not reused(octant.octree(cloud(points), Level=0))


@pytest.mark.parametrize("marked", ["array", "data set"])
def test_an_edit_in_place_rebuilds(octant, random, marked):
    surface = box(0, 1 + random.random())
    assert_close(octant.distance(PROBE, surface)["Distance"], [1])
    coordinates = surface.GetPoints().GetData()
    vtk_to_numpy(coordinates)[:, 2] += 2
    (coordinates if marked == "array" else surface).Modified()
    assert_close(octant.distance(PROBE, surface)["Distance"], [3])


def test_an_unmodified_surface_is_not_read_again(octant, random):
    surface = box(0, 1 + random.random())
    proxy = octant.make("SurfaceDistance", PROBE, surface)
    octant.apply(proxy)
    # Only hashing or triangulating could notice an edit that is not marked.
    vtk_to_numpy(surface.GetPoints().GetData())[:, 2] += 2
    proxy.Tolerance = 0.5
    assert reused(octant.apply(proxy))


def test_cells_ghosts_and_spacing_are_part_of_the_key(octant):
    both = mesh(CUBE_POINTS, CUBE_QUADS[:2])
    ghosted = with_cell_array(mesh(CUBE_POINTS, CUBE_QUADS[:2]), GHOSTS, np.uint8([1, 0]))
    for surface, expected in [
        (both, 1),
        (ghosted, 2),
        (mesh(CUBE_POINTS, CUBE_QUADS[:1]), 1),
        (mesh(CUBE_POINTS, CUBE_QUADS[1:2]), 2),
        (image(2), 1),
        (image(2, origin=(0, 0, 4)), 5),
    ]:
        assert_close(octant.distance(PROBE, surface, Sign="None")["Distance"], [expected])


def test_the_budget_evicts_old_trees_but_keeps_the_last(octant, random, monkeypatch):
    monkeypatch.setenv("OCTANT_CACHE_MIB", "0")
    first, second = (box(0, 1 + random.random()) for _ in range(2))
    surfaces = [first, first, second, first]
    assert [reused(octant.distance(PROBE, surface)) for surface in surfaces] == [0, 1, 0, 0]
