"""What compare_scan.xml runs in the GUI's Python shell. The shell swallows exceptions, so each
check that passes says so on the process's own output, where ctest looks for it."""

import functools
import sys
import traceback
from pathlib import Path

from paraview import servermanager, simple
from vtkmodules.util.numpy_support import vtk_to_numpy


def reported(check):
    @functools.wraps(check)
    def run():
        try:
            check()
        except Exception:
            traceback.print_exc(file=sys.__stdout__)
        else:
            print(check.__name__, "passed", file=sys.__stdout__)
        sys.__stdout__.flush()

    return run


@reported
def check_distances():
    result = simple.GetActiveSource()
    arrays = servermanager.Fetch(result).GetPointData()
    assert vtk_to_numpy(arrays.GetArray("Distance")).tolist() == [-0.25, 0.5, 2]
    assert vtk_to_numpy(arrays.GetArray("WithinTolerance")).tolist() == [1, 0, 0]
    display = simple.GetDisplayProperties(result)
    assert display.ColorArrayName[1] == "Distance"
    assert (display.LookupTable.RGBPoints[0], display.LookupTable.RGBPoints[-4]) == (-2, 2)


@reported
def check_icons():
    definitions = servermanager.ProxyManager().SMProxyManager.GetProxyDefinitionManager()
    entry, icons = definitions.NewIterator(), []
    entry.InitTraversal()
    while not entry.IsDoneWithTraversal():
        if entry.GetGroupName() == "filters" and entry.GetProxyName().startswith("Octant"):
            icons.append(entry.GetProxyHints().FindNestedElementByName("ShowInMenu"))
        entry.GoToNextItem()
    entry.UnRegister(None)
    assert icons
    assert all(Path(hint.GetAttribute("icon")).is_file() for hint in icons)


@reported
def check_status():
    assert simple.GetActiveView().GetXMLName() == "SpreadSheetView"
    table = servermanager.Fetch(simple.GetActiveSource())
    assert table.GetValueByName(0, "CPUCacheBytes").ToLongLong() > 0
