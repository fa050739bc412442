"""Reading particle files: a table in three spellings, and the last step of a dump."""

import statistics
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from paraview import simple
from timing import Job, Rows, Stock, Times, output_of, seconds_of
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOGeometry import vtkParticleReader
from workloads import Array, Sizes

DUMP_STEPS = 3
STOCK_ROWS = 100_000
# By spelling, the header and a row. Those of the dump are LAMMPS's own.
TABLES = {
    "csv": ("x,y,z,radius\n", "%.6f,%.6f,%.6f,%.6f\n"),
    "17 digits": ("", "%.17g %.17g %.17g %.17g\n"),
    "decimal commas": ("x;y;z;radius\n", "%.6f;%.6f;%.6f;%.6f\n"),
}
DUMP_HEAD = (
    "ITEM: TIMESTEP\n{step}\nITEM: NUMBER OF ATOMS\n{count}\nITEM: BOX BOUNDS pp pp pp\n"
    "0 100\n0 100\n0 100\nITEM: ATOMS id type x y z radius vx vy vz\n"
)
DUMP_ROW = "%d 1 %g %g %g %g %g %g %g\n"


def rows_text(pattern: str, rows: Array) -> str:
    parts = np.array_split(rows, 1 + len(rows) // 100_000)
    return "".join(pattern * len(part) % tuple(part.ravel().tolist()) for part in parts)


class ParticleReading(Job):
    """The file is in the system's cache. "first" includes opening it, which finds its steps."""

    def __init__(self, spelling: str, count: int) -> None:
        super().__init__("OctantParticleReader", {}, count, self.check_points)
        random = np.random.default_rng(7)
        self.values = random.random((count, 7)) * [100, 100, 100, 0.5, 1, -1, 1]
        self.folder = TemporaryDirectory()
        self.file = Path(self.folder.name, "particles.txt")
        if spelling == "dump":
            order = random.permutation(count)
            text = rows_text(DUMP_ROW, np.column_stack([order + 1, self.values[order]]))
            with self.file.open("w") as stream:
                for step in range(DUMP_STEPS):
                    stream.writelines([DUMP_HEAD.format(step=step, count=count), text])
        else:
            header, pattern = TABLES[spelling]
            text = header + rows_text(pattern, self.values[:, :4])
            self.file.write_text(text.replace(".", ",") if ";" in header else text)
        self.megabytes = len(text) / 1e6
        self.stock = self.time_stock if spelling == "csv" else None

    def check_points(self, output: Any) -> None:
        points = vtk_to_numpy(output.GetPoints().GetData())
        np.testing.assert_allclose(points, self.values[:, :3], rtol=0, atol=1e-4)

    def run(self, backends: list[str]) -> Times:
        openings, runs, work = [], [], []
        for _ in range(3):
            start = time.perf_counter()
            reader = simple.OctantParticleReader(FileName=str(self.file))
            reader.UpdatePipelineInformation()
            openings.append(time.perf_counter() - start)
            start = time.process_time()
            runs.append(seconds_of(partial(reader.UpdatePipeline, DUMP_STEPS - 1)))
            work.append(time.process_time() - start)
            self.check(output_of(reader))
            simple.Delete(reader)
        rate = f"{self.megabytes / statistics.median(work):.0f} MB/s per core"
        built = [statistics.median(runs)] * len(backends)
        return Times(openings[0] + runs[0], built, None, None, f"{self.megabytes:.0f} MB, {rate}")

    def time_stock(self) -> Stock:
        sample = self.file.with_name("sample.txt")
        sample.write_text(rows_text(TABLES["csv"][1], self.values[:STOCK_ROWS, :4]))
        reader = vtkParticleReader()
        reader.SetFileName(str(sample))
        reader.SetFileTypeToText()
        reader.SetDataTypeToDouble()
        seconds = seconds_of(reader.Update)
        return Stock("vtkParticleReader", reader.GetOutput().GetNumberOfPoints(), seconds)


def reader_rows(sizes: Sizes) -> Rows:
    for spelling in (*TABLES, "dump"):
        yield f"particles {spelling}", partial(ParticleReading, spelling, sizes.points)
    for spelling in ("csv", "dump"):
        yield f"particles {spelling} tenth", partial(ParticleReading, spelling, sizes.points // 10)
