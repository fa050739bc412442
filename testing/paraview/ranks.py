"""For the tests named test_ranks_*, which run in step on each rank of `pvbatch --symmetric`.

They also run in plain pvpython, which is the case of one rank.
"""

import pickle

import numpy as np
from harness import Output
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
