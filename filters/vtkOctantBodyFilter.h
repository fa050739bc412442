/**
 * @class   vtkOctantBodyFilter
 * @brief   the base of the Octant filters that divide a mesh into bodies
 *
 * The mesh is the last input: the Surface, or the Input of a filter without one. It may be
 * unwelded, cracked, flipped or holed.
 *
 * Input array 0 names the mesh's cell array of body ids, by default "Body". In filters that use
 * materials, input array 1 names that of material ids, by default "Material"; without one, a
 * body's material is its own id. The mesh's field arrays BodyNames and MaterialNames, indexed by
 * id, give them names, as do the names of blocks.
 *
 * Field data: SolidCount and SheetCount.
 */
#ifndef vtkOctantBodyFilter_h
#define vtkOctantBodyFilter_h

#include "vtkOctantFilter.h"

namespace vtkOctant {
class Model;
struct BodySettings;
} // namespace vtkOctant

class VTKOCTANTFILTERS_EXPORT vtkOctantBodyFilter : public vtkOctantFilter {
public:
  vtkAbstractTypeMacro(vtkOctantBodyFilter, vtkOctantFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  /**
   * For the filters with two inputs.
   */
  void SetSurfaceConnection(vtkAlgorithmOutput* surface) { this->SetInputConnection(1, surface); }

  enum BodySources { BODIES_AUTOMATIC, BODIES_ARRAY, BODIES_BLOCKS, BODIES_SHELLS };

  ///@{
  /**
   * How the mesh divides into bodies, each with an inside of its own. Automatic, the default,
   * takes the array if there is one, and else the blocks.
   */
  vtkSetMacro(BodiesFrom, int);
  vtkGetMacro(BodiesFrom, int);
  ///@}

protected:
  vtkOctantBodyFilter() = default;
  ~vtkOctantBodyFilter() override = default;

  /**
   * The input arrays of this class. A subclass numbers its own from FIRST_FREE_ARRAY.
   */
  enum InputArrays { BODY_ARRAY, MATERIAL_ARRAY, FIRST_FREE_ARRAY };

  enum class Materials { Ignore, Use };

  /**
   * Whether a volume stands for the skins of its labelled regions, or else for its outer skin.
   */
  virtual bool DividesVolumes() const { return true; }

  /**
   * An override calls this too.
   */
  void Validate() override;
  vtkOctant::Sharing GetSharing(int port) override;

  /**
   * The work of preparing the mesh, and of so many closest-point searches or their equal.
   */
  vtkOctant::Workload EstimateQueries(const vtkOctant::Inputs& inputs, double queries,
                                      Materials materials = Materials::Ignore);

  /**
   * The prepared mesh. Reports progress from 0 to PreparedProgress.
   */
  vtkOctant::Model FetchModel(vtkOctant::Job& job, Materials materials);
  static constexpr double PreparedProgress = 0.2;

private:
  bool HasSurface() { return this->GetNumberOfInputPorts() > 1; }
  vtkOctant::BodySettings GetBodySettings(Materials materials);

  int BodiesFrom = BODIES_AUTOMATIC;
};

#endif
