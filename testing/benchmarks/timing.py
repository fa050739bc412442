"""What a row of filters.py is, and how it is timed and checked."""

import os
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkPoints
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
class Job:
    filter_name: str
    # vtkPolyData by property. The meshes get a tree, or without one the points do.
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

    def time_on(self, proxy: Any, backend: str, with_reuse: bool) -> "Times":
        proxy.Backend = backend
        empty_cache(backend)
        everything = list(self.inputs.values())
        indexed = [data for data in everything if data.GetNumberOfPolys()] or everything
        repeats = REPEATS[backend] if self.items > 2 * SMALL else 21
        built = [time_update(proxy, indexed)]
        proxy.UpdatePropertyInformation()
        peak_bytes = proxy.GetProperty("PeakBytes")[0]
        built += [time_update(proxy, indexed) for _ in range(repeats - 1)]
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


def array_of(output: Any, name: str) -> Array:
    """Of the points, or else of the cells, or else of the field data."""
    for kind in (vtkDataObject.POINT, vtkDataObject.CELL, vtkDataObject.FIELD):
        if array := output.GetAttributesAsFieldData(kind).GetArray(name):
            return np.asarray(vtk_to_numpy(array))
    raise AssertionError(f"The output has no {name}")


def producer(data: Any) -> Any:
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(data)
    # ParaView surveys each input once, serially. That belongs to loading it, not to a filter.
    source.UpdatePipeline()
    source.GetDataInformation()
    return source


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


def time_update(proxy: Any, changed: list[Any]) -> float:
    """Runs the filter again, after moving a point of each `changed` by a few roundoffs."""
    for data in changed:
        coordinates = vtk_to_numpy(data.GetPoints().GetData())
        coordinates[-1] += np.spacing(coordinates[-1]) * NUDGES.integers(-30, 31, 3)
        data.GetPoints().Modified()
    proxy.GetClientSideObject().Modified()
    proxy.SMProxy.MarkModified(proxy.SMProxy)
    seconds = seconds_of(proxy.UpdatePipeline)
    reused = array_of(output_of(proxy), "OctantTreeReused")[0]
    if reused != (not changed):
        raise AssertionError(f"OctantTreeReused is {reused}")
    return seconds


def time_algorithm(algorithm: Any, items: int) -> Stock:
    return Stock(algorithm.GetClassName(), items, seconds_of(algorithm.Update))
