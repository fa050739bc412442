#pragma once

#include <vtkPolyData.h>

#include "output/Arrays.h"
#include "points/neighbors.h"

namespace vtkOctant {

/// The remedy for a graph that does not fit.
constexpr const char* SmallerGraph = "Lower Count or Radius, or turn WriteGraph off.";

/// The pairs of a graph in which all neighbours are mutual; no graph has fewer. It is given by the
/// number that each point seeks, or by those that they have found, with -1 for no answer.
std::size_t FewestPairs(std::size_t pointCount, std::size_t nearestCount);
std::size_t FewestPairs(const Column<int>& counts);

/// The host memory that it takes to find and write a graph of so many pairs.
double GraphBytes(const octant::PointTree& tree, const octant::NeighborSearch& search,
                  std::size_t pairCount);

/// Writes one line per pair of neighbours, on the points of all the blocks of `annotated`, with
/// the cell arrays Length and Wrapped. A single data set lends its point arrays; the points of a
/// composite get Block and PointId. Throws if the lines would not fit in memory.
void WriteGraph(const Blocks& annotated, const octant::PointTree& tree,
                const octant::NeighborSearch& search, const octant::Progress& progress,
                vtkPolyData* graph);

} // namespace vtkOctant
