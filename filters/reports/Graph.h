#pragma once

#include <vtkPolyData.h>

#include "output/Arrays.h"
#include "points/neighbors.h"

namespace vtkOctant {

/// The host memory that a line of AddLines takes, with the sorting of its pair on `device`.
std::size_t LineBytes(const octant::Device& device);

struct LineEnds {
  /// Two point ids for each line.
  vtkIdType* Ids = nullptr;
  /// The lines are undefined until it has been given all their pairs.
  octant::Sink<octant::NeighborPair> Sink;
};

/// Gives `graph` so many lines, on the points of all the blocks of `annotated`. A single data set
/// lends its point arrays; the points of a composite get Block and PointId. Add the lines and their
/// arrays as soon as their number is known: the pages are then mapped while the pairs are sought.
LineEnds AddLines(const Blocks& annotated, std::size_t count, vtkPolyData* graph);

class LineArrays : public AttributeArrays {
public:
  explicit LineArrays(vtkPolyData* lines) : AttributeArrays(lines, vtkDataObject::CELL) {}
};

/// The share of a graph's progress at which its pairs are found, and have yet to be measured.
constexpr double PairsFound = 0.7;

/// The remedy for a graph that does not fit.
constexpr const char* SmallerGraph = "Lower Count or Radius, or turn WriteGraph off.";

/// The pairs of a graph in which all neighbours are mutual; no graph has fewer. It is given by the
/// number that each point seeks, or by those that they have found, with -1 for no answer.
std::size_t FewestPairs(std::size_t pointCount, std::size_t nearestCount);
std::size_t FewestPairs(const Column<int>& counts);

/// The host memory that it takes to find and write a graph of so many pairs.
double GraphBytes(const octant::PointTree& tree, const octant::NeighborSearch& search,
                  std::size_t pairCount);

/// Writes the lines between neighbours, with the cell arrays Length and Wrapped. Throws if they
/// would not fit in memory.
void WriteGraph(const Blocks& annotated, const octant::PointTree& tree,
                const octant::NeighborSearch& search, const octant::Progress& progress,
                vtkPolyData* graph);

} // namespace vtkOctant
