"""Arrays that compute their values, which VTK makes from ParaView 5.13 on, serve like any other."""

import numpy as np
import pytest
from archives import facts_of, load, save
from harness import output_of
from shapes import (
    CUBE_POINTS,
    CUBE_TRIANGLES,
    HEXAHEDRON,
    cell_list,
    grid,
    image,
    mesh,
    to_array,
    with_cell_array,
    with_point_array,
)
from test_every_filter import NAMES, assert_same_arrays, run
from vtkmodules import vtkCommonDataModel as model

reduction = pytest.importorskip("vtkmodules.vtkFiltersReduction")


def ramp(name, count, slope):
    values = to_array(np.int32(7 + slope * np.arange(count)))
    array = reduction.vtkToAffineArrayStrategy().Reduce(values)
    assert not array.HasStandardMemoryLayout()
    array.SetName(name)
    return array


def of_one_size(cells):
    """From VTK 9.6 on, its offsets are implicit."""
    listed = model.vtkCellArray()
    assert listed.SetData(len(cells[0]), cell_list(cells).GetConnectivityArray())
    return listed


def implicit_cube(kind, corner=0.0):
    if kind == "surface":
        data = model.vtkPolyData()
        data.SetPolys(of_one_size(CUBE_TRIANGLES))
    else:
        data = model.vtkUnstructuredGrid()
        data.SetCells(model.VTK_HEXAHEDRON, of_one_size([HEXAHEDRON]))
    data.SetPoints(image(2, origin=[corner] * 3).GetPoints())
    assert not data.GetPoints().GetData().HasStandardMemoryLayout()
    data.GetPointData().AddArray(ramp("height", 8, slope=2))
    data.GetCellData().AddArray(ramp("Body", data.GetNumberOfCells(), slope=0))
    return data


def plain_cube(kind, corner=0.0):
    if kind == "surface":
        data = mesh(CUBE_POINTS + corner, CUBE_TRIANGLES)
    else:
        data = grid(CUBE_POINTS + corner, [(model.VTK_HEXAHEDRON, HEXAHEDRON)])
    with_point_array(data, "height", np.arange(7, 23, 2, dtype=np.int32))
    return with_cell_array(data, "Body", np.full(data.GetNumberOfCells(), 7, np.int32))


def values_of(data):
    """Tuple by tuple, which is all that an implicit array offers."""
    values = {"points": [data.GetPoint(point) for point in range(data.GetNumberOfPoints())]}
    for kind, arrays in (("point", data.GetPointData()), ("cell", data.GetCellData())):
        for array in map(arrays.GetArray, range(arrays.GetNumberOfArrays())):
            values[kind, array.GetName()] = [*map(array.GetTuple, range(array.GetNumberOfTuples()))]
    return values


@pytest.mark.parametrize("kind", ["surface", "volume"])
@pytest.mark.parametrize("name", NAMES)
def test_every_filter_gives_what_it_does_for_plain_arrays(octant, name, kind):
    implicit, plain = (
        values_of(run(octant, name, cube(kind), cube(kind, corner=0.25)).data)
        for cube in (implicit_cube, plain_cube)
    )
    assert_same_arrays(implicit, plain)


@pytest.mark.parametrize("kind", ["surface", "volume"])
def test_they_are_saved_as_plain_arrays(tmp_path, kind):
    reader = load(save(implicit_cube(kind), tmp_path / "cube.octant"))
    assert facts_of(output_of(reader).data) == facts_of(plain_cube(kind))
