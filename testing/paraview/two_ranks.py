"""Under `mpiexec -n 2 pvbatch --symmetric`, each rank refuses every filter with one error."""

from harness import Octant
from paraview import simple

octant = Octant("CPU")
sphere = simple.Sphere()
for name, surface in [("SurfaceDistance", sphere), ("Neighbors", None), ("Octree", None)]:
    assert "2 MPI ranks" in octant.error(octant.make(name, sphere, surface))
