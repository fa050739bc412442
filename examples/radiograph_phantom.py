"""Classifies a slice through a phantom of a head, radiographs it, and saves a picture.

OCTANT_PLUGIN=build/lib/Octant/Octant.so pvpython examples/radiograph_phantom.py PICTURE
"""

from typing import Any

import head
import numpy as np
import runner
import sources
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

MATERIALS = list(head.COEFFICIENTS)
COLOURS = {
    "Soft tissue": (0.85, 0.56, 0.48),
    "Bone": (0.95, 0.91, 0.78),
    "Brain": (0.62, 0.47, 0.68),
    "Fluid": (0.35, 0.68, 0.88),
    "Air": (0.2, 0.25, 0.32),
    "Tooth": (1.0, 1.0, 1.0),
    "Titanium": (1.0, 0.72, 0.1),
}
BACKGROUND = (0.0, 0.0, 0.0)


def make_phantom() -> Any:
    """One mesh, with the arrays that Octant Assembly Reader would give it."""
    names, materials, shells_by_body = zip(*head.bodies(), strict=True)
    shells = [shell for shells in shells_by_body for shell in shells]
    faces = head.ball_triangles()
    triangles = np.vstack([faces + index * len(shell) for index, shell in enumerate(shells)])
    phantom = sources.from_triangles("Phantom", np.vstack(shells), triangles)

    sizes = [len(faces) * len(shells) for shells in shells_by_body]
    sources.add_labels(phantom, "Body", np.repeat(np.arange(len(names)), sizes), list(names))
    ids = [MATERIALS.index(material) for material in materials]
    sources.add_labels(phantom, "Material", np.repeat(ids, sizes), MATERIALS)
    return phantom


def classify(phantom: Any) -> Any:
    grid = simple.Plane(Origin=[-11, 0.2, -16], Point1=[12, 0.2, -16], Point2=[-11, 0.2, 12])
    grid.XResolution, grid.YResolution = 575, 700
    grid.UpdatePipeline()
    return simple.OctantClassifyPoints(Input=grid, Surface=phantom, registrationName="Slice")


def radiograph(phantom: Any) -> Any:
    rows = [
        (material, band, coefficient)
        for material, coefficients in enumerate(head.COEFFICIENTS.values())
        for band, coefficient in enumerate(coefficients)
    ]
    return simple.OctantRadiograph(
        Input=phantom,
        Beam="Cone",
        Direction=[0, 1, 0],
        Pixels=[600, 720],
        Attenuation=[number for row in rows for number in row],
        BandWeights=list(head.BAND_WEIGHTS),
        registrationName="Radiograph",
    )


def report(section: Any, image: Any) -> None:
    """Runs both filters, and prints what the bodies absorb."""
    summary = {"Classification": runner.timed_update(section)}
    summary["Radiograph"] = runner.timed_update(image)
    fields = runner.output_of(image).GetFieldData()
    if not fields.HasArray("AbsorbedEnergy"):
        raise ValueError("No radiograph was made.")
    summary["Backend"] = fields.GetAbstractArray("OctantBackend").GetValue(0)
    summary["Coefficients"] = "made up, and illustrative only"
    names = fields.GetAbstractArray("BodyNames")
    for row, share in enumerate(vtk_to_numpy(fields.GetArray("AbsorbedEnergy"))):
        summary[names.GetValue(row)] = f"absorbs {share:6.2%} of the beam"
    runner.print_summary(summary)


def new_view(
    layout: Any, cell: int, title: str, half_height: float, eye: tuple[float, ...] = (0, -200, 0)
) -> Any:
    view = runner.new_view(title, BACKGROUND, (0.5, 3, -2.5), eye, half_height)
    # In the GUI, placing a view that already shows an image is an error.
    layout.AssignView(cell, view)
    return view


def colour_by_material(display: Any, association: str) -> Any:
    simple.ColorBy(display, (association, "Material"))
    colours = simple.GetColorTransferFunction("Material", InterpretValuesAsCategories=1)
    colours.Annotations = [str(part) for entry in enumerate(MATERIALS) for part in entry]
    colours.IndexedColors = [channel for name in MATERIALS for channel in COLOURS[name]]
    colours.NanColor = BACKGROUND
    return colours


def show_as_film(image: Any, view: Any) -> Any:
    """Returns the colour map."""
    display = simple.Show(image, view)
    simple.ColorBy(display, ("POINTS", "Transmission"))
    colours = simple.GetColorTransferFunction("Transmission", AutomaticRescaleRangeMode="Never")
    colours.RGBPoints, colours.UseLogScale = [0.04, 1, 1, 1, 1, 0, 0, 0], 1
    return colours


def show_stage(phantom: Any, image: Any, view: Any) -> None:
    show_as_film(image, view)
    smooth = runner.shaded(phantom, Splitting=0)
    for names, opacity in [(["Soft tissue"], 0.2), (["Bone"], 0.55), (["Brain", "Titanium"], 1)]:
        parts = simple.Threshold(Input=smooth, Scalars=["CELLS", "Material"])
        parts.LowerThreshold, parts.UpperThreshold = (MATERIALS.index(names[i]) for i in (0, -1))
        colour_by_material(simple.Show(parts, view, Opacity=opacity), "CELLS")

    detector = runner.output_of(image)
    source = detector.GetFieldData().GetArray("SourcePosition").GetTuple(0)
    columns, rows, _ = detector.GetDimensions()
    ids = (0, columns - 1, columns * rows - 1, columns * (rows - 1))
    a, b, c, d = (detector.GetPoint(corner) for corner in ids)
    outline = [*source, *a, *b, *source, *c, *d, *a, *b, *c, *d, *source]
    beam = simple.PolyLineSource(Points=outline, registrationName="Beam")
    simple.Show(beam, view, DiffuseColor=[0.45, 0.6, 0.75], LineWidth=1.5)


def show_section(section: Any, view: Any) -> None:
    display = simple.Show(section, view, Ambient=1, Diffuse=0)
    # Points, because a surface would blend the ids of neighbours into those of other materials.
    display.SetRepresentationType("Points")
    legend = simple.GetScalarBar(colour_by_material(display, "POINTS"), view)
    legend.Title = legend.ComponentTitle = ""
    legend.WindowLocation, legend.LabelFontSize = "Lower Right Corner", 15
    legend.ScalarBarLength, legend.Visibility = 0.24, 1


def show_radiograph(image: Any, view: Any) -> None:
    legend = simple.GetScalarBar(show_as_film(image, view), view)
    legend.Title, legend.ComponentTitle, legend.WindowLocation = "Transmission", "", "Lower Center"
    legend.Orientation, legend.ScalarBarLength, legend.Visibility = "Horizontal", 0.6, 1
    legend.UseCustomLabels, legend.AddRangeLabels = 1, 0
    legend.CustomLabels = [0.05, 0.1, 0.2, 0.5, 1]


def run() -> Any:
    phantom = make_phantom()
    section, image = classify(phantom), radiograph(phantom)
    report(section, image)

    layout = simple.CreateLayout("Phantom")
    left = layout.SplitHorizontal(0, 0.38)
    middle = layout.SplitHorizontal(left + 1, 0.5)
    stage = new_view(layout, left, "Nested bodies in a cone beam", 25, eye=(170, -130, 45))
    show_stage(phantom, image, stage)
    show_section(section, new_view(layout, middle, "Classified slice", 17.5))
    film = new_view(layout, middle + 1, "Radiograph, with illustrative coefficients", 21)
    show_radiograph(image, film)
    simple.SetActiveSource(image)
    return layout


if __name__ == "__main__":
    runner.main(run, __doc__, size=(1590, 720))
