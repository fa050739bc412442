"""Every kind of data as an Input."""

import numpy as np
import pytest
import shapes
from numpy.testing import assert_array_equal
from oracles import assert_close, box_distance, nearest
from shapes import box, cloud, image, points_of
from vtkmodules import vtkCommonCore as core
from vtkmodules import vtkCommonDataModel as model


def split_layout(points):
    array = core.vtkSOADataArrayTemplate["float64"]()
    array.DeepCopy(shapes.to_array(points))
    data = cloud([])
    data.GetPoints().SetData(array)
    return data


def turned_image(_):
    data = image(2, (0.3, 0.4, 0.5), (0.1, 0.2, 0.3))
    data.SetExtent(-2, 14, 3, 18, -9, 6)
    data.SetDirectionMatrix(0.6, -0.8, 0, 0.8, 0.6, 0, 0, 0, 1)
    return data


INPUTS = {
    "double": cloud,
    "float": lambda points: cloud(points, np.float32),
    "integer": lambda points: cloud(points * 100, np.int16),
    "split layout": split_layout,
    "point set": lambda points: shapes.with_points(model.vtkPointSet(), points),
    "unstructured": lambda points: shapes.grid(points, []),
    "curvilinear": lambda points: shapes.curvilinear(points, 5),
    "rectilinear": lambda points: shapes.rectilinear(*np.sort(points[:6].T)),
    "uniform": lambda _: image((7, 1, 5), 0.25, kind=model.vtkUniformGrid),
    "turned image": turned_image,
}


@pytest.mark.parametrize("kind", INPUTS)
def test_distances_keep_the_type_of_the_input(octant, random, kind):
    data = INPUTS[kind](random.uniform(-0.5, 1.5, (125, 3)))
    output = octant.distance(data, box())
    assert output.data.GetClassName() == data.GetClassName()
    assert_close(output["Distance"], box_distance(points_of(data)), extent=100)
    assert data.GetPointData().GetNumberOfArrays() == data.GetFieldData().GetNumberOfArrays() == 0


@pytest.mark.parametrize("kind", [kind for kind in INPUTS if kind != "turned image"])
def test_neighbors_of_any_input(octant, random, kind):
    data = INPUTS[kind](random.random((125, 3)))
    _, distances = nearest(points_of(data), 3)
    assert_close(octant.neighbors(data, Count=3)["MeanDistance"], distances.mean(1), extent=100)


def test_the_input_keeps_its_own_arrays(octant):
    data = shapes.with_point_array(cloud([[0, 0, -1]]), "Intensity", [7.0])
    data.GetPointData().SetActiveScalars("Intensity")
    output = octant.distance(data, box())
    assert_array_equal(output["Intensity"], [7])
    assert output.data.GetPointData().GetScalars().GetName() == "Distance"
    assert data.GetPointData().GetScalars().GetName() == "Intensity"


def amr(*levels):
    data = model.vtkNonOverlappingAMR()
    data.Initialize(1, [len(levels)])
    for index, block in enumerate(levels):
        data.SetDataSet(0, index, block)
    return data


@pytest.mark.parametrize("kind", ["multiblock", "collection", "amr"])
def test_composites_are_annotated_whole(octant, random, kind):
    parts = [cloud(random.random((5000, 3)), np.float32), cloud([]), image(17, 0.1)]
    grids = [image(3, 0.3, (x, 0, 0), model.vtkUniformGrid) for x in (0.1, 0.9)]
    data, parts = {
        "multiblock": (shapes.multiblock(parts[0], None, shapes.multiblock(*parts[1:])), parts),
        "collection": (shapes.collection(parts[:2], parts[2:]), parts),
        "amr": (amr(*grids), grids),
    }[kind]
    output = octant.distance(data, box())
    assert output.data.GetClassName() == data.GetClassName()
    expected = [box_distance(points_of(part).reshape(-1, 3)) for part in parts]
    for leaf, part, distances in zip(output.leaves(), parts, expected, strict=True):
        assert_close(leaf["Distance"], distances)
        assert leaf.field("DistanceMean") == output.field("DistanceMean")
        assert part.GetPointData().GetNumberOfArrays() == 0
    assert_close(output.field("DistanceMean"), np.concatenate(expected).mean())


@pytest.mark.parametrize(
    "data", [model.vtkPolyData(), cloud([]), image(0), shapes.multiblock(None)]
)
def test_an_empty_input_gives_an_empty_output(octant, data):
    for output in octant.distance(data, box()), octant.neighbors(data), octant.octree(data):
        assert output.data.GetNumberOfPoints() == 0
