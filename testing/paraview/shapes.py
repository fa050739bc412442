"""Builds VTK data from numpy arrays."""

import numpy as np
from vtkmodules import vtkCommonDataModel as model
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkPoints, vtkStringArray

GHOSTS = "vtkGhostType"
DUPLICATE, HIDDEN_POINT, HIDDEN_CELL = 1, 2, 32

# In the order of a voxel, with faces that turn counterclockwise seen from outside.
CUBE_POINTS = np.array([[x, y, z] for z in (0, 1) for y in (0, 1) for x in (0, 1)], float)
CUBE_QUADS = np.array(
    [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
)
HEXAHEDRON = [0, 1, 3, 2, 4, 5, 7, 6]
CUBE_TRIANGLES = CUBE_QUADS[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def to_array(values, name=None):
    array = numpy_to_vtk(np.ascontiguousarray(values), deep=True)
    array.SetName(name)
    return array


def with_points(data, points, dtype=float):
    stored = vtkPoints()
    stored.SetData(to_array(np.asarray(points, dtype).reshape(-1, 3)))
    data.SetPoints(stored)
    return data


def with_point_array(data, name, values):
    data.GetPointData().AddArray(to_array(values, name))
    return data


def with_point_texts(data, name, texts):
    array = vtkStringArray()
    array.SetName(name)
    for text in texts:
        array.InsertNextValue(text)
    data.GetPointData().AddArray(array)
    return data


def texts_of(data, name):
    array = data.GetPointData().GetAbstractArray(name)
    return [array.GetValue(index) for index in range(array.GetNumberOfValues())]


def with_cell_array(data, name, values):
    data.GetCellData().AddArray(to_array(values, name))
    return data


def with_box(data, bounds, flags):
    data.GetFieldData().AddArray(to_array(np.array(bounds, float), "PeriodicBox"))
    data.GetFieldData().AddArray(to_array(np.int32(flags), "Periodic"))
    return data


def cell_list(cells):
    if isinstance(cells, np.ndarray):
        offsets, ids = np.arange(len(cells) + 1) * cells.shape[1], cells.ravel()
    else:
        offsets, ids = np.cumsum([0, *map(len, cells)]), [i for cell in cells for i in cell]
    result = model.vtkCellArray()
    result.SetData(*(numpy_to_vtkIdTypeArray(np.array(a, np.int64), True) for a in (offsets, ids)))
    return result


def cloud(points, dtype=float):
    return with_points(model.vtkPolyData(), points, dtype)


def on_sphere(random, count):
    directions = random.normal(size=(count, 3))
    return directions / np.linalg.norm(directions, axis=1, keepdims=True)


def on_x_axis(*positions):
    return cloud([[x, 0, 0] for x in positions])


def mesh(points, polygons=(), strips=(), dtype=float):
    data = cloud(points, dtype)
    data.SetPolys(cell_list(polygons))
    data.SetStrips(cell_list(strips))
    return data


def box(low=0.0, high=1.0):
    return mesh(low + CUBE_POINTS * np.subtract(high, low), CUBE_TRIANGLES)


def grid(points, cells):
    """An unstructured grid of (type, point ids) cells."""
    data = with_points(model.vtkUnstructuredGrid(), points)
    data.Allocate()
    for kind, ids in cells:
        data.InsertNextCell(kind, len(ids), [int(i) for i in ids])
    return data


def image(size, spacing=1.0, origin=(0, 0, 0), kind=model.vtkImageData):
    data = kind()
    data.SetDimensions(*np.broadcast_to(size, 3))
    data.SetSpacing(*np.broadcast_to(spacing, 3))
    data.SetOrigin(*origin)
    return data


def rectilinear(x, y, z):
    data = model.vtkRectilinearGrid()
    data.SetDimensions(len(x), len(y), len(z))
    data.SetXCoordinates(to_array(x))
    data.SetYCoordinates(to_array(y))
    data.SetZCoordinates(to_array(z))
    return data


def lattice(size, step=1.0):
    """Points with x running fastest, as in a structured grid."""
    return np.indices((size,) * 3).reshape(3, -1).T[:, ::-1] * step


def curvilinear(points, size):
    data = model.vtkStructuredGrid()
    data.SetDimensions(size, size, size)
    return with_points(data, points)


def multiblock(*blocks):
    data = model.vtkMultiBlockDataSet()
    data.SetNumberOfBlocks(len(blocks))
    for index, block in enumerate(blocks):
        data.SetBlock(index, block)
    return data


def partitioned(*partitions, kind=model.vtkPartitionedDataSet):
    data = kind()
    data.SetNumberOfPartitions(len(partitions))
    for index, partition in enumerate(partitions):
        data.SetPartition(index, partition)
    return data


def collection(*partition_lists):
    data = model.vtkPartitionedDataSetCollection()
    for index, partitions in enumerate(partition_lists):
        for number, partition in enumerate(partitions):
            data.SetPartition(index, number, partition)
    return data


def lines_of(data):
    return vtk_to_numpy(data.GetLines().GetConnectivityArray()).reshape(-1, 2)


def points_of(data):
    if data.IsA("vtkPointSet") and data.GetNumberOfPoints() > 0:
        return vtk_to_numpy(data.GetPoints().GetData()).astype(float)
    points = [data.GetPoint(index) for index in range(data.GetNumberOfPoints())]
    return np.reshape(points, (-1, 3))
