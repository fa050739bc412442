"""Clashes and mesh checks."""

from functools import partial
from typing import Any

import numpy as np
from brute_force import Triangles, sample_of
from ray_rows import labelled_phantom
from timing import Job, Rows, Stock, array_of, time_algorithm, to_vtk, without_cpu
from vtkmodules.vtkCommonMath import vtkMatrix4x4
from vtkmodules.vtkFiltersCore import vtkFeatureEdges
from vtkmodules.vtkFiltersModeling import vtkCollisionDetectionFilter
from workloads import SMALL_SIZES, Mesh, Sizes, mesh_of


def check_state(expected: str, output: Any) -> None:
    state = output.GetFieldData().GetAbstractArray("ClashState").GetValue(0)
    np.testing.assert_equal(state, expected)


def stock_clash(meshes: tuple[Mesh, Mesh]) -> Stock:
    """It only lists the cells that cross: no depth, containment or clearance."""
    collision = vtkCollisionDetectionFilter()
    for port, mesh in enumerate(meshes):
        collision.SetInputData(port, to_vtk(*mesh))
        collision.SetMatrix(port, vtkMatrix4x4())
    return time_algorithm(collision, len(meshes[0][1]))


def clash(sizes: Sizes, state: str) -> Job:
    """Two links of a chain, which are clear or have been pulled into each other."""
    first = mesh_of("torus", sizes.triangles // 2)
    shift = {"Clear": 1.0, "Penetrating": 1.5}[state]
    second = first[0][:, [0, 2, 1]] * [1, 1, -1] + [shift, 0, 0], first[1]

    def check(output: Any) -> None:
        check_state(state, output)
        sample, own, other = sample_of(len(first[1])), Triangles(first), Triangles(second)
        from_corners = np.array([other.distance(corner) for corner in own.firsts[sample]])
        clearances = array_of(output, "Clearance")[sample]
        np.testing.assert_array_less(clearances, from_corners + 1e-12)
        np.testing.assert_array_less(from_corners - own.reach[sample], clearances + 1e-12)

    return Job(
        "OctantClash",
        {"Input": to_vtk(*first), "Surface": to_vtk(*second)},
        len(first[1]),
        check,
        ids="Clash",
        stock=partial(stock_clash, (first, second)),
    )


def clash_within_assembly(sizes: Sizes) -> Job:
    parts = labelled_phantom(sizes.triangles)
    inputs = {"Input": parts, "Surface": parts}
    return Job("OctantClash", inputs, parts.GetNumberOfPolys(), partial(check_state, "Contained"))


def stock_mesh_check(mesh: Mesh) -> Stock:
    """It only finds the edges that are open or not manifold."""
    edges = vtkFeatureEdges()
    edges.SetInputData(to_vtk(*mesh))
    edges.FeatureEdgesOff()
    return time_algorithm(edges, len(mesh[1]))


def mesh_check(sizes: Sizes) -> Job:
    """A torus with one triangle missing and one flipped."""
    vertices, whole = mesh_of("torus", sizes.triangles)
    triangles = whole[1:].copy()
    flipped = len(triangles) // 2
    triangles[flipped] = triangles[flipped, ::-1].copy()

    def check(output: Any) -> None:
        np.testing.assert_array_equal(np.flatnonzero(array_of(output, "Flipped")), [flipped])
        counts = [array_of(output, name)[0] for name in ("OpenCount", "DefectCount")]
        np.testing.assert_array_equal(counts, [3, 4])

    return Job(
        "OctantMeshCheck",
        {"Input": to_vtk(vertices, triangles)},
        len(triangles),
        check,
        ids="Defect",
        stock=partial(stock_mesh_check, (vertices, triangles)),
    )


def inspection_rows(sizes: Sizes) -> Rows:
    yield "clash", without_cpu(partial(clash, sizes, "Penetrating"))
    yield "clash clear", without_cpu(partial(clash, sizes, "Clear"))
    yield "clash assembly", without_cpu(partial(clash_within_assembly, sizes))
    yield "clash coarse", partial(clash, sizes.coarse, "Penetrating")
    yield "clash small", partial(clash, SMALL_SIZES, "Penetrating")
    yield "mesh check", partial(mesh_check, sizes)
    yield "mesh check small", partial(mesh_check, SMALL_SIZES)
