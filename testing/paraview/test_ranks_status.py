"""Octant Status tells the truth about the build, the devices and the cache."""

import gc
import os
import re

import pytest
from comparison import arrays_in
from harness import captured, output_of, update
from paraview import servermanager, simple
from ranks import COUNT, RANK, gather
from shapes import cloud


def rows_of(status):
    """By column, as the first rank has them."""
    assert update(status).errors == []
    table = output_of(status).data
    assert table.GetNumberOfRows() == (COUNT if RANK == 0 else 0)
    return gather(arrays_in(table.GetRowData()))[0]


def test_each_rank_has_a_row():
    rows = rows_of(simple.OctantStatus())
    assert rows["Rank"].tolist() == list(range(COUNT))
    assert re.fullmatch(r"\d+\.\d+\.\d+", rows["Version"][RANK])
    manager = servermanager.vtkSMProxyManager
    running = f"{manager.GetVersionMajor()}.{manager.GetVersionMinor()}."
    assert rows["BuiltForParaView"][RANK].startswith(running)
    assert 1 <= rows["CPUThreads"][RANK] <= len(os.sched_getaffinity(0))
    assert rows["CPUThreads"].sum() < os.cpu_count() + COUNT


def test_the_problem_is_the_one_that_a_filter_reports(cuda_error):
    rows = rows_of(simple.OctantStatus())
    assert rows["CUDAUsable"][RANK] == (cuda_error is None)
    assert bool(rows["CUDAProblem"][RANK]) == bool(cuda_error)
    assert rows["CUDAProblem"][RANK] in (cuda_error or "")


def test_a_missing_gpu_is_no_error():
    rows = rows_of(simple.OctantStatus(Device=9999))
    assert (rows["CUDAUsable"][RANK], rows["GPUCacheBudget"][RANK]) == (0, 0)
    assert rows["CUDAProblem"][RANK]


def test_a_bad_setting_is_an_error_and_leaves_no_row(monkeypatch):
    monkeypatch.setenv("OCTANT_CACHE_MIB", "1G")
    with captured() as messages:
        status = simple.OctantStatus()
        status.UpdatePipeline()
    assert RANK > 0 or "OCTANT_CACHE_MIB" in messages.errors[0]
    assert output_of(status).data.GetNumberOfRows() == 0


@pytest.mark.cuda
def test_the_gpu_is_described(gpu):
    rows = rows_of(simple.OctantStatus())
    mebibytes = re.match(r"0: .+?, (\d+) MiB, sm_\d+", rows["GPUs"][RANK])[1]
    assert rows["GPUCacheBudget"][RANK] >> 20 == int(mebibytes) // 8
    assert "none" not in (rows[name][RANK] for name in ("BuiltForGPUs", "CUDADriver"))


def test_refresh_shows_the_tree_that_a_filter_has_cached(octant, random, monkeypatch):
    monkeypatch.setenv("OCTANT_CACHE_MIB", "300")
    side = "GPU" if octant.backend == "CUDA" else "CPU"
    # Other tests' trees must not go in between.
    gc.collect()
    status = simple.OctantStatus()
    before = rows_of(status)[f"{side}CacheBytes"][RANK]
    tree = octant.octree(cloud(random.random((1000, 3))))
    status.Refresh()
    rows = rows_of(status)
    assert rows[f"{side}CacheBytes"][RANK] - before == tree.field("TreeBytes")
    assert rows[f"{side}CacheBudget"][RANK] == 300 << 20


def test_the_report_has_the_row_before_apply():
    status = simple.OctantStatus()
    lines = status.GetPropertyValue("Report").split("\n")
    assert lines == [f"{name}: {values[RANK]}" for name, values in rows_of(status).items()]
