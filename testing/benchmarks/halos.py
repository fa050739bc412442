"""Measures what a rank borrows and holds under MPI, on a cube of points that is cut into slabs.

    OCTANT_PLUGIN=build/lib/Octant/Octant.so mpiexec -n 4 pvbatch --symmetric \
        testing/benchmarks/halos.py [--points N] [--filter NAME] [--backend NAME]

Each figure is the largest of any rank. "host MB" is how far the process's peak memory rose over
what it had before its points were made, so one run measures one filter.
"""

import argparse
import os
import resource
import time
from pathlib import Path

import numpy as np
from paraview import simple
from timing import to_vtk
from vtkmodules.vtkParallelCore import vtkCommunicator, vtkMultiProcessController


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, default=4_000_000)
    parser.add_argument("--filter", default="Neighbors")
    parser.add_argument("--backend", default="CPU")
    options = parser.parse_args()
    simple.LoadPlugin(str(Path(os.environ["OCTANT_PLUGIN"]).resolve()), ns=vars(simple))
    controller = vtkMultiProcessController.GetGlobalController()
    rank, count = controller.GetLocalProcessId(), controller.GetNumberOfProcesses()

    before = peak_megabytes()
    points = np.random.default_rng(rank).random((options.points // count, 3))
    points[:, 0] = (points[:, 0] + rank) / count
    producer = simple.TrivialProducer()
    producer.GetClientSideObject().SetOutput(to_vtk(points))
    proxy = getattr(simple, f"Octant{options.filter}")(Input=producer, Backend=options.backend)
    controller.Barrier()
    start = time.perf_counter()
    proxy.UpdatePipeline()
    seconds = time.perf_counter() - start
    proxy.UpdatePropertyInformation()

    borrowed = proxy.GetPropertyValue("BorrowedPoints")
    own = [borrowed, peak_megabytes() - before, proxy.GetPropertyValue("PeakBytes") / 1e6, seconds]
    most = np.array(own, float)
    if count > 1:
        controller.AllReduce(np.array(own, float), most, len(own), vtkCommunicator.MAX_OP)
    if rank == 0:
        print(
            f"{options.filter} on {count} ranks: {len(points):,} own, {most[0]:,.0f} borrowed, "
            f"{most[1]:.0f} host MB, {most[2]:.0f} device MB, {most[3]:.2f} s"
        )


if __name__ == "__main__":
    main()
