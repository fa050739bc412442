"""Takes a scan from its text file to a map of its deviation from a CAD part, and saves a picture.

    OCTANT_PLUGIN=build/lib/Octant/Octant.so pvpython examples/survey_scan.py PICTURE

The scan is generated: a faulty casting of a gear in the scanner's own frame, with dust in the air.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gear
import numpy as np
import runner
import sources
from paraview import simple

SURFACE_POINTS, DUST_POINTS = 400_000, 2_000
SPACING, COLOUR_LIMIT = 0.25, 0.4
# The scanner's frame: degrees about x, and a shift in mm.
TILT, SHIFT = 25, (45, 35, 40)
# It lasts as long as ParaView does, which may read the file again.
FOLDER = TemporaryDirectory()


def write_scan(path: Path, triangles: gear.Floats) -> None:
    dust = np.random.default_rng(2).uniform((-60, -60, -15), (60, 60, 40), (DUST_POINTS, 3))
    points = np.vstack([gear.scan(triangles, SURFACE_POINTS), dust])
    cosine, sine = np.cos(np.radians(TILT)), np.sin(np.radians(TILT))
    points = points @ np.array([[1, 0, 0], [0, cosine, sine], [0, -sine, cosine]]) + SHIFT
    np.savetxt(path, points, "%.4f", header="x y z", comments="")


def field(proxy: Any, name: str) -> float:
    return float(runner.output_of(proxy).GetFieldData().GetArray(name).GetValue(0))


def survey(path: Path, part: Any) -> tuple[Any, Any]:
    """Runs the four steps and prints their summary. Returns the scan as read, and as aligned."""
    scan = simple.OctantParticleReader(FileName=str(path), registrationName=path.name)
    summary = {}

    def apply(name: str, step: Any) -> Any:
        duration = runner.timed_update(step)
        summary[name] = f"{runner.output_of(step).GetNumberOfPoints():,} points in {duration}"
        return step

    apply("Read", scan)
    clean = apply("Outliers", simple.OctantOutliers(Input=scan, Remove=1, registrationName="Clean"))
    thin = apply(
        "Subsample", simple.OctantSubsample(Input=clean, Spacing=SPACING, registrationName="Thin")
    )
    aligned = apply(
        "Align", simple.OctantAlign(Input=thin, Target=part, registrationName="Aligned")
    )
    names = ("Converged", "RMSBefore", "RMSAfter", "FractionWithinTolerance")
    runner.print_summary(summary | {name: f"{field(aligned, name):.4g}" for name in names})
    return scan, aligned


def new_view(title: str, focus: tuple[float, float, float], half_height: float) -> Any:
    return runner.new_view(title, (0.2, 0.22, 0.26), focus, (70, -210, 210), half_height)


def show_start(scan: Any, part: Any) -> Any:
    view = new_view("The scan as read, and the CAD part", (22, 18, 25), 105)
    simple.Show(runner.shaded(part), view)
    height = simple.Elevation(Input=scan, LowPoint=[0, 0, 10], HighPoint=[0, 0, 80])
    display = simple.Show(height, view, PointSize=1)
    simple.ColorBy(display, ("POINTS", "Elevation"))
    simple.GetColorTransferFunction("Elevation").RGBPoints = [0, 0.6, 0.3, 0.1, 1, 1, 0.9, 0.5]
    return view


def show_deviation(aligned: Any) -> Any:
    view = new_view("Cleaned, thinned and aligned", (0, 0, 8), 62)
    # Normals let the light show the shape.
    shaded = simple.OctantNormals(Input=aligned, registrationName="Lit")
    simple.ColorBy(
        simple.Show(shaded, view, PointSize=4, Ambient=0.3, Diffuse=0.75), ("POINTS", "Distance")
    )
    colours = simple.GetColorTransferFunction("Distance", AutomaticRescaleRangeMode="Never")
    colours.RescaleTransferFunction(-COLOUR_LIMIT, COLOUR_LIMIT)
    legend = simple.GetScalarBar(colours, view)
    legend.Title, legend.ComponentTitle, legend.Visibility = "Deviation, mm", "", 1
    legend.ScalarBarLength = 0.2
    runner.format_range(legend, ".1f")
    return view


def run() -> Any:
    vertices, triangles = gear.model()
    part = sources.from_triangles("Gear", vertices, triangles)
    path = Path(FOLDER.name, "scan.xyz")
    write_scan(path, vertices[triangles])
    scan, aligned = survey(path, part)

    layout = runner.side_by_side("Survey", show_start(scan, part), show_deviation(aligned))
    simple.SetActiveSource(aligned)
    return layout


if __name__ == "__main__":
    runner.main(run, __doc__, size=(1590, 820))
