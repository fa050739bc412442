/**
 * @class   vtkOctantContacts
 * @brief   the contacts among spheres, and their network
 *
 * Each point is the centre of a sphere, and the points of all blocks are one set. Two spheres touch
 * if their centres are at most r1 + r2 apart, allowing for the rounding of the input by up to 0.1%.
 * A sphere whose radius is negative or not finite is skipped, and gets NaN or -1.
 *
 * Point arrays: Coordination (the active scalars), CandidateCount and MaxOverlap. Field data:
 * ContactCount, MeanCoordination, FabricTensor, and Radius or RadiusArray, whichever was used.
 *
 * Output 1 has a line for each contact, with the cell arrays Overlap, Normal, FirstId, SecondId and
 * Wrapped. A line that crosses a periodic face ends at an image of its second sphere.
 *
 * Input array 0 names the point array of radii. The default, Radius, stands for an array of that
 * name in any case, if there is one.
 */
#ifndef vtkOctantContacts_h
#define vtkOctantContacts_h

#include "vtkOctantPeriodicFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantContacts : public vtkOctantPeriodicFilter {
public:
  static vtkOctantContacts* New();
  vtkTypeMacro(vtkOctantContacts, vtkOctantPeriodicFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * One radius for all spheres, in place of the array. The default, 0, takes the array, and without
   * one a radius that gives a typical sphere about six contacts.
   */
  vtkSetMacro(Radius, double);
  vtkGetMacro(Radius, double);
  ///@}

  ///@{
  /**
   * CandidateCount counts the spheres whose surfaces are at most this far away. The default is 0.
   */
  vtkSetMacro(Gap, double);
  vtkGetMacro(Gap, double);
  ///@}

  ///@{
  /**
   * Whether output 1 gets the network. On by default.
   */
  vtkSetMacro(WriteNetwork, bool);
  vtkGetMacro(WriteNetwork, bool);
  ///@}

protected:
  vtkOctantContacts();
  ~vtkOctantContacts() override = default;

  void Validate() override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;
  void ExecuteEmpty(vtkOctant::Job& job) override;

private:
  /**
   * The name of the array that gives the radii, as the input spells it. Empty if none does.
   */
  std::string FindRadiusArray(const vtkOctant::Blocks& input);

  double Radius = 0;
  double Gap = 0;
  bool WriteNetwork = true;
};

#endif
