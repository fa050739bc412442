"""Filters on a GPU that is too small or fails, from two threads, and through many lives."""

import ctypes
import gc
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from harness import Octant, delete_all, output_of, source, update
from oracles import assert_close, box_distance
from proxies import MANAGER
from shapes import box, cloud, image, mesh, multiblock, with_point_array
from test_every_filter import NAMES, arrays_of, assert_same_arrays, make, parts
from vtkmodules import vtkCommonExecutionModel
from vtkmodules.util.numpy_support import vtk_to_numpy

MIB = 2**20
CUDA, CPU = Octant("CUDA"), Octant("CPU")


@pytest.fixture(params=["simulated", pytest.param("real", marks=pytest.mark.cuda)])
def real_gpu(request, monkeypatch):
    """Makes the backend CUDA usable, and tells whether it is more than the CPU standing in."""
    if request.param == "real":
        request.getfixturevalue("gpu")
    else:
        monkeypatch.setenv("OCTANT_TEST_GPU_ON_CPU", "1")
    return request.param == "real"


def information(proxy, name):
    proxy.UpdatePropertyInformation()
    return proxy.GetPropertyValue(name)


def rerun(proxy):
    proxy.GetClientSideObject().Modified()
    proxy.SMProxy.MarkModified(proxy.SMProxy)
    return update(proxy)


def quietly(proxy):
    messages = rerun(proxy)
    assert (messages.errors, messages.warnings) == ([], [])
    return output_of(proxy)


class Meter:
    """A filter that has no tree to speak of, and reads what all of them hold."""

    def __init__(self, octant, monkeypatch):
        self.monkeypatch = monkeypatch
        self.points = cloud([[0, 0, 0]])
        self.proxy = octant.make("Octree", self.points)
        self.own = (self.proxy, self.proxy.Input)
        gc.collect()
        self.empty_cache()

    def empty_cache(self):
        vtk_to_numpy(self.points.GetPoints().GetData())[0] += 1
        self.points.Modified()
        with self.monkeypatch.context() as patch:
            patch.setenv("OCTANT_CACHE_MIB", "0")
            quietly(self.proxy)

    def delete(self):
        del self.proxy, self.own, self.points
        delete_all()

    def held(self):
        return information(self.proxy, "HeldBytes")


def test_a_job_held_to_a_limit_gives_the_same_answers(real_gpu, random):
    limit, side = (256, 200) if real_gpu else (1, 30)
    data = image(side, 2 / side, (-0.5,) * 3)
    surface = with_point_array(parts(random), "value", random.random(16))
    free_peaks = []
    for name in ("SurfaceDistance", "RayCast", "PathLength", "CloudDistance", "Interpolate"):
        proxy = make(CUDA, name, data, surface)
        expected = arrays_of(quietly(proxy).data)
        free_peaks.append(information(proxy, "PeakBytes"))
        proxy.DeviceMemoryLimit = limit
        actual = arrays_of(quietly(proxy).data)
        assert information(proxy, "PeakBytes") <= limit * MIB, name
        assert information(proxy, "HeldBytes") <= limit * MIB, name
        assert_same_arrays(actual, expected)
        delete_all()
    assert np.median(free_peaks) > limit * MIB


def test_a_tree_built_by_an_attempt_that_failed_is_not_called_reused(real_gpu, random):
    limit, side = (64, 100) if real_gpu else (1, 30)
    proxy = CUDA.make("SurfaceDistance", image(side), parts(random), DeviceMemoryLimit=limit)
    assert [quietly(proxy).field("OctantTreeReused") for _ in range(2)] == [0, 1]


def test_the_oldest_trees_make_room(real_gpu, random):
    # A build needs under half of the limit, and the ten trees are more than all of it.
    limit = 128 if real_gpu else 1
    proxies = [
        CUDA.make("Octree", cloud(random.random((4000 * limit, 3))), Level=0) for _ in range(10)
    ]
    for proxy in proxies:
        proxy.DeviceMemoryLimit = limit
        assert quietly(proxy).field("OctantTreeReused") == 0
        assert information(proxy, "HeldBytes") <= limit * MIB
    assert quietly(proxies[-1]).field("OctantTreeReused") == 1
    assert quietly(proxies[0]).field("OctantTreeReused") == 0


@pytest.mark.parametrize("setting", ["property", "environment"])
def test_a_job_that_cannot_fit_takes_the_cpu_or_says_why(real_gpu, random, monkeypatch, setting):
    data = cloud(random.random((1_000_000 if real_gpu else 20_000, 3)))
    proxy = CUDA.make("Neighbors", data, Count=2)
    expected = arrays_of(quietly(proxy).data)
    if setting == "property":
        proxy.DeviceMemoryLimit = 1
    else:
        monkeypatch.setenv("OCTANT_DEVICE_LIMIT_MIB", "1")
    (error,) = rerun(proxy).errors
    assert "the 1 MiB that it may use. Raise the limit, or set Backend to Automatic" in error
    assert output_of(proxy).data.GetNumberOfPoints() == 0
    assert information(proxy, "HeldBytes") <= MIB

    proxy.Backend = "Automatic"
    assert_same_arrays(arrays_of(CPU.apply(proxy, "Running on the CPU instead").data), expected)


def test_a_limit_that_is_no_number_is_an_error(real_gpu, monkeypatch):
    assert "DeviceMemoryLimit is -1" in CUDA.error(CUDA.make("Octree", box(), DeviceMemoryLimit=-1))
    monkeypatch.setenv("OCTANT_DEVICE_LIMIT_MIB", "2G")
    assert "OCTANT_DEVICE_LIMIT_MIB is '2G'" in CUDA.error(CUDA.make("Octree", box()))


@pytest.mark.parametrize("name", NAMES)
def test_a_fault_gives_the_answer_or_one_error(real_gpu, random, monkeypatch, name):
    """The kernels' tests fail every operation. So does this with OCTANT_TEST_EVERY_FAULT=1."""
    meter, data = Meter(CUDA, monkeypatch), parts(random)
    before = meter.held()
    proxy = make(CUDA, name, data, data)
    assert update(proxy).errors == []
    expected = arrays_of(output_of(proxy).data)
    # An allocation that fails within a batch costs only another attempt.
    turn, last_error = 1, 0
    while turn < 3 * last_error + 40:
        meter.empty_cache()
        assert real_gpu or meter.held() == before
        with monkeypatch.context() as patch:
            patch.setenv("OCTANT_TEST_FAULT", str(turn))
            errors = rerun(proxy).errors
        if errors:
            last_error = turn
            assert len(errors) == 1
            assert errors[0].endswith("Set Backend to Automatic or CPU.")
            assert output_of(proxy).data.GetNumberOfPoints() == 0
            assert rerun(proxy).errors == []
        assert_same_arrays(arrays_of(output_of(proxy).data), expected)
        turn += 1 if os.environ.get("OCTANT_TEST_EVERY_FAULT") else turn + 1
    assert last_error > 0


@pytest.mark.parametrize("turn", [1, 2, 25])
def test_automatic_takes_the_cpu_after_a_fault(real_gpu, random, monkeypatch, turn):
    data = cloud(random.random((100_000 if real_gpu else 100, 3)))
    expected = arrays_of(CPU.run("Neighbors", data).data)
    monkeypatch.setenv("OCTANT_TEST_FAULT", str(turn))
    output = CPU.apply(Octant("Automatic").make("Neighbors", data), "Running on the CPU instead")
    assert_same_arrays(arrays_of(output.data), expected)


def test_a_tree_lasts_as_long_as_its_data_or_a_filter_that_used_it(octant, random, monkeypatch):
    meter, size = Meter(octant, monkeypatch), 1 + random.random()

    def is_reused(surface):
        return octant.distance(cloud([[0, 0, 0]]), surface).field("OctantTreeReused")

    surface = box(0, size)
    assert not is_reused(surface)
    delete_all(meter.own)
    proxy = octant.make("SurfaceDistance", cloud([[0, 0, 0]]), surface)
    assert octant.apply(proxy).field("OctantTreeReused")

    # As between two time steps of a reader.
    proxy.Surface.GetClientSideObject().SetOutput(box(0, size))
    del surface
    assert quietly(proxy).field("OctantTreeReused")

    del proxy
    delete_all(meter.own)
    assert not is_reused(box(0, size))


def test_the_tree_of_what_was_edited_goes_with_its_filter(octant, random, monkeypatch):
    meter, data = Meter(octant, monkeypatch), cloud(random.random((100, 3)))
    octant.neighbors(data)
    delete_all(meter.own)
    copy = cloud(vtk_to_numpy(data.GetPoints().GetData()).copy())
    data.GetPoints().GetData().Modified()
    assert not octant.neighbors(copy).field("OctantTreeReused")


class MallocInfo(ctypes.Structure):
    _fields_ = (
        ("unread", ctypes.c_size_t * 4),
        ("mapped", ctypes.c_size_t),
        ("unused", ctypes.c_size_t * 2),
        ("allocated", ctypes.c_size_t),
        ("free", ctypes.c_size_t * 2),
    )


def host_bytes():
    gc.collect()
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = MallocInfo
    return mallinfo().allocated + mallinfo().mapped


def test_the_array_of_one_block_outlives_the_others(octant, random):
    # The large one has pages of its own, and the rest share theirs.
    sizes = (1000, 0, 1_100_000, 7, 3000)
    clouds = [random.random((size, 3)) * 3 - 1 for size in sizes]
    before = host_bytes()
    output = octant.distance(multiblock(*map(cloud, clouds)), box()).data
    kept = output.GetBlock(3).GetPointData().GetArray("Distance")
    grown = output.GetBlock(0).GetPointData().GetArray("Distance")
    del output
    delete_all()
    grown.InsertNextValue(-1)
    assert_close(vtk_to_numpy(kept), box_distance(clouds[3]))
    assert_close(vtk_to_numpy(grown), np.r_[box_distance(clouds[0]), -1])
    assert host_bytes() - before < 8 * sizes[2]


def test_a_thousand_lives_leave_nothing_behind(octant, random, monkeypatch):
    meter, cycles = Meter(octant, monkeypatch), 1000
    corners = np.arange(30).reshape(10, 3)
    names = ("SurfaceDistance", "Neighbors", "Smooth", "RayCast")

    def live_in_the_pipeline(name):
        data = source(mesh(random.random((30, 3)), corners))
        octant.apply(make(octant, name, data, data))
        delete_all(meter.own)

    # ParaView itself keeps some 600 bytes for each filter that it has ever listed, its own too.
    def live_unlisted(name):
        proxy = MANAGER.NewProxy("filters", f"Octant{name}")
        proxy.UnRegister(None)
        proxy.GetProperty("Backend").SetElement(0, {"CUDA": 1, "CPU": 2}[octant.backend])
        proxy.UpdateVTKObjects()
        algorithm, data = proxy.GetClientSideObject(), mesh(random.random((30, 3)), corners)
        for port in range(algorithm.GetNumberOfInputPorts()):
            algorithm.SetInputDataObject(port, data)
        algorithm.Update()
        assert algorithm.GetOutputDataObject(0).GetNumberOfPoints() == 30

    held_before = meter.held()
    for name in names:
        live_in_the_pipeline(name)
        assert meter.held() == held_before
    host_before = host_bytes()
    for turn in range(cycles):
        live_unlisted(names[turn % len(names)])
    assert meter.held() == held_before
    # Less than the coordinates alone, let alone a tree or a result.
    assert (host_bytes() - host_before) / cycles < 30 * 24
    meter.delete()
    assert information(octant.make("Octree", box()), "HeldBytes") == 0


def test_two_filters_run_from_two_threads(octant, random):
    # VTK's own wrapping would hold Python's lock meanwhile.
    run = ctypes.CDLL(vtkCommonExecutionModel.__file__)["_ZN12vtkAlgorithm6UpdateEi"]
    run.argtypes, run.restype = [ctypes.c_void_p, ctypes.c_int], None
    count = 500_000 if octant.backend == "CUDA" else 3000
    points = random.random((count, 3))
    size = 1 + random.random()
    proxies = [
        octant.make("SurfaceDistance", cloud(points), box(0, size), WriteClosestPoint=1),
        octant.make("Neighbors", cloud(points), WriteIds=1),
        octant.make("CloudDistance", cloud(points[::-1] * size), Source=source(cloud(points))),
    ]
    expected = [arrays_of(octant.apply(proxy).data) for proxy in proxies]
    algorithms = [proxy.GetClientSideObject() for proxy in proxies]

    def repeat(algorithm, arrays):
        # ParaView's observers of progress are for its main thread.
        algorithm.RemoveAllObservers()
        for _ in range(10):
            algorithm.Modified()
            run(int(algorithm.__this__.split("_")[1], 16), 0)
            assert_same_arrays(arrays_of(algorithm.GetOutputDataObject(0)), arrays)

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(len(proxies)) as threads:
        # Each build then evicts whatever the others are not using.
        patch.setenv("OCTANT_CACHE_MIB", "0")
        octant.octree(box(0, 2 * size))
        list(threads.map(repeat, algorithms, expected))


@pytest.mark.parametrize(
    ("name", "extent", "limit"),
    [
        ("Subsample", (1300, 1300, 1300), 2_147_418_112),
        ("MeshCheck", (20_000, 20_000, 1), 2**29),
        ("Smooth", (20_000, 20_000, 1), 2**29),
    ],
)
def test_input_past_a_size_limit_is_refused_at_once(octant, name, extent, limit):
    data = image(2)
    data.SetDimensions(extent)
    assert f"the limit is {limit}" in octant.error(octant.make(name, data))


@pytest.mark.skipif(os.environ.get("OCTANT_HUGE_SCALE") != "1", reason="needs 40 GB")
def test_huge_input_has_over_two_billion_queries(octant):
    side = 1300
    floor = mesh([[-side, -side, 0], [4 * side, -side, 0], [-side, 4 * side, 0]], [[0, 1, 2]])
    output = octant.distance(image(side), floor, Sign="None")
    heights = vtk_to_numpy(output.data.GetPointData().GetArray("Distance")).reshape(side, -1)
    assert heights.size > 2**31
    assert (heights[:, ::997] == np.arange(side)[:, None]).all()
    assert_close(output.field("DistanceMean"), (side - 1) / 2)
