"""The start-up script of `scripts/demo --gui`: compare_scan.py, left open in ParaView."""

import os

from compare_scan import compare, show
from paraview import simple

# The result takes the place of the view that ParaView starts with.
simple.Delete(simple.GetActiveView())
show(compare([path for name in ("OCTANT_SCAN", "OCTANT_MESH") if (path := os.environ.get(name))]))
