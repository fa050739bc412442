/**
 * @class   vtkOctantAlign
 * @brief   moves data rigidly onto a mesh or a point set
 *
 * Input 0 is moved onto input 1, the target, by point-to-plane ICP. The target is a mesh if it has
 * polygons, strips or volume cells, and else its points. Directions that the target leaves open,
 * as along a plane, are not moved along.
 *
 * The output is the moved input, with double points and with its normals and vectors turned. An
 * image or a rectilinear grid becomes a structured grid.
 *
 * Point arrays: Distance (the active scalars) and WithinTolerance, as vtkOctantSurfaceDistance or
 * vtkOctantCloudDistance give them for the output.
 *
 * Field data: Transform (a 4x4 matrix, row by row), RMSBefore and RMSAfter (of the distances of the
 * kept points), Overlap, Converged, Iterations, and the summaries of Distance. Not converging is
 * a warning, and so is a pose in which the shapes disagree.
 */
#ifndef vtkOctantAlign_h
#define vtkOctantAlign_h

#include "vtkOctantFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantAlign : public vtkOctantFilter {
public:
  static vtkOctantAlign* New();
  vtkTypeMacro(vtkOctantAlign, vtkOctantFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  void SetTargetConnection(vtkAlgorithmOutput* target) { this->SetInputConnection(1, target); }

  ///@{
  /**
   * The largest share of the points, the closest, that is fitted. The default is 0.9. Below 1 the
   * overlap is found, and points outside it count for less; 1 is plain least squares.
   */
  vtkSetMacro(KeptFraction, double);
  vtkGetMacro(KeptFraction, double);
  ///@}

  enum Starts { START_AUTOMATIC, START_AS_GIVEN };

  ///@{
  /**
   * Automatic, the default, also starts from the target's centre and principal axes and from where
   * the shapes are alike, and takes such a result only if it fits clearly better or moves less.
   */
  vtkSetMacro(Start, int);
  vtkGetMacro(Start, int);
  ///@}

  ///@{
  /**
   * The most iterations on each of the growing samples of the points. The default is 100.
   */
  vtkSetMacro(MaxIterations, int);
  vtkGetMacro(MaxIterations, int);
  ///@}

  ///@{
  /**
   * The largest magnitude of a distance that is WithinTolerance. It has no effect on the fit. The
   * default, 0, takes 0.1% of the target's diagonal.
   */
  vtkSetMacro(Tolerance, double);
  vtkGetMacro(Tolerance, double);
  ///@}

  ///@{
  /**
   * Whether to turn every floating-point array of three components. By default only the active
   * normals and vectors are turned, and arrays named Normal or Normals.
   */
  vtkSetMacro(TurnAllVectors, bool);
  vtkGetMacro(TurnAllVectors, bool);
  ///@}

protected:
  vtkOctantAlign();
  ~vtkOctantAlign() override = default;

  int GetOutputType(vtkDataObject* input) override;
  void Validate() override;
  vtkOctant::Sharing GetSharing(int port) override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  double KeptFraction = 0.9;
  int Start = START_AUTOMATIC;
  int MaxIterations = 100;
  double Tolerance = 0;
  bool TurnAllVectors = false;
};

#endif
