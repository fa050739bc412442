"""Contacts and clusters, on even and on clumped points."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
from brute_force import distances_from, sample_of
from timing import Job, Rows, Stock, array_of, seconds_of, time_algorithm, to_vtk, with_vectors
from vtkmodules.vtkCommonDataModel import vtkStaticPointLocator
from vtkmodules.vtkFiltersPoints import vtkEuclideanClusterExtraction, vtkRadiusOutlierRemoval
from workloads import CLUMPS, SMALL, STOCK_POINTS, Array, Sizes, clustered_cloud, uniform_cloud

CONTACTS_PER_SPHERE = 6
# Past this, a cluster is checked only in part.
FLOOD_LIMIT = 30


def uniform(count: int) -> tuple[Array, float]:
    """Points, and the number in a unit of volume around a typical one."""
    return uniform_cloud(count), count


def clustered(count: int) -> tuple[Array, float]:
    return clustered_cloud(count), count / len(CLUMPS) * float(
        np.mean((4 * np.pi * CLUMPS**2) ** -1.5)
    )


Cloud = Callable[[int], tuple[Array, float]]


def check_contacts(points: Array, radii: Array, output: Any) -> None:
    for sphere in [*sample_of(len(points)), len(points) - 1]:
        overlaps = np.delete(radii + radii[sphere] - distances_from(points[sphere], points), sphere)
        found = [array_of(output, name)[sphere] for name in ("Coordination", "MaxOverlap")]
        np.testing.assert_allclose(found, [(overlaps >= 0).sum(), overlaps.max(initial=0)], 1e-9)


def check_clusters(points: Array, link: float, output: Any) -> None:
    ids, sizes = array_of(output, "ClusterId"), array_of(output, "ClusterSize")
    np.testing.assert_array_equal(sizes, np.bincount(ids)[ids])
    for seed in sample_of(len(points)):
        near = np.flatnonzero(distances_from(points[seed], points) <= FLOOD_LIMIT * link)
        members = [int(seed)]
        for done in range(FLOOD_LIMIT):
            if done == len(members):
                np.testing.assert_equal(sizes[seed], len(members))
                break
            friends = near[distances_from(points[members[done]], points[near]) <= link]
            members += np.setdiff1d(friends, members).tolist()
        np.testing.assert_array_equal(ids[members], ids[seed])


def stock_contacts(points: Array, radii: Array) -> Stock:
    """A locator's query around each point, out to the reach of the largest sphere. Nothing sorts
    the candidates into contacts, in stock's favour."""
    queries = vtkRadiusOutlierRemoval()
    queries.SetLocator(vtkStaticPointLocator())
    queries.SetRadius(2 * radii.max())
    queries.SetNumberOfNeighbors(0)
    queries.SetInputData(to_vtk(points))
    return Stock(queries.GetLocator().GetClassName(), len(points), seconds_of(queries.Update))


def stock_clusters(points: Array, link: float) -> Stock:
    extraction = vtkEuclideanClusterExtraction()
    extraction.SetExtractionModeToAllClusters()
    extraction.ColorClustersOn()
    extraction.SetRadius(link)
    extraction.SetInputData(to_vtk(points))
    return time_algorithm(extraction, len(points))


def contacts(
    cloud: Cloud, count: int, spread: float = 0, boulder: float = 0, network: bool = False
) -> Job:
    """The radii vary by `spread` of their mean either way, and the last is `boulder` if not 0."""
    points, density = cloud(count)
    radius = np.cbrt(CONTACTS_PER_SPHERE / density * 3 / (4 * np.pi)) / 2
    radii = radius * np.random.default_rng(7).uniform(1 - spread, 1 + spread, count)
    radii[-1] = boulder or radii[-1]
    has_stock = count <= STOCK_POINTS and not boulder and not network
    return Job(
        "OctantContacts",
        {"Input": with_vectors(to_vtk(points), "Radius", radii)},
        count,
        partial(check_contacts, points, radii),
        {"Radius": 0 if spread else radius, "WriteNetwork": network},
        ids="Coordination",
        stock=partial(stock_contacts, points, radii) if has_stock else None,
    )


def clusters(cloud: Cloud, count: int, spacings: float = 0.8) -> Job:
    """Links of 0.8 typical spacings make many small clusters, and those of 1.5 a few large ones."""
    points, density = cloud(count)
    link = spacings / np.cbrt(density)
    return Job(
        "OctantClusters",
        {"Input": to_vtk(points)},
        count,
        partial(check_clusters, points, link),
        {"Radius": link},
        ids="ClusterId",
        stock=partial(stock_clusters, points, link) if count <= STOCK_POINTS else None,
    )


def clouds_of(sizes: Sizes) -> dict[str, tuple[Cloud, int]]:
    return {
        f"{cloud.__name__}{suffix}": (cache(cloud), sizes.points // divisor)
        for suffix, divisor in (("", 1), (" /10", 10))
        for cloud in (uniform, clustered)
    }


def contact_rows(sizes: Sizes) -> Rows:
    def with_boulder(make: Callable[..., Job], clean: str) -> Job:
        return replace(make(boulder=0.25), clean=clean)

    for name, (cloud, count) in clouds_of(sizes).items():
        unequal = partial(contacts, cloud, count, 0.5)
        yield f"contacts {name} mono", partial(contacts, cloud, count)
        yield f"contacts {name} poly", unequal
        yield f"contacts {name} boulder", partial(with_boulder, unequal, f"contacts {name} poly")
        yield f"contacts {name} lines", partial(unequal, network=True)
    yield "contacts small", partial(contacts, uniform, SMALL, 0.5)


def cluster_rows(sizes: Sizes) -> Rows:
    for name, (cloud, count) in clouds_of(sizes).items():
        yield f"clusters {name}", partial(clusters, cloud, count)
        yield f"clusters {name} wide", partial(clusters, cloud, count, 1.5)
    yield "clusters small", partial(clusters, uniform, SMALL)
