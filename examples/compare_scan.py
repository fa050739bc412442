"""Colours a scan by its signed distance from a mesh, and saves a picture.

    OCTANT_PLUGIN=build/lib/Octant/Octant.so pvpython examples/compare_scan.py PICTURE [SCAN MESH]

Without files it compares a generated scan of a gear with the gear's CAD model.
"""

from pathlib import Path
from typing import Any

import gear
import numpy as np
import runner
import sources
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

STATISTICS = (
    "DistanceMin",
    "DistanceMax",
    "DistanceMean",
    "DistanceRMS",
    "DistanceMaxAbs",
    "Tolerance",
    "FractionWithinTolerance",
)


def open_inputs(files: list[str]) -> tuple[Any, Any]:
    if files:
        return sources.open_scan(Path(files[0])), sources.open_data(Path(files[1]))
    vertices, triangles = gear.model()
    scan = gear.scan(vertices[triangles], count=2_000_000)
    return sources.from_points("Scan", scan), sources.from_triangles("Gear", vertices, triangles)


def compare(files: list[str]) -> Any:
    """Runs Octant Surface Distance, prints its summary, and returns the filter."""
    scan, mesh = open_inputs(files)
    deviation = simple.OctantSurfaceDistance(Input=scan, Surface=mesh, registrationName="Deviation")
    duration = runner.timed_update(deviation)

    fields = runner.output_of(deviation).GetFieldData()
    if not fields.HasArray("DistanceMin"):
        raise ValueError("Nothing was measured.")
    summary = {
        "Scan": f"{scan.GetDataInformation().GetNumberOfPoints():,} points",
        "Mesh": f"{mesh.GetDataInformation().GetNumberOfCells():,} cells",
        "Backend": fields.GetAbstractArray("OctantBackend").GetValue(0),
        "Time": duration,
        **{name: f"{fields.GetArray(name).GetValue(0):.6g}" for name in STATISTICS},
    }
    runner.print_summary(summary)
    return deviation


def colour_limit(deviation: Any) -> float:
    """The distance at which the colours saturate, so that a few strays cannot wash them out."""
    output = runner.output_of(deviation)
    if output.IsA("vtkCompositeDataSet"):
        return float(output.GetFieldData().GetArray("DistanceMaxAbs").GetValue(0))
    distances = vtk_to_numpy(output.GetPointData().GetArray("Distance"))
    return float(np.nanpercentile(np.abs(distances), 99.5))


def show(deviation: Any) -> Any:
    """Shows the result in blue inside the mesh and red outside, and returns the view."""
    # Eye-dome lighting shows the shape of a cloud that has no normals.
    view = simple.CreateView("RenderViewWithEDL", ViewSize=[1400, 1000])
    simple.AssignViewToLayout(view)
    display = simple.Show(deviation, view, Ambient=1, Diffuse=0)
    if deviation.GetDataInformation().GetNumberOfCells() == 0:
        # Only this representation draws points that are in no cell.
        display.SetRepresentationType("Point Gaussian")
        display.GaussianRadius = 0
        display.PointSize = 3
    simple.ColorBy(display, ("POINTS", "Distance"))
    limit = colour_limit(deviation)
    simple.GetColorTransferFunction("Distance").RescaleTransferFunction(-limit, limit)
    display.SetScalarBarVisibility(view, True)

    view.CameraFocalPoint, view.CameraPosition, view.CameraViewUp = [0, 0, 0], [1, -3, 3], [0, 0, 1]
    simple.Render(view)
    view.ResetCamera(True)
    simple.SetActiveSource(deviation)
    return view


def run(*files: str) -> Any:
    return show(compare(list(files)))


if __name__ == "__main__":
    runner.main(run, __doc__, file_counts=(0, 2))
