"""Every kind of data as a Surface."""

import time

import numpy as np
import pytest
import shapes
from numpy.testing import assert_array_equal
from oracles import assert_close, box_distance, segment_distances
from shapes import (
    CUBE_POINTS,
    CUBE_QUADS,
    CUBE_TRIANGLES,
    DUPLICATE,
    GHOSTS,
    HEXAHEDRON,
    HIDDEN_CELL,
    HIDDEN_POINT,
    box,
    cloud,
    grid,
    image,
    lattice,
    mesh,
    with_cell_array,
    with_point_array,
)
from vtkmodules import vtkCommonDataModel as model
from vtkmodules.vtkCommonCore import vtkIdList

AS_STRIPS = CUBE_QUADS[:, [0, 1, 3, 2]]
TETRAHEDRA = [[0, 1, 3, 7], [0, 3, 2, 7], [0, 2, 6, 7], [0, 6, 4, 7], [0, 4, 5, 7], [0, 5, 1, 7]]
MAP_ORIGIN = np.array([5e5 + 0.001, 5e6 + 0.002, 100])


def narrow_cells():
    data = box()
    assert data.GetPolys().ConvertTo32BitStorage()
    return data


def nonlinear(cell, kind):
    """One cell on its own parametric coordinates, which fill the unit cube."""
    count = cell.GetNumberOfPoints()
    return grid(np.reshape(cell.GetParametricCoords(), (count, 3)), [(kind, range(count))])


def polyhedron():
    data = grid(CUBE_POINTS, [])
    faces = [6, *(int(value) for quad in CUBE_QUADS for value in (4, *quad))]
    stream = vtkIdList()
    for value in faces:
        stream.InsertNextId(value)
    data.InsertNextCell(model.VTK_POLYHEDRON, stream)
    return data


def explicit_grid():
    data = shapes.with_points(model.vtkExplicitStructuredGrid(), lattice(3, 0.5))
    data.SetDimensions(3, 3, 3)
    corners = (lattice(2) @ [1, 3, 9]).astype(int)
    data.SetCells(shapes.cell_list(corners[:, None] + corners[HEXAHEDRON]))
    data.ComputeFacesConnectivityFlagsArray()
    return data


CUBES = {
    "float": lambda: mesh(CUBE_POINTS, CUBE_TRIANGLES, dtype=np.float32),
    "integer": lambda: mesh(CUBE_POINTS, CUBE_TRIANGLES, dtype=np.int16),
    "32-bit cells": narrow_cells,
    "quads": lambda: mesh(CUBE_POINTS, CUBE_QUADS),
    "strips": lambda: mesh(CUBE_POINTS, strips=[[0, 4, 1, 5, 3, 7, 2, 6, 0, 4], *AS_STRIPS[:2]]),
    "quads and strips": lambda: mesh(CUBE_POINTS, CUBE_QUADS[:2], AS_STRIPS[2:]),
    "grid of triangles": lambda: grid(
        CUBE_POINTS, [(model.VTK_TRIANGLE, ids) for ids in CUBE_TRIANGLES]
    ),
    "pixels": lambda: grid(CUBE_POINTS, [(model.VTK_PIXEL, ids) for ids in AS_STRIPS]),
    "voxel": lambda: grid(CUBE_POINTS, [(model.VTK_VOXEL, range(8))]),
    "hexahedron": lambda: grid(CUBE_POINTS, [(model.VTK_HEXAHEDRON, HEXAHEDRON)]),
    "tetrahedra": lambda: grid(CUBE_POINTS, [(model.VTK_TETRA, ids) for ids in TETRAHEDRA]),
    "polyhedron": polyhedron,
    "convex point set": lambda: grid(CUBE_POINTS, [(model.VTK_CONVEX_POINT_SET, range(8))]),
    "quadratic": lambda: nonlinear(model.vtkQuadraticHexahedron(), model.VTK_QUADRATIC_HEXAHEDRON),
    "Lagrange": lambda: nonlinear(model.vtkTriQuadraticHexahedron(), model.VTK_LAGRANGE_HEXAHEDRON),
    "image": lambda: image(5, 0.25),
    "rectilinear": lambda: shapes.rectilinear(*[np.array([0, 0.1, 1])] * 3),
    "curvilinear": lambda: shapes.curvilinear(lattice(3, 0.5), 3),
    "explicit": explicit_grid,
}


@pytest.mark.parametrize("kind", CUBES)
def test_a_cube_of_any_kind(octant, random, kind):
    points = random.uniform(-0.5, 1.5, (400, 3))
    surface = CUBES[kind]()
    output = octant.distance(cloud(points), surface, WriteClosestCell=1, WriteClosestPoint=1)
    assert_close(output["Distance"], box_distance(points))
    for cell, closest in zip(output["ClosestCell"], output["ClosestPoint"], strict=True):
        low, high = np.reshape(surface.GetCell(cell).GetBounds(), (3, 2)).T
        assert box_distance(closest[None], low, high) < 1e-12


@pytest.mark.parametrize("start", range(8))
def test_a_prism_with_concave_caps(octant, random, start):
    u_shape = [[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]]
    outline = np.roll(u_shape, start, axis=0)
    vertices = [[*corner, z] for z in (0, 1) for corner in outline]
    walls = [[i, (i + 1) % 8, 8 + (i + 1) % 8, 8 + i] for i in range(8)]
    prism = mesh(vertices, [range(7, -1, -1), range(8, 16), *walls])
    points = random.uniform(-0.5, 3.5, (300, 3)) * [1, 1, 0.5]

    x, y, z = points.T
    within = (x > 0) & (x < 3) & (y > 0) & (y < 3) & ~((x > 1) & (x < 2) & (y > 1))
    ends = np.roll(outline, -1, axis=0)
    to_wall = np.array([segment_distances(point[:2], outline, ends).min() for point in points])
    gaps = np.c_[np.where(within, -to_wall, to_wall), np.abs(z - 0.5) - 0.5]
    expected = box_distance(gaps, -np.inf, 0)
    assert_close(octant.distance(cloud(points), prism)["Distance"], expected)


def test_a_polygon_with_a_bridged_hole(octant):
    outer, inner = [[0, 0], [4, 0], [4, 4], [0, 4]], [[1, 1], [1, 3], [3, 3], [3, 1]]
    frame = mesh([[*corner, 0] for corner in outer + inner], [[0, 1, 2, 3, 0, 4, 5, 6, 7, 4]])
    points = cloud([[2, 2, 0], [0.5, 2, 1], [2, 0.5, 1], [3.5, 2, 1], [2, 3.5, 1], [2, 1.5, 0]])
    assert_close(octant.distance(points, frame, Sign="None")["Distance"], [1, 1, 1, 1, 1, 0.5])


def flower(count):
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return (1 + 0.2 * np.sin(40 * angles)) * np.exp(1j * angles)


def spiral(count):
    """A band that has ears only at its two ends."""
    angles = np.linspace(2 * np.pi, 12 * np.pi, count // 2)
    return np.r_[(angles + 2) * np.exp(1j * angles), (angles * np.exp(1j * angles))[::-1]] / 40


def comb(count):
    teeth = np.linspace(1, -1, count - 2) + 1j * (np.arange(count - 2) // 2 % 2)
    return np.r_[-1 - 1j, 1 - 1j, teeth]


def polygon(outline):
    return mesh(np.c_[outline.real, outline.imag, np.zeros(len(outline))], [range(len(outline))])


@pytest.mark.parametrize("shape", [flower, spiral, comb])
def test_a_polygon_of_many_corners_is_covered_exactly(octant, random, shape):
    outline = shape(2000)
    points = random.uniform(-1.2, 1.2, (300, 3)) * [1, 1, 0]
    starts = outline - (points @ [1, 1j, 0])[:, None]
    within = np.abs(np.angle(np.roll(starts, -1, axis=1) / starts).sum(axis=1)) > np.pi
    distances = octant.distance(cloud(points), polygon(outline), Sign="None")["Distance"]
    assert_array_equal(distances < 1e-12, within)


@pytest.mark.parametrize("shape", [flower, spiral])
def test_cutting_a_polygon_is_far_from_quadratic(octant, shape):
    def seconds(count):
        data, start = polygon(shape(count)), time.process_time()
        assert octant.octree(data, Level=0)["Count"][0] == count - 2
        return time.process_time() - start

    assert seconds(160_000) < 64 * seconds(10_000)


def test_a_polygon_that_crosses_itself_keeps_its_edges(octant, random):
    outline = random.random((300, 2)) @ [1, 1j]
    middles = (outline + np.roll(outline, 1)) / 2
    distances = octant.distance(polygon(middles), polygon(outline), Sign="None")["Distance"]
    assert_close(distances, np.zeros(300))


def test_a_flat_image_is_a_sheet(octant):
    points = cloud([[2.5, 1.5, 3], [0.5, 0.5, -1]])
    output = octant.distance(points, image((4, 3, 1)), WriteClosestCell=1)
    assert_close(output["Distance"], [3, -1])
    assert_array_equal(output["ClosestCell"], [5, 0])
    assert output.field("SheetCount") == 1


def test_a_volume_keeps_map_coordinates(octant, random):
    offsets = random.uniform(-0.005, 0.015, (200, 3))
    output = octant.distance(cloud(MAP_ORIGIN + offsets), image(3, 0.005, MAP_ORIGIN))
    np.testing.assert_allclose(output["Distance"], box_distance(offsets, 0, 0.01), atol=3e-9)


def test_ties_go_to_the_lowest_cell_of_a_volume(octant):
    points = cloud([[1, 1, 3], [3, 1, 1], [1, 3, 1], [1, 1, -1]])
    output = octant.distance(points, image(3), WriteClosestCell=1)
    assert_array_equal(output["ClosestCell"], [4, 1, 2, 0])


@pytest.mark.parametrize("faces", [CUBE_TRIANGLES, CUBE_QUADS])
def test_cell_ids_count_vertices_and_lines(octant, faces):
    surface = mesh(CUBE_POINTS, faces)
    surface.SetVerts(shapes.cell_list([[0], [1]]))
    surface.SetLines(shapes.cell_list([[0, 7]]))
    output = octant.distance(cloud([[0.1, 0.8, -1]]), surface, WriteClosestCell=1)
    assert_array_equal(output["ClosestCell"], [3])


def test_cell_ids_of_a_mixed_grid(octant):
    points = np.vstack([CUBE_POINTS, CUBE_POINTS + 5])
    cells = [(model.VTK_VOXEL, range(8)), (model.VTK_LINE, [0, 8]), (model.VTK_PIXEL, range(8, 12))]
    surface = grid(points, [*cells, (model.VTK_VERTEX, [15])])
    output = octant.distance(cloud([[6, 6, 6], [2, 2, 2]]), surface, WriteClosestCell=1)
    assert_array_equal(output["ClosestCell"], [2, 0])


def test_composites_report_the_block_and_its_own_cell(octant):
    nested = shapes.multiblock(cloud([]), image(3, origin=(10, 0, 0)))
    surface = shapes.multiblock(box(), None, nested, mesh(CUBE_POINTS + 20, CUBE_QUADS))
    points = cloud([[0.1, 0.8, -1], [11.5, 1.5, 1.75], [20.5, 20.5, 22], [99, 0, 0]])
    output = octant.distance(points, surface, WriteClosestCell=1, MaxDistance=2)
    assert_close(output["Distance"], [1, -0.25, 1, np.nan])
    assert_array_equal(output["ClosestBlock"], [0, 3, 4, -1])
    assert_array_equal(output["ClosestCell"], [0, 7, 1, -1])
    assert output.field("SolidCount") == 3


@pytest.mark.parametrize(
    ("attach", "flags"),
    [
        (with_cell_array, [DUPLICATE, 0]),
        (with_cell_array, [HIDDEN_CELL, 0]),
        (with_point_array, [HIDDEN_POINT] + [0] * 7),
    ],
)
def test_ghost_cells_are_dropped(octant, attach, flags):
    surface = attach(mesh(CUBE_POINTS, CUBE_QUADS[:2]), GHOSTS, np.uint8(flags))
    output = octant.distance(cloud([[0.5, 0.5, 0]]), surface, Sign="None", WriteClosestCell=1)
    assert (output["Distance"], output["ClosestCell"]) == (1, 1)


ROWS = {
    "image": lambda: image((3, 2, 2)),
    "uniform": lambda: image((3, 2, 2), kind=model.vtkUniformGrid),
    "rectilinear": lambda: shapes.rectilinear(np.arange(3.0), np.arange(2.0), np.arange(2.0)),
    "unstructured": lambda: grid(
        shapes.points_of(image((3, 2, 2))),
        [(model.VTK_VOXEL, np.add([0, 1, 3, 4, 6, 7, 9, 10], shift)) for shift in (0, 1)],
    ),
}


@pytest.mark.parametrize("kind", ROWS)
def test_blanked_cells_leave_the_rest_of_a_volume_closed(octant, random, kind):
    points = random.uniform(-0.5, 2.5, (300, 3)) * [1, 0.5, 0.5]
    volume = with_cell_array(ROWS[kind](), GHOSTS, np.uint8([0, HIDDEN_CELL]))
    assert_close(octant.distance(cloud(points), volume)["Distance"], box_distance(points))


@pytest.mark.parametrize("kind", ROWS)
def test_partitions_with_ghost_cells_have_no_wall_between_them(octant, random, kind):
    points = random.uniform(-0.5, 2.5, (300, 3)) * [1, 0.5, 0.5]
    halves = [with_cell_array(ROWS[kind](), GHOSTS, np.uint8(f)) for f in ([0, 1], [1, 0])]
    output = octant.distance(cloud(points), shapes.collection(halves))
    assert_close(output["Distance"], box_distance(points, 0, np.array([2, 1, 1])))


def test_the_default_tolerance_counts_only_the_triangles(octant):
    points = np.vstack([CUBE_POINTS, 1e9 * np.eye(3), [[np.nan, 0, 0]]])
    surface = mesh(points, [*CUBE_TRIANGLES, [0, 9, 9], [0, 10, 11]])
    output = octant.distance(cloud([[0, 0, 0]]), surface, "1 triangle")
    assert_close(output.field("Tolerance"), 1e-3 * np.sqrt(3))
