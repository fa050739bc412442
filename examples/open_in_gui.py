"""The start-up script of `scripts/demo --gui`: an example, left open in ParaView."""

import importlib
import os

import runner
from paraview import simple

runner.load_plugin()
# The result takes the place of the view that ParaView starts with.
simple.Delete(simple.GetActiveView())
files = [path for name in ("OCTANT_SCAN", "OCTANT_MESH") if (path := os.environ.get(name))]
importlib.import_module(os.environ["OCTANT_EXAMPLE"]).run(*files)
