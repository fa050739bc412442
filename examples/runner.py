"""What the examples share. Each has a function `run`, which returns its view or layout."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

from paraview import servermanager, simple


def load_plugin() -> None:
    simple.LoadPlugin(os.environ["OCTANT_PLUGIN"], ns=vars(simple))


def output_of(proxy: Any, port: int = 0) -> Any:
    return proxy.GetClientSideObject().GetOutputDataObject(port)


def timed_update(proxy: Any) -> str:
    """Runs a filter, and returns the time that it took."""
    start = time.perf_counter()
    proxy.UpdatePipeline()
    return f"{1000 * (time.perf_counter() - start):.0f} ms"


def shaded(mesh: Any, **properties: Any) -> Any:
    """The mesh with normals, from a filter that ParaView 5.13 renamed."""
    normals = getattr(simple, "SurfaceNormals", None) or simple.GenerateSurfaceNormals
    return normals(Input=mesh, registrationName="Shaded", **properties)


def apply_preset(colours: Any, name: str) -> None:
    """One of matplotlib's colour maps, whose names said so before ParaView 6."""
    presets = servermanager.vtkSMTransferFunctionPresets.GetInstance()
    colours.ApplyPreset(name if presets.HasPreset(name) else f"{name} (matplotlib)", True)


def format_range(legend: Any, specifier: str) -> None:
    """ParaView 6.1 went from printf's formats to braces."""
    has_braces = "{" in legend.RangeLabelFormat
    legend.RangeLabelFormat = f"{{:{specifier}}}" if has_braces else f"%{specifier}"


def side_by_side(name: str, left: Any, right: Any) -> Any:
    """A layout of two views."""
    layout = simple.CreateLayout(name)
    cell = layout.SplitHorizontal(0, 0.5)
    layout.AssignView(cell, left)
    layout.AssignView(cell + 1, right)
    return layout


def print_summary(summary: dict[str, str]) -> None:
    print("\n".join(f"{name:<25}{value}" for name, value in summary.items()))


def new_view(
    title: str,
    background: Sequence[float],
    focus: Sequence[float],
    eye: Sequence[float],
    half_height: float,
) -> Any:
    """A parallel view with z up. `eye` is relative to `focus`."""
    view = simple.CreateView("RenderView", OrientationAxesVisibility=0, CameraParallelProjection=1)
    view.UseColorPaletteForBackground, view.Background = 0, background
    # The first rendering resets the camera.
    simple.Render(view)
    view.CameraFocalPoint = focus
    view.CameraPosition = [at + step for at, step in zip(focus, eye, strict=True)]
    view.CameraViewUp, view.CameraParallelScale = [0, 0, 1], half_height
    caption = simple.Text(Text=title, registrationName=title)
    simple.Show(caption, view, WindowLocation="Upper Center", FontSize=20)
    return view


def main(
    run: Callable[..., Any],
    usage: str | None,
    file_counts: tuple[int, ...] = (0,),
    size: tuple[int, int] | None = None,
) -> None:
    """Serves the command line PICTURE [FILE...] by saving the picture of `run(*files)`.

    A layout gets its `size` only here, since in the GUI that would stretch the views.
    """
    if len(sys.argv) - 2 not in file_counts:
        sys.exit(usage)
    picture, *files = sys.argv[1:]
    load_plugin()
    try:
        scene = run(*files)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    if size:
        scene.SetSize(*size)
    simple.SaveScreenshot(picture, scene)
    print_summary({"Picture": picture})
