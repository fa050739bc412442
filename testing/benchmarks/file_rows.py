"""Reading an assembly from a folder of binary STL parts."""

import statistics
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from paraview import simple
from timing import Job, Rows, Stock, Times, array_of, output_of, seconds_of, to_vtk
from vtkmodules.vtkFiltersCore import vtkAppendPolyData
from vtkmodules.vtkIOGeometry import vtkSTLReader, vtkSTLWriter
from workloads import SMALL_SIZES, Mesh, Sizes, phantom


class Reading(Job):
    """A reader has no backend and no tree. The files are in the system's cache."""

    def __init__(self, parts: list[Mesh]) -> None:
        self.counts = [len(triangles) for _, triangles in parts]
        super().__init__("OctantAssemblyReader", {}, sum(self.counts), self.check_bodies)
        self.stock = self.time_stock
        self.folder = TemporaryDirectory()
        self.files = [Path(self.folder.name, f"part{body}.stl") for body in range(len(parts))]
        for part, file in zip(parts, self.files, strict=True):
            writer = vtkSTLWriter()
            writer.SetInputData(to_vtk(*part))
            writer.SetFileTypeToBinary()
            writer.SetFileName(str(file))
            writer.Write()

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


def file_rows(sizes: Sizes) -> Rows:
    def assembly(triangle_count: int) -> Job:
        return Reading(phantom(triangle_count))

    yield "assembly", partial(assembly, sizes.triangles)
    yield "assembly small", partial(assembly, SMALL_SIZES.triangles)
