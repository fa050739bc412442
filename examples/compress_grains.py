"""Follows the contacts of a generated dump as its grains are compressed, and saves a picture.

OCTANT_PLUGIN=build/lib/Octant/Octant.so pvpython examples/compress_grains.py PICTURE
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import runner
import sand
from paraview import simple

BACKGROUND = (0.07, 0.08, 0.1)
# It lasts as long as ParaView does, which reads each step when it is shown.
FOLDER = TemporaryDirectory()


def report(contacts: Any, times: list[float]) -> None:
    """Runs the filter on every step, and prints what it finds."""
    summary = {}
    for time in times:
        contacts.UpdatePipeline(time)
        fields = runner.output_of(contacts).GetFieldData()
        if not fields.HasArray("ContactCount"):
            raise ValueError("No contacts were sought.")
        summary[f"Step {time:.0f}"] = (
            f"{fields.GetArray('ContactCount').GetValue(0):5} contacts, "
            f"mean coordination {fields.GetArray('MeanCoordination').GetValue(0):.2f}"
        )
    summary["Backend"] = fields.GetAbstractArray("OctantBackend").GetValue(0)
    runner.print_summary(summary)


def new_view(title: str) -> Any:
    focus = (sand.WIDTH / 2, sand.DEPTH / 2, 16)
    return runner.new_view(title, BACKGROUND, focus, (25, -120, 20), half_height=27)


def colour(display: Any, view: Any, array: tuple[str, str], preset: str, most: float) -> None:
    simple.ColorBy(display, array)
    colours = simple.GetColorTransferFunction(array[1], AutomaticRescaleRangeMode="Never")
    runner.apply_preset(colours, preset)
    colours.RescaleTransferFunction(0, most)
    legend = simple.GetScalarBar(colours, view)
    legend.Title, legend.ComponentTitle = array[1], ""
    legend.Orientation, legend.WindowLocation = "Horizontal", "Lower Center"
    legend.Visibility = 1
    runner.format_range(legend, "g")


def show_grains(contacts: Any) -> Any:
    view = new_view("Grains")
    display = simple.Show(contacts, view, Representation="Point Gaussian")
    display.SetScaleArray, display.ScaleByArray = ["POINTS", "Radius"], 1
    display.UseScaleFunction, display.GaussianRadius = 0, 1
    colour(display, view, ("POINTS", "Coordination"), "Viridis", 10)
    return view


def show_network(contacts: Any) -> Any:
    view = new_view("Contact network")
    network = simple.OutputPort(contacts, 1)
    display = simple.Show(network, view, LineWidth=2.5, Ambient=1, Diffuse=0)
    colour(display, view, ("CELLS", "Overlap"), "Inferno", 0.06)
    return view


def show_history(contacts: Any) -> Any:
    history = simple.PlotDataOverTime(Input=contacts, registrationName="History")
    view = simple.CreateView("XYChartView", ShowLegend=0)
    view.BottomAxisTitle, view.LeftAxisTitle = "Step", "Mean coordination"
    display = simple.Show(history, view)
    names = display.GetProperty("SeriesVisibility").GetAvailable()
    display.SeriesVisibility = [name for name in names if name.startswith("avg(Coordination)")]
    display.UseIndexForXAxis, display.XArrayName = 0, "Time"
    return view


def run() -> Any:
    dump = Path(FOLDER.name, "sand.dump")
    sand.write_dump(dump)
    grains = simple.OctantParticleReader(FileName=str(dump), registrationName=dump.name)
    contacts = simple.OctantContacts(Input=grains, registrationName="Contacts")
    times = list(grains.TimestepValues)
    report(contacts, times)

    layout = simple.CreateLayout("Sand")
    top = layout.SplitVertical(0, 0.74)
    left = layout.SplitHorizontal(top, 0.5)
    layout.AssignView(left, show_grains(contacts))
    layout.AssignView(left + 1, show_network(contacts))
    layout.AssignView(top + 1, show_history(contacts))
    scene = simple.GetAnimationScene()
    scene.UpdateAnimationUsingDataTimeSteps()
    scene.AnimationTime = times[-1]
    simple.SetActiveSource(contacts)
    return layout


if __name__ == "__main__":
    runner.main(run, __doc__, size=(1500, 1000))
