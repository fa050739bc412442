"""Reading an assembly from a folder of binary STL parts, and a mesh with its saved octree."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from brute_force import Triangles
from distance_rows import check_sample
from paraview import simple
from timing import (
    Job,
    Rows,
    Stock,
    Times,
    array_of,
    empty_cache,
    output_of,
    producer,
    seconds_of,
    to_vtk,
)
from vtkmodules.vtkFiltersCore import vtkAppendPolyData
from vtkmodules.vtkIOGeometry import vtkSTLReader, vtkSTLWriter
from workloads import SMALL_SIZES, Mesh, Sizes, mesh_of, phantom, scan_of


def write_stl(mesh: Mesh, file: Path) -> None:
    writer = vtkSTLWriter()
    writer.SetInputData(to_vtk(*mesh))
    writer.SetFileTypeToBinary()
    writer.SetFileName(str(file))
    writer.Write()


class Reading(Job):
    """A reader has no backend and no tree. The files are in the system's cache."""

    def __init__(self, parts: list[Mesh]) -> None:
        self.counts = [len(triangles) for _, triangles in parts]
        super().__init__("OctantAssemblyReader", {}, sum(self.counts), self.check_bodies)
        self.stock = self.time_stock
        self.folder = TemporaryDirectory()
        self.files = [Path(self.folder.name, f"part{body}.stl") for body in range(len(parts))]
        for part, file in zip(parts, self.files, strict=True):
            write_stl(part, file)

    def check_bodies(self, output: Any) -> None:
        np.testing.assert_array_equal(np.bincount(array_of(output, "Body")), self.counts)

    def run(self, backends: list[str]) -> Times:
        runs = []
        for _ in range(3):
            reader = simple.OctantAssemblyReader(FileName=self.folder.name)
            runs.append(seconds_of(reader.UpdatePipeline))
            self.check(output_of(reader))
            simple.Delete(reader)
        return Times(runs[0], [statistics.median(runs)] * len(backends), None, None)

    def time_stock(self) -> Stock:
        whole = vtkAppendPolyData()
        for file in self.files:
            reader = vtkSTLReader()
            reader.SetFileName(str(file))
            whole.AddInputConnection(reader.GetOutputPort())
        return Stock("vtkSTLReader", self.items, seconds_of(whole.Update))


class FirstAnswer(Job):
    """From opening a mesh's file, which is in the system's cache, to a few signed distances."""

    def __init__(self, triangle_count: int) -> None:
        vertices, triangles = mesh_of("torus", triangle_count)
        # Both files hold the same floats.
        self.mesh = vertices.astype(np.float32), triangles
        exact = self.mesh[0].astype(float), triangles
        self.points = scan_of(exact, 100)
        check = partial(check_sample, "Distance", self.points, Triangles(exact).distance)
        super().__init__("OctantTreeReader", {}, len(triangles), check)

    def time_answer(self, open_file: Callable[[], Any], backend: str, reused: int) -> float:
        empty_cache(backend)
        points = producer(to_vtk(self.points))
        start = time.perf_counter()
        reader = open_file()
        distance = simple.OctantSurfaceDistance(Input=points, Surface=reader, Backend=backend)
        distance.UpdatePipeline()
        seconds = time.perf_counter() - start
        self.check(output_of(distance))
        np.testing.assert_equal(array_of(output_of(distance), "OctantTreeReused")[0], reused)
        for proxy in (distance, reader, points):
            simple.Delete(proxy)
        return seconds

    def run(self, backends: list[str]) -> Times:
        with TemporaryDirectory() as folder:
            stl, saved = Path(folder, "mesh.stl"), Path(folder, "mesh.octant")
            write_stl(self.mesh, stl)
            open_stl = partial(simple.STLReader, FileNames=[str(stl)])
            open_saved = partial(simple.OctantTreeReader, FileName=str(saved))
            saving = save_octant(open_stl(), saved)
            runs = [[self.time_answer(open_saved, each, 1) for _ in range(3)] for each in backends]
            times = [statistics.median(each) for each in runs]
            note = f"{saved.stat().st_size / 1e6:.0f} MB, saved in {saving:.2f} s"
            for backend, seconds in zip(backends, times, strict=True):
                from_stl = self.time_answer(open_stl, backend, 0)
                note += f"; from STL on {backend} {from_stl:.2f} s, {from_stl / seconds:.1f}x"
        return Times(runs[0][0], times, None, None, note)


def save_octant(reader: Any, file: Path) -> float:
    """Returns the seconds that it took, and deletes the reader."""
    reader.UpdatePipeline()
    writer = simple.OctantTreeWriter(Input=reader, FileName=str(file))
    seconds = seconds_of(writer.UpdatePipeline)
    simple.Delete(writer)
    simple.Delete(reader)
    return seconds


def file_rows(sizes: Sizes) -> Rows:
    def assembly(triangle_count: int) -> Job:
        return Reading(phantom(triangle_count))

    yield "assembly", partial(assembly, sizes.triangles)
    yield "assembly small", partial(assembly, SMALL_SIZES.triangles)
    yield "saved octree", partial(FirstAnswer, sizes.points)
