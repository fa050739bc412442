"""Checks a generated pump for thin walls and clashes, and saves a picture.

OCTANT_PLUGIN=build/lib/Octant/Octant.so pvpython examples/inspect_assembly.py PICTURE
"""

from typing import Any

import numpy as np
import pump
import runner
import sources
from paraview import simple

STATES = {
    "Clear": (0.72, 0.76, 0.82),
    "Touching": (0.25, 0.62, 0.9),
    "Penetrating": (0.95, 0.2, 0.15),
    "Contained": (1.0, 0.72, 0.1),
}
BACKGROUND = (0.07, 0.08, 0.1)


def make_assembly() -> Any:
    parts = pump.parts()
    vertices, faces = zip(*parts.values(), strict=True)
    starts = np.cumsum([0, *map(len, vertices[:-1])])
    triangles = np.vstack([ids + start for ids, start in zip(faces, starts, strict=True)])
    assembly = sources.from_triangles("Pump", np.vstack(vertices), triangles)
    bodies = np.repeat(np.arange(len(parts)), [len(ids) for ids in faces])
    sources.add_labels(assembly, "Body", bodies, list(parts))
    return assembly


def report(walls: Any, clash: Any) -> None:
    """Runs both filters, and prints what they find."""
    summary = {"Wall thickness": runner.timed_update(walls), "Clash": runner.timed_update(clash)}
    # The clash check passes on the fields of its input.
    fields = runner.output_of(clash).GetFieldData()
    if not fields.HasArray("ClashState"):
        raise ValueError("The assembly was not checked.")

    def value(name: str, row: int = 0) -> Any:
        return fields.GetAbstractArray(name).GetValue(row)

    summary["Backend"] = value("OctantBackend")
    summary["Thinnest wall"] = f"{value('ThicknessMin'):.2f} mm"
    summary[f"Under {pump.THINNEST_ALLOWED:g} mm"] = f"{value('AreaTooThin'):.0f} mm^2"
    for row in range(fields.GetAbstractArray("PairClashState").GetNumberOfValues()):
        pair = f"{value('PairInputName', row)} and {value('PairSurfaceName', row)}"
        summary[pair] = value("PairClashState", row)
    runner.print_summary(summary)


def new_view(title: str, eye: tuple[float, ...]) -> Any:
    return runner.new_view(title, BACKGROUND, (0, 0, 17), eye, half_height=64)


def show_legend(colours: Any, view: Any, title: str) -> Any:
    legend = simple.GetScalarBar(colours, view)
    legend.Title, legend.ComponentTitle, legend.WindowLocation = title, "", "Upper Right Corner"
    legend.ScalarBarLength, legend.Visibility = 0.25, 1
    return legend


def shaded(data: Any) -> Any:
    return runner.shaded(data)


def show_walls(walls: Any) -> Any:
    view = new_view(f"Wall thickness: red is under {pump.THINNEST_ALLOWED:g} mm", (110, -170, 100))
    simple.ColorBy(
        simple.Show(shaded(walls), view, Ambient=0.3, Diffuse=0.8), ("CELLS", "Thickness")
    )
    colours = simple.GetColorTransferFunction("Thickness", AutomaticRescaleRangeMode="Never")
    limit = pump.THINNEST_ALLOWED
    stops = {
        0: (0.55, 0, 0.05),
        limit: STATES["Penetrating"],
        1.001 * limit: (1, 0.8, 0.35),
        3 * limit: STATES["Clear"],
    }
    colours.ColorSpace = "RGB"
    colours.RGBPoints = [number for at, colour in stops.items() for number in (at, *colour)]
    legend = show_legend(colours, view, "mm")
    legend.UseCustomLabels, legend.CustomLabels, legend.AddRangeLabels = 1, [0, 2, 4, 6], 0
    return view


def show_clashes(clash: Any) -> Any:
    view = new_view("Clashes, seen through the parts", (-110, -170, 80))
    surface = shaded(clash)
    for state, opacity in enumerate([0.16, 0.35, 1, 1]):
        cells = simple.Threshold(Input=surface, Scalars=["CELLS", "Clash"])
        cells.LowerThreshold = cells.UpperThreshold = state
        simple.RenameSource(list(STATES)[state], cells)
        simple.ColorBy(simple.Show(cells, view, Opacity=opacity, Ambient=0.3), ("CELLS", "Clash"))
    colours = simple.GetColorTransferFunction("Clash", InterpretValuesAsCategories=1)
    colours.Annotations = [str(part) for entry in enumerate(STATES) for part in entry]
    colours.IndexedColors = [channel for colour in STATES.values() for channel in colour]
    show_legend(colours, view, "").ScalarBarLength = 0.18
    lines = simple.Tube(Input=simple.OutputPort(clash, 1), Radius=0.2, registrationName="Lines")
    simple.Show(lines, view, Ambient=1, Diffuse=0)
    return view


def run() -> Any:
    assembly = make_assembly()
    walls = simple.OctantWallThickness(
        Input=assembly, MinimumThickness=pump.THINNEST_ALLOWED, registrationName="Walls"
    )
    clash = simple.OctantClash(
        Input=walls, Surface=walls, Tolerance=pump.TOLERANCE, registrationName="Clash"
    )
    report(walls, clash)

    layout = runner.side_by_side("Pump", show_walls(walls), show_clashes(clash))
    simple.SetActiveSource(clash)
    return layout


if __name__ == "__main__":
    runner.main(run, __doc__, size=(1590, 820))
