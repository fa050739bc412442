"""Runs Octant's filters on VTK data as a user's script does, through ParaView's proxies."""

import os
import re
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow

simple.LoadPlugin(str(Path(os.environ["OCTANT_PLUGIN"]).resolve()), ns=vars(simple))


class Output:
    """A filter's output, with its point and cell arrays as numpy arrays."""

    def __init__(self, data):
        self.data = data

    def __getitem__(self, name):
        array = self.data.GetPointData().GetArray(name) or self.data.GetCellData().GetArray(name)
        assert array is not None, f"no array {name}"
        return vtk_to_numpy(array).copy()

    def __contains__(self, name):
        return bool(self.data.GetPointData().HasArray(name))

    def field(self, name):
        array = self.data.GetFieldData().GetAbstractArray(name)
        values = [array.GetValue(index) for index in range(array.GetNumberOfValues())]
        return values[0] if len(values) == 1 else values

    def leaves(self):
        iterator = self.data.NewIterator()
        iterator.InitTraversal()
        while not iterator.IsDoneWithTraversal():
            yield Output(iterator.GetCurrentDataObject())
            iterator.GoToNextItem()


@dataclass
class Messages:
    errors: list
    warnings: list


def source(data):
    """The proxy of a VTK data object. A proxy stands for itself."""
    if hasattr(data, "SMProxy"):
        return data
    producer = simple.TrivialProducer()
    producer.GetClientSideObject().SetOutput(data)
    return producer


def delete_all(but=()):
    """Consumers go before their inputs. Trees go with the last filter or data that has them."""
    for proxy in sorted(simple.GetSources().values(), key=lambda p: -p.GetGlobalID()):
        if proxy not in but:
            simple.Delete(proxy)


def output_of(proxy, port=0):
    return Output(proxy.GetClientSideObject().GetOutputDataObject(port))


@contextmanager
def captured():
    """Gives Messages, which at the end hold all that VTK has reported."""
    usual, window = vtkOutputWindow.GetInstance(), vtkStringOutputWindow()
    messages = Messages([], [])
    vtkOutputWindow.SetInstance(window)
    try:
        yield messages
    finally:
        vtkOutputWindow.SetInstance(usual)
    for kind, text in re.findall(r"(ERROR|Warning): In .*\n(.*)", window.GetOutput()):
        (messages.errors if kind == "ERROR" else messages.warnings).append(text)


def update(proxy, time=None):
    """Updates a filter, and returns all that VTK reported meanwhile."""
    with captured() as messages:
        proxy.UpdatePipeline(time)
    return messages


class Octant:
    """Makes and runs filters on one backend."""

    def __init__(self, backend):
        self.backend = backend

    def make(self, name, data, surface=None, **properties):
        inputs = {"Input": source(data)}
        if surface is not None:
            inputs["Surface"] = source(surface)
        return getattr(simple, f"Octant{name}")(**inputs, Backend=self.backend, **properties)

    def apply(self, proxy, warning=None, time=None):
        """Expects no error, and no warning but one that holds the text `warning`."""
        messages = update(proxy, time)
        assert messages.errors == []
        assert len(messages.warnings) == bool(warning), messages.warnings
        assert all(warning in text for text in messages.warnings), messages.warnings
        output = output_of(proxy)
        assert output.field("OctantBackend") == self.backend
        return output

    def error(self, proxy):
        """Expects one error and an empty output, and returns the error."""
        messages = update(proxy)
        assert len(messages.errors) == 1, messages.errors
        assert output_of(proxy).data.GetNumberOfPoints() == 0
        return messages.errors[0]

    def run(self, name, data, surface=None, warning=None, **properties):
        return self.apply(self.make(name, data, surface, **properties), warning)

    def distance(self, points, surface, warning=None, **properties):
        return self.run("SurfaceDistance", points, surface, warning, **properties)

    def neighbors(self, points, warning=None, **properties):
        return self.run("Neighbors", points, None, warning, **properties)

    def octree(self, data, warning=None, **properties):
        return self.run("Octree", data, None, warning, **properties)
