"""What a row of filters.py and sweep.py is, and how it is timed and checked."""

import os
import statistics
import sys
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkLogger, vtkPoints, vtkSMPTools
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkDataObject, vtkPolyData
from workloads import SMALL, Array

REPEATS = {"CUDA": 5, "CPU": 1}
# Random, so that no row repeats geometry that another has left in the cache of trees.
NUDGES = np.random.default_rng(4)


@dataclass
class Stock:
    """A run of a stock class on so many of a row's items."""

    name: str
    items: int
    seconds: float


@dataclass
class Run:
    """One UpdatePipeline(), and what the filter tells of it."""

    seconds: float
    # Of all threads together.
    core_seconds: float
    # Preparation, transfer, build, query and output.
    phase_seconds: tuple[float, ...] = ()
    # Up and down.
    moved_bytes: tuple[float, ...] = ()
    peak_bytes: float | None = None
    is_on_host: bool = False


@dataclass
class Job:
    filter_name: str
    # vtkPolyData, or blocks of it, by property. The meshes get a tree, or else the points do.
    inputs: dict[str, Any]
    # The points, rays or triangles that get an answer.
    items: int
    # Raises unless the filter's output is right.
    check: Callable[[Any], None]
    properties: dict[str, Any] = field(default_factory=dict)
    # An array that the backends must agree on exactly, and the properties that it needs.
    ids: str | None = None
    properties_for_ids: dict[str, Any] = field(default_factory=dict)
    stock: Callable[[], Stock] | None = None
    # For a hard row, the name of the row to compare it with.
    clean: str | None = None
    first_backend_only: bool = False

    @property
    def triangles(self) -> int:
        return sum(data.GetNumberOfPolys() for data in set(self.inputs.values()))

    @property
    def indexed(self) -> list[Any]:
        """For each input that gets a tree, a data set whose change has that built again."""
        everything = [leaves_of(data)[-1] for data in self.inputs.values()]
        return [data for data in everything if data.GetNumberOfPolys()] or everything

    def run(self, backends: list[str]) -> "Times":
        sources = {name: producer(data) for name, data in self.inputs.items()}
        proxy = getattr(simple, self.filter_name)(**sources, **self.properties)
        backends = backends[:1] if self.first_backend_only else backends
        times = [self.time_on(proxy, backend, backend == backends[0]) for backend in backends]
        self.check_on(proxy, backends)
        for made in (proxy, *sources.values()):
            simple.Delete(made)
        times[0].built += [other.built[0] for other in times[1:]]
        return times[0]

    def runs(self, backend: str, checks: bool) -> Generator[Run, None, None]:
        """As many as are taken, each of which builds its trees. Only the first is checked."""
        sources = {name: source_of(data) for name, data in self.inputs.items()}
        proxy = getattr(simple, self.filter_name)(**sources, **self.properties, Backend=backend)
        try:
            while True:
                start = time.process_time()
                seconds = time_update(proxy, self.indexed)
                core_seconds = time.process_time() - start
                if checks:
                    self.check(output_of(proxy))
                    checks = False
                proxy.UpdatePropertyInformation()
                phases, moved, (peak,) = (
                    tuple(proxy.GetProperty(name))
                    for name in ("PhaseSeconds", "MovedBytes", "PeakBytes")
                )
                yield Run(seconds, core_seconds, phases, moved, peak, backend == "CPU")
        finally:
            simple.Delete(proxy)

    def time_on(self, proxy: Any, backend: str, with_reuse: bool) -> "Times":
        proxy.Backend = backend
        empty_cache(backend)
        repeats = REPEATS[backend] if self.items > 2 * SMALL else 21
        built = [time_update(proxy, self.indexed)]
        proxy.UpdatePropertyInformation()
        peak_bytes = proxy.GetProperty("PeakBytes")[0]
        built += [time_update(proxy, self.indexed) for _ in range(repeats - 1)]
        reused = [time_update(proxy, []) for _ in range(repeats)] if with_reuse else [np.nan]
        return Times(built[0], [statistics.median(built)], statistics.median(reused), peak_bytes)

    def check_on(self, proxy: Any, backends: list[str]) -> None:
        """Checks the first backend's output, and that the others give its ids."""
        simple.SetProperties(proxy, **self.properties_for_ids)
        found = []
        for backend in reversed(backends):
            proxy.Backend = backend
            proxy.UpdatePipeline()
            found.append(array_of(output_of(proxy), self.ids) if self.ids else np.empty(0))
        self.check(output_of(proxy))
        if not np.array_equal(found[0], found[-1]):
            raise AssertionError(f"The backends disagree on {self.ids}")


@dataclass
class Times:
    """Seconds. `built` has an entry for each backend, and the others are the first backend's."""

    first: float
    built: list[float]
    reused: float | None
    peak_bytes: float | None
    # Printed at the end of the row.
    note: str = ""


# By name. Nothing is generated until a row is run.
Rows = Iterator[tuple[str, Callable[[], Job]]]


def without_cpu(make: Callable[[], Job]) -> Callable[[], Job]:
    """For a job that is too long for all but the first backend. A smaller row has the others."""
    return lambda: replace(make(), first_backend_only=True, ids=None, stock=None)


def start_backends(wanted: str) -> list[str]:
    """Loads the plugin, and returns those that work of the backends in a list with commas."""
    sys.stdout = sys.__stdout__
    simple.LoadPlugin(str(Path(os.environ["OCTANT_PLUGIN"]).resolve()), ns=vars(simple))
    # Every run on a mesh with holes would warn of them.
    vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_ERROR)
    vtkSMPTools.SetBackend("STDThread")
    backends = [name for name in wanted.split(",") if name == "CPU" or start_cuda()]
    if not backends:
        sys.exit("There is no backend to time.")
    return backends


def start_cuda() -> bool:
    probe = simple.OctantOctree(Input=simple.Sphere(), Backend="CUDA")
    probe.UpdatePipeline()
    return bool(output_of(probe).GetNumberOfCells())


def to_vtk(points: Array, triangles: Array | None = None) -> Any:
    data, stored, cells = vtkPolyData(), vtkPoints(), vtkCellArray()
    stored.SetData(numpy_to_vtk(points))
    data.SetPoints(stored)
    if triangles is not None:
        lists = np.arange(0, triangles.size + 1, 3), triangles.ravel()
        cells.SetData(*(numpy_to_vtkIdTypeArray(ids, deep=True) for ids in lists))
        data.SetPolys(cells)
    return data


def with_vectors(data: Any, name: str, vectors: Array) -> Any:
    array = numpy_to_vtk(vectors)
    array.SetName(name)
    data.GetPointData().AddArray(array)
    return data


def leaves_of(data: Any) -> list[Any]:
    if data.IsA("vtkMultiBlockDataSet"):
        return [data.GetBlock(block) for block in range(data.GetNumberOfBlocks())]
    return [data]


def array_of(output: Any, name: str) -> Array:
    """Of the points, or else of the cells, or else of the field data. Blocks are joined."""
    for kind in (vtkDataObject.POINT, vtkDataObject.CELL, vtkDataObject.FIELD):
        arrays = [leaf.GetAttributesAsFieldData(kind).GetArray(name) for leaf in leaves_of(output)]
        if parts := [np.asarray(vtk_to_numpy(array)) for array in arrays if array]:
            return parts[0] if len(parts) == 1 else np.concatenate(parts)
    raise AssertionError(f"The output has no {name}")


def producer(data: Any) -> Any:
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(data)
    # ParaView surveys each input once, serially. That belongs to loading it, not to a filter.
    source.UpdatePipeline()
    source.GetDataInformation()
    return source


# For data that serves many rows.
source_of = cache(producer)


def output_of(proxy: Any) -> Any:
    return proxy.GetClientSideObject().GetOutputDataObject(0)


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def empty_cache(backend: str) -> None:
    """Trees that were dropped during a run would be taken off its peak."""
    os.environ["OCTANT_CACHE_MIB"] = "0"
    source = producer(to_vtk(NUDGES.random((2, 3))))
    proxy = simple.OctantOctree(Input=source, Backend=backend)
    proxy.UpdatePipeline()
    del os.environ["OCTANT_CACHE_MIB"]
    simple.Delete(proxy)
    simple.Delete(source)


def nudge(changed: list[Any]) -> None:
    """Moves a point of each by a few roundoffs, so that its trees are built again."""
    for data in changed:
        coordinates = vtk_to_numpy(data.GetPoints().GetData())
        coordinates[-1] += np.spacing(coordinates[-1]) * NUDGES.integers(-30, 31, 3)
        data.GetPoints().Modified()


def time_update(proxy: Any, changed: list[Any]) -> float:
    """Runs the filter again, after a nudge."""
    nudge(changed)
    proxy.GetClientSideObject().Modified()
    proxy.SMProxy.MarkModified(proxy.SMProxy)
    seconds = seconds_of(proxy.UpdatePipeline)
    reused = array_of(output_of(proxy), "OctantTreeReused")[0]
    if reused != (not changed):
        raise AssertionError(f"OctantTreeReused is {reused}")
    return seconds


def time_algorithm(algorithm: Any, items: int) -> Stock:
    return Stock(algorithm.GetClassName(), items, seconds_of(algorithm.Update))
