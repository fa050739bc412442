/**
 * @class   vtkOctantOctree
 * @brief   the octree over a mesh or a point set, as boxes
 *
 * The tree is the one that the other filters search, read back from the device. The output is a
 * vtkUnstructuredGrid with one hexahedron per node: the tight box around all that is below it.
 *
 * Cell arrays: Level (the active scalars; the root is 0), NodeIndex (breadth first), Center,
 * HalfWidth, ChildIndex (8 components, padded with -1) and Count (triangles or points below).
 *
 * Field data, for the whole tree: NodeCount, Depth (the deepest level), LeafSize, TreeBytes, and
 * BuildSeconds, the time that building it took, whenever that was.
 */
#ifndef vtkOctantOctree_h
#define vtkOctantOctree_h

#include "vtkOctantFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantOctree : public vtkOctantFilter {
public:
  static vtkOctantOctree* New();
  vtkTypeMacro(vtkOctantOctree, vtkOctantFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum PrimitiveKinds { PRIMITIVES_AUTOMATIC, PRIMITIVES_TRIANGLES, PRIMITIVES_POINTS };

  ///@{
  /**
   * What the tree holds. Automatic, the default, takes triangles if the input has surface or
   * volume cells, and else its points.
   */
  vtkSetMacro(Primitives, int);
  vtkGetMacro(Primitives, int);
  ///@}

  ///@{
  /**
   * Shows only the nodes of this level. The default, -1, shows all levels.
   */
  vtkSetMacro(Level, int);
  vtkGetMacro(Level, int);
  ///@}

  ///@{
  /**
   * Shows only the nodes without children. Off by default.
   */
  vtkSetMacro(LeavesOnly, bool);
  vtkGetMacro(LeavesOnly, bool);
  ///@}

  ///@{
  /**
   * The most triangles or distinct points in a leaf, up to 1024. The default, 0, takes the size
   * that the other filters use, and so shares their tree.
   */
  vtkSetMacro(LeafSize, int);
  vtkGetMacro(LeafSize, int);
  ///@}

protected:
  vtkOctantOctree() = default;
  ~vtkOctantOctree() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  void Validate() override;
  vtkOctant::Sharing GetSharing(int port) override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  int Primitives = PRIMITIVES_AUTOMATIC;
  int Level = -1;
  bool LeavesOnly = false;
  int LeafSize = 0;
};

#endif
