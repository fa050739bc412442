"""What goes wrong on one rank ends a filter on all, and the next Apply works."""

import numpy as np
import pytest
from comparison import arrays_in, assert_same_tables
from harness import Octant, captured, output_of, source, update
from paraview import simple
from ranks import COUNT, RANK, gather, own_slice, whole_of
from shapes import box, cloud, mesh, with_box, with_point_array
from test_every_filter import NAMES, make

IS_LAST = RANK == COUNT - 1


def own_points(random):
    return cloud(random.random((400, 3)) + np.array([RANK, 0, 0]))


def test_an_array_that_one_rank_lacks(octant, random):
    data = own_points(random)
    if not IS_LAST:
        with_point_array(data, "Size", np.full(400, 0.1))
    proxy = octant.make("Contacts", data, RadiusArray="Size")
    assert "RadiusArray is 'Size'" in octant.error(proxy)
    proxy.RadiusArray, proxy.Radius = "None", 0.1
    assert octant.apply(proxy).field("ContactCount") > 0


@pytest.mark.parametrize("name", ["SurfaceDistance", "DistanceField"])
def test_a_broken_piece_of_a_mesh(octant, random, name):
    surface = mesh(np.eye(3), [[0, 1, 7]]) if IS_LAST else box()
    proxy = (
        octant.make(name, surface, Spacing=0.5)
        if name == "DistanceField"
        else octant.make(name, own_points(random), surface)
    )
    assert "does not exist" in octant.error(proxy)


def test_a_source_that_is_empty_everywhere(octant, random):
    proxy = octant.make("CloudDistance", own_points(random), Source=source(cloud([])))
    assert "Source is empty" in octant.error(proxy)


def test_two_large_spheres_on_different_ranks_need_a_larger_box(octant):
    centres = np.array([[0.1, 0.1, 0.1], [0.6, 0.6, 0.6]])
    own = centres[[RANK == 0, IS_LAST]]
    data = with_point_array(cloud(own), "Radius", np.full(len(own), 0.3))
    assert "two images" in octant.error(
        octant.make("Contacts", with_box(data, [0, 1] * 3, [1] * 3))
    )


def test_an_abort_on_one_rank(octant, random):
    proxy = octant.make("Neighbors", own_points(random))
    algorithm = proxy.GetClientSideObject()

    def abort_midway(*_):
        if IS_LAST and 0.15 < algorithm.GetProgress() < 1:
            algorithm.SetAbortExecute(1)

    observer = algorithm.AddObserver("ProgressEvent", abort_midway)
    errors, size = update(proxy).errors, output_of(proxy).data.GetNumberOfPoints()
    algorithm.RemoveObserver(observer)
    proxy.SMProxy.MarkModified(proxy.SMProxy)
    assert octant.apply(proxy).data.GetNumberOfPoints() == 400
    assert (errors, size) == ([], 0)


@pytest.mark.parametrize("name", ["Clusters", "Outliers"])
def test_a_device_that_fails_on_one_rank_at_any_step(monkeypatch, random, name):
    monkeypatch.setenv("OCTANT_TEST_GPU_ON_CPU", "1")
    data, outcomes = own_points(random), []
    for operation in [0, *range(1, 400, 13)]:
        monkeypatch.setenv("OCTANT_TEST_FAULT", str(operation if IS_LAST else 0))
        proxy = Octant("Automatic").make(name, data)
        messages = update(proxy)
        outcomes.append((messages, arrays_in(output_of(proxy).data.GetPointData())))
        simple.Delete(proxy)
    warnings = np.sum(gather([len(messages.warnings) for messages, _ in outcomes]), axis=0)
    assert warnings.max() == 1
    for messages, arrays in outcomes:
        assert messages.errors == []
        assert_same_tables(arrays, outcomes[0][1])


@pytest.mark.parametrize("name", NAMES)
def test_hardly_any_input_ends_as_on_one_rank(octant, name):
    nowhere, somewhere = [[np.nan, 0, 0]] * COUNT, [[0.5, 0.25, 0.125]]
    for points in ([], somewhere, nowhere, nowhere + somewhere * 2):
        surface = box() if RANK == 0 else cloud([])
        proxy = make(octant, name, cloud(points[own_slice(len(points))]), surface)
        errors = update(proxy).errors
        size = sum(gather(output_of(proxy).data.GetNumberOfPoints()))
        with captured() as serial:
            expected = whole_of(make(octant, name, cloud(points), box())).data
        assert len(errors) == len(serial.errors)
        assert size == expected.GetNumberOfPoints()
