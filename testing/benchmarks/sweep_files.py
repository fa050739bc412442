"""The rows of sweep.py that read and write files, which are in the system's cache."""

import time
from collections.abc import Generator, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from paraview import simple
from reader_rows import DUMP_HEAD, TABLES, rows_text
from sweep_rows import Row, unchecked
from sweep_shapes import cad, generate
from timing import Job, Run, nudge, output_of, seconds_of, source_of
from workloads import SMALL, Array

PARTS = 20
FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])


class FileJob(Job):
    """It has no phases, and what it moves is the file."""

    def __init__(self, filter_name: str, items: int, file_name: str = "") -> None:
        super().__init__(filter_name, {}, items, unchecked)
        self.folder = TemporaryDirectory()
        self.path = Path(self.folder.name, file_name)

    def runs(self, backend: str, checks: bool) -> Generator[Run, None, None]:
        while True:
            sources = {name: source_of(data) for name, data in self.inputs.items()}
            proxy = getattr(simple, self.filter_name)(**sources, FileName=str(self.path))
            nudge(self.indexed)
            start = time.process_time()
            seconds = seconds_of(proxy.UpdatePipeline)
            core_seconds = time.process_time() - start
            if not self.inputs:
                output = output_of(proxy)
                found = output.GetNumberOfPolys() or output.GetNumberOfPoints()
                np.testing.assert_equal(found, self.items)
            simple.Delete(proxy)
            size = sum(file.stat().st_size for file in Path(self.folder.name).iterdir())
            moved = (0, size) if self.inputs else (size, 0)
            yield Run(seconds, core_seconds, moved_bytes=moved, is_on_host=True)


def random_rows(columns: int) -> Array:
    """Formatting is slow, so files repeat these."""
    return 100 * np.random.default_rng(1).random((SMALL, columns))


def table(size: int) -> Job:
    job = FileJob("OctantParticleReader", size // SMALL * SMALL, "particles.csv")
    header, pattern = TABLES["csv"]
    with job.path.open("w") as stream:
        stream.writelines([header, *[rows_text(pattern, random_rows(4))] * (size // SMALL)])
    return job


def dump(size: int) -> Job:
    """Its ids are out of order."""
    job = FileJob("OctantParticleReader", size, "particles.dump")
    text = rows_text(" 1" + " %7.4f" * 7 + "\n", random_rows(7).clip(0, 99))
    tails = np.frombuffer(text.encode(), np.uint8).reshape(SMALL, -1)
    powers = 10 ** np.arange(len(str(size)))[::-1]

    def lines(rows: Array, _: Any) -> Array:
        leads = (1 + rows * 2_654_435_761 % size)[:, None] // powers
        digits = np.where(leads > 0, ord("0") + leads % 10, ord(" ")).astype(np.uint8)
        return np.hstack([digits, tails[rows % SMALL]])

    with job.path.open("wb") as stream:
        stream.writelines(
            [DUMP_HEAD.format(step=0, count=size).encode(), generate(size, 0, lines).data]
        )
    return job


def assembly(size: int) -> Job:
    """Of binary STL files, all alike."""
    vertices, triangles = cad(size // PARTS).mesh
    copies = max(1, size // len(triangles))
    job = FileJob("OctantAssemblyReader", copies * len(triangles))
    facets = np.zeros(len(triangles), FACET)
    facets["corners"] = vertices[triangles]
    content = bytes(80) + len(facets).to_bytes(4, "little") + facets.tobytes()
    for part in range(copies):
        (job.path / f"part{part}.stl").write_bytes(content)
    return job


def saving(size: int) -> FileJob:
    job = FileJob("OctantTreeWriter", len(cad(size)), "mesh.octant")
    job.inputs = {"Input": cad(size).data}
    return job


def loading(size: int) -> Job:
    job = saving(size)
    next(job.runs("Automatic", checks=False))
    job.filter_name, job.inputs = "OctantTreeReader", {}
    return job


def file_rows() -> Iterator[Row]:
    yield Row("read particles", "csv", table)
    yield Row("read particles", "dump", dump)
    yield Row("read assembly", "cad", assembly)
    yield Row("save octree", "cad", saving)
    yield Row("read octree", "cad", loading)
