"""What holds for every filter of the plugin. A new filter is picked up by itself."""

import numpy as np
import pytest
from assemblies import boxes
from harness import output_of, source, update
from numpy.testing import assert_array_equal
from paraview import simple
from proxies import names_in, properties_of, prototype
from shapes import cloud, multiblock, to_array
from vtkmodules.util.numpy_support import vtk_to_numpy

NAMES = names_in("filters")
REFERENCES = ("Surface", "Source", "Target")
# The defaults of these take long on a small machine.
SMALL = {"DistanceField": {"Dimensions": [9, 9, 9]}, "Radiograph": {"Pixels": [16, 16]}}
# The test data has no radii.
WARNINGS = {"Contacts": "No radii are given"}

pytestmark = pytest.mark.parametrize("name", NAMES)


def parts(random):
    """Two labelled boxes that no other test has, and so no cache."""
    return boxes((0, 1 + random.random()), (0.25, 0.75), Body=[0, 1])


def make(octant, name, data, surface):
    references = {key: source(surface) for key in REFERENCES if prototype(name).GetProperty(key)}
    return octant.make(name, data, **references, **SMALL.get(name, {}))


def run(octant, name, data, surface):
    return octant.apply(make(octant, name, data, surface), WARNINGS.get(name))


def arrays_of(data):
    return {
        (kind, attributes.GetArrayName(index)): vtk_to_numpy(attributes.GetArray(index)).copy()
        for kind, attributes in (("point", data.GetPointData()), ("cell", data.GetCellData()))
        for index in range(attributes.GetNumberOfArrays())
    }


def assert_same_arrays(actual, expected):
    assert actual.keys() == expected.keys()
    for key, values in expected.items():
        assert_array_equal(actual[key], values, str(key))


def test_array_selectors_keep_their_defaults(name):
    data = simple.PointDatatoCellData(Input=simple.Gradient(Input=simple.Wavelet()))
    data.PassPointData = 1
    data.UpdatePipeline()
    inputs = {
        key: data for key, item in properties_of(prototype(name)) if item.IsA("vtkSMInputProperty")
    }
    proxy = getattr(simple, f"Octant{name}")(**inputs)
    for key, item in properties_of(prototype(name)):
        if key.endswith("Array"):
            assert getattr(proxy, key)[1] == item.GetDefaultValue(4), key


def test_the_defaults_give_scalars_and_the_tree_is_reused(octant, random, name):
    data = parts(random)
    first = run(octant, name, data, data)
    assert first.data.GetPointData().GetScalars() or first.data.GetCellData().GetScalars()
    second = run(octant, name, data, data)
    assert second.field("OctantTreeReused") == 1
    assert_same_arrays(arrays_of(second.data), arrays_of(first.data))
    assert list(arrays_of(data)) == [("cell", "Body")]


@pytest.mark.parametrize("empty", [lambda: cloud([]), lambda: multiblock(None, cloud([]))])
def test_an_empty_input_gives_an_empty_output(octant, random, name, empty):
    output = octant.apply(make(octant, name, empty(), parts(random)))
    assert output.data.GetNumberOfPoints() == 0


def test_a_composite_of_one_block_gives_the_same_values(octant, random, name):
    data = parts(random)
    plain = run(octant, name, data, data)
    output = run(octant, name, multiblock(None, data), multiblock(data))
    leaf = next(output.leaves()) if output.data.IsA("vtkCompositeDataSet") else output
    arrays = {key: values for key, values in arrays_of(leaf.data).items() if "Block" not in key[1]}
    assert_same_arrays(arrays, arrays_of(plain.data))


def test_an_array_without_a_name_does_no_harm(octant, random, name):
    data = parts(random)
    data.GetPointData().SetTCoords(to_array(np.zeros((data.GetNumberOfPoints(), 2))))
    assert run(octant, name, data, data).data.GetNumberOfPoints() > 0


def test_a_filter_can_follow_itself(octant, random, name):
    data = parts(random)
    first = make(octant, name, data, data)
    once = octant.apply(first, WARNINGS.get(name)).data
    # A radiograph is itself a sheet, and a field a volume without labels on its cells.
    warning = (WARNINGS | {"Radiograph": "1 sheet", "DistanceField": "only on its points"}).get(
        name
    )
    twice = octant.apply(make(octant, name, first, data), warning).data
    # These two change the points, and do so again.
    if once.IsA("vtkPolyData") and name not in ("Smooth", "Subsample"):
        assert_same_arrays(arrays_of(twice), arrays_of(once))
    else:
        assert arrays_of(twice).keys() == arrays_of(once).keys()


def test_abort_leaves_an_empty_output_and_the_next_apply_works(octant, random, name):
    data = source(parts(random))
    proxy = make(octant, name, data, data)
    algorithm, fractions = proxy.GetClientSideObject(), []

    def abort_midway(*_):
        if 0.15 < algorithm.GetProgress() < 1:
            algorithm.SetAbortExecute(1)

    observer = algorithm.AddObserver("ProgressEvent", abort_midway)
    assert update(proxy).errors == []
    assert output_of(proxy).data.GetNumberOfPoints() == 0
    algorithm.RemoveObserver(observer)
    algorithm.AddObserver("ProgressEvent", lambda *_: fractions.append(algorithm.GetProgress()))
    proxy.SMProxy.MarkModified(proxy.SMProxy)
    assert octant.apply(proxy, WARNINGS.get(name)).data.GetNumberOfPoints() > 0
    assert np.all(np.diff(fractions) >= 0)
