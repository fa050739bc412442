"""A volume as a Surface has one outer skin, however it is divided or decorated."""

import numpy as np
import pytest
import shapes
from numpy.testing import assert_array_equal
from oracles import assert_close, box_distance
from paraview import simple
from shapes import CUBE_POINTS, CUBE_QUADS, HEXAHEDRON, cloud, grid, image
from vtkmodules import vtkCommonDataModel as model

TWO_CUBES = np.array([2, 1, 1])
BY_THE_SEAM = cloud([[0.99, 0.5, 0.5]])


def quadratic_cube(x):
    cell = model.vtkQuadraticHexahedron()
    points = np.reshape(cell.GetParametricCoords(), (20, 3))
    # The second is turned about the x axis, so the shared face starts from another corner.
    turned = np.c_[points[:, 0] + x, points[:, 2], 1 - points[:, 1]]
    return grid(turned if x else points, [(model.VTK_QUADRATIC_HEXAHEDRON, range(20))])


def with_boundary(x, quads):
    cells = [(model.VTK_HEXAHEDRON, HEXAHEDRON), *((model.VTK_QUAD, quad) for quad in quads)]
    return grid(np.add(CUBE_POINTS, [x, 0, 0]), cells)


CUBE_AT = {
    "image": lambda x: image(5, 0.25, (x, 0, 0)),
    "rounded image": lambda x: image(50, 1 / 49, (x, 0, 0)),
    "curvilinear": lambda x: shapes.curvilinear(np.add(shapes.lattice(3, 0.5), [x, 0, 0]), 3),
    "quadratic": quadratic_cube,
    "boundary elements": lambda x: with_boundary(x, CUBE_QUADS),
    "mixed": lambda x: with_boundary(x, []) if x else image(2),
}


@pytest.mark.parametrize("kind", CUBE_AT)
def test_partitions_without_ghosts_are_one_body(octant, random, kind):
    points = random.uniform(-0.25, 1.25, (300, 3)) * TWO_CUBES
    output = octant.distance(cloud(points), shapes.partitioned(*map(CUBE_AT[kind], (0, 1))))
    assert_close(output["Distance"], box_distance(points, 0, TWO_CUBES))
    assert (output.field("SolidCount"), output.field("SheetCount")) == (1, 0)


def test_only_partitions_of_one_data_set_are_joined(octant):
    left, right = map(CUBE_AT["image"], (0, 1))
    pieces = shapes.partitioned(left, None, right, kind=model.vtkMultiPieceDataSet)
    for surface, distance, solids in [
        (shapes.multiblock(left, right), -0.01, 2),
        (shapes.collection([left, right]), -0.5, 1),
        (shapes.collection([left], [right]), -0.01, 2),
        (shapes.multiblock(None, pieces, image(2, origin=(2, 0, 0))), -0.5, 2),
    ]:
        output = octant.distance(BY_THE_SEAM, surface)
        assert_close(output["Distance"], [distance])
        assert output.field("SolidCount") == solids


def test_partitions_report_their_own_cells(octant):
    surface = shapes.partitioned(image(3), image(3, origin=(2, 0, 0)))
    output = octant.distance(cloud([[1.9, 0.2, 0.5], [2.1, 1.5, 1.8]]), surface, WriteClosestCell=1)
    assert_array_equal(output["ClosestBlock"], [0, 1])
    assert_array_equal(output["ClosestCell"], [1, 6])


def test_a_cell_in_two_partitions_keeps_its_outer_faces(octant):
    surface = shapes.partitioned(image((3, 2, 2)), image((3, 2, 2), origin=(1, 0, 0)))
    assert_close(octant.distance(cloud([[1.5, 0.5, 2]]), surface, Sign="None")["Distance"], [1])


def test_amr_stands_for_its_coarsest_level(octant, random):
    amr = simple.AMRGaussianPulseSource()
    amr.UpdatePipeline()
    low, high = np.reshape(amr.GetDataInformation().GetBounds(), (3, 2)).T
    points = random.uniform(low - 0.5, high + 0.5, (400, 3))
    output = octant.distance(cloud(points), amr, WriteClosestCell=1)
    assert_close(output["Distance"], box_distance(points, low, high))
    assert_array_equal(output["ClosestBlock"], 0)


@pytest.mark.parametrize("count", [1, 3, 6])
@pytest.mark.parametrize("turn", [1, -1])
def test_boundary_elements_do_not_double_the_skin(octant, random, count, turn):
    points = random.uniform(-0.5, 1.5, (300, 3))
    volume = with_boundary(0, np.roll(CUBE_QUADS[:count, ::turn], 1, axis=1))
    assert_close(octant.distance(cloud(points), volume)["Distance"], box_distance(points))
    assert octant.octree(volume)["Count"][0] == 12


def test_an_element_on_an_inner_face_is_no_wall(octant):
    voxel = np.array([0, 1, 3, 4, 6, 7, 9, 10])
    interface = (model.VTK_QUAD, [1, 4, 10, 7])
    cells = [interface, (model.VTK_VOXEL, voxel), interface, (model.VTK_VOXEL, voxel + 1)]
    volume = grid(shapes.points_of(image((3, 2, 2))), cells)
    assert_close(octant.distance(BY_THE_SEAM, volume)["Distance"], [-0.5])
