/**
 * @class   vtkOctantNeighbors
 * @brief   the nearest neighbours of each point, or those within a radius
 *
 * A point is not its own neighbour; its duplicates are. The points of all blocks are one set.
 * Ghost points are nobody's neighbour, and a duplicate gets the values of the point it repeats.
 *
 * Point arrays: MeanDistance (the active scalars), NeighborCount, NearestId, NearestDistance,
 * Density, and on request NeighborIds. Ids count within a block, and a composite also gets
 * NearestBlock and NeighborBlocks. No answer is NaN, or -1. Of equally near points the lowest wins.
 *
 * Field data: Radius, if one served all points. Output 1 is the graph of neighbours as lines, on
 * request.
 *
 * Input array 0 names a point array that gives each point a radius of its own.
 */
#ifndef vtkOctantNeighbors_h
#define vtkOctantNeighbors_h

#include "vtkOctantPeriodicFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantNeighbors : public vtkOctantPeriodicFilter {
public:
  static vtkOctantNeighbors* New();
  vtkTypeMacro(vtkOctantNeighbors, vtkOctantPeriodicFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Searches { SEARCH_NEAREST, SEARCH_RADIUS };

  ///@{
  /**
   * Whether neighbours are the Count nearest points, the default, or all within the radius.
   */
  vtkSetMacro(Search, int);
  vtkGetMacro(Search, int);
  ///@}

  ///@{
  /**
   * The number of nearest neighbours, and of components of NeighborIds: 1 to 1024, by default 16.
   */
  vtkSetMacro(Count, int);
  vtkGetMacro(Count, int);
  ///@}

  ///@{
  /**
   * Inclusive, and widened by the rounding of the coordinates, by at most 0.1%. The default, 0,
   * takes a radius that gives a typical point about Count neighbours.
   */
  vtkSetMacro(Radius, double);
  vtkGetMacro(Radius, double);
  ///@}

  ///@{
  /**
   * Whether to add NeighborIds, nearest first and padded with -1. Off by default.
   */
  vtkSetMacro(WriteIds, bool);
  vtkGetMacro(WriteIds, bool);
  ///@}

  ///@{
  /**
   * Whether output 1 gets a line for each pair in which either point is a neighbour of the other.
   * Off by default.
   */
  vtkSetMacro(WriteGraph, bool);
  vtkGetMacro(WriteGraph, bool);
  ///@}

protected:
  vtkOctantNeighbors();
  ~vtkOctantNeighbors() override = default;

  void Validate() override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  int Search = SEARCH_NEAREST;
  int Count = 16;
  double Radius = 0;
  bool WriteIds = false;
  bool WriteGraph = false;
};

#endif
