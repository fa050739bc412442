"""For the tests named test_ranks_*, which run in step on each rank of `pvbatch --symmetric`.

They also run in plain pvpython, which is the case of one rank.
"""

import pickle

import numpy as np
from comparison import arrays_in, assert_joined, assert_same_tables, columns_of
from harness import Output, captured, output_of, source, update
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkUnsignedCharArray
from vtkmodules.vtkParallelCore import vtkMultiProcessController

CONTROLLER = vtkMultiProcessController.GetGlobalController()
RANK, COUNT = CONTROLLER.GetLocalProcessId(), CONTROLLER.GetNumberOfProcesses()


def gather(value):
    """Each rank's value."""
    values = []
    for root in range(COUNT):
        if root == RANK:
            message = numpy_to_vtk(np.frombuffer(pickle.dumps(value), np.uint8), deep=True)
        else:
            message = vtkUnsignedCharArray()
        if COUNT > 1:
            CONTROLLER.Broadcast(message, root)
        values.append(pickle.loads(vtk_to_numpy(message).tobytes()))
    return values


def whole_of(proxy, port=0):
    """The serial answer: a request for one piece is served by this rank alone."""
    algorithm = proxy.GetClientSideObject()
    algorithm.UpdatePiece(0, 1, 0)
    return Output(algorithm.GetOutputDataObject(port))


def bounds_of(size, has_empty_rank=False):
    """Where each rank's share of so many items starts, unevenly, and where the last one's ends."""
    weights = np.arange(COUNT) + (0 if has_empty_rank and COUNT > 1 else 2)
    return np.r_[0, np.cumsum(weights) * size // weights.sum()]


def own_slice(size, has_empty_rank=False):
    return slice(*bounds_of(size, has_empty_rank)[RANK : RANK + 2])


def leaves_of(data):
    """With their numbers."""
    if not data.IsA("vtkCompositeDataSet"):
        return [(0, data)]
    iterator, leaves = data.NewIterator(), []
    iterator.SkipEmptyNodesOff()
    iterator.InitTraversal()
    while not iterator.IsDoneWithTraversal():
        leaves.append(iterator.GetCurrentDataObject())
        iterator.GoToNextItem()
    return [(number, leaf) for number, leaf in enumerate(leaves) if leaf is not None]


def compare(octant, name, inputs, warning=None, **properties):
    """Asserts the serial answer on all ports. An input is a pair: this rank's piece, and the whole.

    Returns the serial output.
    """
    proxies = [
        getattr(simple, f"Octant{name}")(
            **{key: source(pair[side]) for key, pair in inputs.items()},
            Backend=octant.backend,
            **properties,
        )
        for side in (0, 1)
    ]
    messages = gather(update(proxies[0]))
    ports = range(proxies[0].GetClientSideObject().GetNumberOfOutputPorts())
    outputs = [output_of(proxies[0], port).data for port in ports]
    fields = gather(arrays_in(outputs[0].GetFieldData()))
    pieces = gather([{n: columns_of(leaf) for n, leaf in leaves_of(data)} for data in outputs])
    with captured() as serial_messages:
        serial = [whole_of(proxies[1], port) for port in ports]

    assert [told.errors for told in messages] == [[]] * COUNT
    warnings = [text.split("): ")[-1] for told in messages for text in told.warnings]
    assert warnings == [text.split("): ")[-1] for text in serial_messages.warnings]
    assert len(warnings) == bool(warning), warnings
    assert all(warning in text for text in warnings), warnings
    assert serial[0].field("OctantBackend") == octant.backend
    for own in fields:
        assert_same_tables(own, arrays_in(serial[0].data.GetFieldData()))
    given = [name for _, leaf in leaves_of(inputs["Input"][1]) for _, name in columns_of(leaf)]
    for port in ports:
        for number, leaf in leaves_of(serial[port].data):
            if leaf.GetNumberOfCells() > 0 or port == 0:
                parts = [rank[port][number] for rank in pieces if number in rank[port]]
                assert_joined(parts, columns_of(leaf), given)
    return serial[0]
