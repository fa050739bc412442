"""What the examples share. Each has a function `run`, which returns its view or layout."""

import os
import sys
import time
from collections.abc import Callable
from typing import Any

from paraview import simple


def load_plugin() -> None:
    simple.LoadPlugin(os.environ["OCTANT_PLUGIN"], ns=vars(simple))


def output_of(proxy: Any, port: int = 0) -> Any:
    return proxy.GetClientSideObject().GetOutputDataObject(port)


def timed_update(proxy: Any) -> str:
    """Runs a filter, and returns the time that it took."""
    start = time.perf_counter()
    proxy.UpdatePipeline()
    return f"{1000 * (time.perf_counter() - start):.0f} ms"


def print_summary(summary: dict[str, str]) -> None:
    print("\n".join(f"{name:<25}{value}" for name, value in summary.items()))


def main(run: Callable[..., Any], usage: str | None, file_counts: tuple[int, ...] = (0,)) -> None:
    """Serves the command line PICTURE [FILE...] by saving the picture of `run(*files)`."""
    if len(sys.argv) - 2 not in file_counts:
        sys.exit(usage)
    picture, *files = sys.argv[1:]
    load_plugin()
    try:
        scene = run(*files)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    simple.SaveScreenshot(picture, scene)
    print_summary({"Picture": picture})
