"""What the base does for every filter: backends, progress, abort, time and memory."""

import os
import re

import numpy as np
import pytest
from harness import Octant, output_of, source, update
from numpy.testing import assert_array_equal
from oracles import assert_close
from paraview import simple
from shapes import box, cloud, image, with_point_array

FILTERS = [("SurfaceDistance", box()), ("Neighbors", None), ("Octree", None)]


def watch_progress(proxy):
    """A list that gets the fractions reported between the start and the end."""
    algorithm, fractions = proxy.GetClientSideObject(), []

    def note(*_):
        if 0 < algorithm.GetProgress() < 1:
            fractions.append(algorithm.GetProgress())

    algorithm.AddObserver("ProgressEvent", note)
    return fractions


def automatic_choice(name, data, surface=None, **properties):
    proxy = Octant("Automatic").make(name, data, surface, **properties)
    assert update(proxy).errors == []
    return output_of(proxy).field("OctantBackend")


def test_automatic_runs_small_jobs_on_the_cpu(random):
    proxy = simple.OctantNeighbors(Input=source(cloud(random.random((100, 3)))))
    assert proxy.Backend == "Automatic"
    assert update(proxy).errors == []
    assert output_of(proxy).field("OctantBackend") == "CPU"


@pytest.mark.cuda
@pytest.mark.usefixtures("gpu")
def test_automatic_runs_large_jobs_on_a_started_gpu():
    assert automatic_choice("Neighbors", image(100)) == "CUDA"


@pytest.mark.cuda
@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize("name", ["SurfaceDistance", "Neighbors", "Octree"])
def test_automatic_stays_on_the_gpu_that_has_the_tree(random, name):
    data, cuda = box(0, 1 + random.random()), Octant("CUDA")
    surface = data if name == "SurfaceDistance" else None
    assert automatic_choice(name, data, surface) == "CPU"
    cuda.apply(cuda.make(name, data, surface))
    assert cuda.apply(Octant("Automatic").make(name, data, surface)).field("OctantTreeReused")


@pytest.mark.cuda
@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize("huge", [{"Radius": 2}, {"RadiusArray": ["POINTS", "r"]}])
def test_automatic_sees_that_a_huge_radius_is_a_large_job(random, huge):
    count = 600 * len(os.sched_getaffinity(0))
    data = with_point_array(cloud(random.random((count, 3))), "r", np.full(count, 2.0))
    assert automatic_choice("Neighbors", data, Search="Radius", Radius=0.01) == "CPU"
    assert automatic_choice("Neighbors", data, Search="Radius", **huge) == "CUDA"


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
    fractions = watch_progress(proxy)
    octant.apply(proxy)
    assert fractions == sorted(fractions)
    assert fractions


@pytest.mark.parametrize(("steps", "built"), [(1, 0), (2, 1), (3, 1)])
def test_abort_is_heard_after_triangulation_build_and_solids(octant, random, steps, built):
    points, surface = cloud([[0, 0, 0]]), box(0, 1 + random.random())
    proxy = octant.make("SurfaceDistance", points, surface)
    algorithm, fractions = proxy.GetClientSideObject(), watch_progress(proxy)
    algorithm.AddObserver(
        "ProgressEvent", lambda *_: algorithm.SetAbortExecute(len(fractions) >= steps)
    )
    assert update(proxy).errors == []
    assert len(fractions) == steps
    assert output_of(proxy).data.GetNumberOfPoints() == 0
    assert octant.distance(points, surface).field("OctantTreeReused") == built


def test_a_second_run_leaves_no_results_of_the_first(octant, random):
    data = cloud(random.random((50, 3)))
    first = octant.make("SurfaceDistance", data, box(), WriteClosestPoint=1, WriteClosestCell=1)
    second = octant.distance(first, box(5, 6), Sign="None")
    assert "ClosestPoint" not in second
    assert "ClosestCell" not in second
    assert not second.data.GetFieldData().HasArray("SolidCount")
    assert "ClosestPoint" in output_of(first)

    second = octant.neighbors(octant.make("Neighbors", first, Search="Radius", WriteIds=1))
    assert "NeighborIds" not in second
    assert not second.data.GetFieldData().HasArray("Radius")
    assert "ClosestPoint" in second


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
    # On the CPU the search's own buffers are host memory too.
    gibibytes = {"CUDA": 8228, "CPU": 8228 + 32 + 4096}[octant.backend]
    assert f"would need {gibibytes}.0 GiB" in error
    assert "WriteIds" in error


@pytest.mark.parametrize(
    ("search", "last_report"), [({"Count": 999}, 0.25), ({"Search": "Radius", "Radius": 2}, 0.5)]
)
def test_a_graph_beyond_memory_is_refused_before_it_is_sought(
    octant, random, monkeypatch, search, last_report
):
    monkeypatch.setenv("OCTANT_OUTPUT_LIMIT_KIB", "4096")
    proxy = octant.make("Neighbors", cloud(random.random((1000, 3))), WriteGraph=1, **search)
    fractions = watch_progress(proxy)
    mebibytes = re.search(r"would need ([\d.]+) MiB", octant.error(proxy)).group(1)
    assert float(mebibytes) * 2**20 > 499_500 * 4 * np.int64().nbytes
    assert fractions[-1] == last_report
