"""What the base does for every filter: backends, progress, abort, time and memory."""

import re

import numpy as np
import pytest
from harness import Octant, output_of, source, update
from numpy.testing import assert_array_equal
from oracles import assert_close
from paraview import simple
from shapes import box, cloud, image

FILTERS = [("SurfaceDistance", box()), ("Neighbors", None), ("Octree", None)]


def test_automatic_runs_small_jobs_on_the_cpu():
    proxy = simple.OctantNeighbors(Input=source(image(5)))
    assert proxy.Backend == "Automatic"
    assert update(proxy).errors == []
    assert output_of(proxy).field("OctantBackend") == "CPU"


@pytest.mark.cuda
@pytest.mark.usefixtures("gpu")
def test_automatic_runs_large_jobs_on_a_started_gpu():
    proxy = Octant("Automatic").make("Neighbors", image(100))
    assert update(proxy).errors == []
    assert output_of(proxy).field("OctantBackend") == "CUDA"


def test_an_unusable_gpu_is_an_error_only_when_asked_for():
    cuda = Octant("CUDA")
    proxy = cuda.make("Octree", image(100), Device=99, Primitives="Points", Level=0)
    assert "Set Backend to Automatic or CPU" in cuda.error(proxy)
    proxy.Backend = "Automatic"
    assert Octant("CPU").apply(proxy)["Count"] == 100**3


@pytest.mark.cuda
@pytest.mark.usefixtures("gpu")
def test_backends_agree_on_a_grid_full_of_ties():
    data = image(60, 0.025, (-0.25,) * 3)
    answers = [
        (
            octant.distance(data, image(11, 0.1), WriteClosestCell=1)["ClosestCell"],
            octant.neighbors(data, WriteIds=1)["NeighborIds"],
            octant.octree(data)["ChildIndex"],
        )
        for octant in (Octant("CPU"), Octant("CUDA"))
    ]
    for on_cpu, on_gpu in zip(*answers, strict=True):
        assert_array_equal(on_cpu, on_gpu)


@pytest.mark.parametrize(("name", "surface"), FILTERS)
def test_progress_rises(octant, random, name, surface):
    proxy = octant.make(name, cloud(random.random((20_000, 3))), surface)
    fractions = []
    algorithm = proxy.GetClientSideObject()
    algorithm.AddObserver("ProgressEvent", lambda *_: fractions.append(algorithm.GetProgress()))
    octant.apply(proxy)
    assert fractions == sorted(fractions)
    assert any(0 < fraction < 1 for fraction in fractions)


@pytest.mark.parametrize(("name", "surface"), FILTERS)
def test_abort_leaves_an_empty_output_and_the_next_apply_works(octant, random, name, surface):
    proxy = octant.make(name, cloud(random.random((20_000, 3))), surface)
    algorithm = proxy.GetClientSideObject()

    def abort_midway(*_):
        if 0.15 < algorithm.GetProgress() < 1:
            algorithm.SetAbortExecute(1)

    observer = algorithm.AddObserver("ProgressEvent", abort_midway)
    assert update(proxy).errors == []
    assert output_of(proxy).data.GetNumberOfPoints() == 0
    algorithm.RemoveObserver(observer)
    proxy.SMProxy.MarkModified(proxy.SMProxy)
    assert octant.apply(proxy).data.GetNumberOfPoints() > 0


def test_a_still_input_follows_a_moving_surface(octant):
    moving = simple.TimeSource(XAmplitude=1)
    proxy = octant.make("SurfaceDistance", cloud([[-5, 0.5, 0.5]]), moving)
    distances = []
    for time in moving.TimestepValues[:3]:
        distances.append(octant.apply(proxy, time=time)["Distance"][0])
        assert_close(distances[-1], 5 + output_of(moving).data.GetBounds()[0])
    assert len(set(distances)) == 3


def test_structured_inputs_keep_their_own_extents(octant):
    points = simple.Wavelet(WholeExtent=[0, 2, 0, 2, 0, 2])
    surface = simple.Wavelet(WholeExtent=[-5, 9, -6, 9, -6, 9])
    assert_close(octant.distance(points, surface)["Distance"][:3], [-5, -6, -6])


def test_array_selectors_do_not_pick_up_an_array():
    data = simple.PointDatatoCellData(Input=simple.Wavelet(), PassPointData=1)
    data.UpdatePipeline()
    assert simple.OctantNeighbors(Input=data).RadiusArray[1] == "None"
    assert simple.OctantSurfaceDistance(Input=data, Surface=data).BodyArray[1] == "Body"


def test_an_output_beyond_memory_is_refused_with_its_size(octant):
    error = octant.error(octant.make("Neighbors", image(1024), Count=1024, WriteIds=1))
    assert "would need 8228.0 GiB" in error
    assert "WriteIds" in error


def test_a_graph_beyond_memory_is_refused_with_its_size(octant, random, monkeypatch):
    monkeypatch.setenv("OCTANT_OUTPUT_LIMIT_KIB", "4096")
    data = cloud(random.random((1000, 3)))
    proxy = octant.make("Neighbors", data, Search="Radius", Radius=2, WriteGraph=1)
    mebibytes = re.search(r"would need ([\d.]+) MiB", octant.error(proxy)).group(1)
    assert float(mebibytes) * 2**20 > 499_500 * 2 * np.int64().nbytes
