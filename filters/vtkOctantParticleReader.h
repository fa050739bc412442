/**
 * @class   vtkOctantParticleReader
 * @brief   reads particles and point clouds from text tables and LAMMPS or LIGGGHTS dumps
 *
 * A file is a table with the columns x, y and z and any others, a Leica .pts file, a molecular
 * .xyz file, or a dump. The output has double points, a vertex for each, and the other columns as
 * point arrays. The radius, or half a diameter, is Radius, and the active scalars.
 *
 * The steps of all files are the time steps. Opening finds them, and an update reads only one, on
 * all cores. A dump's particles are sorted by id, and its box is in the field arrays PeriodicBox
 * and Periodic, and if it is triclinic in BoxEdges.
 *
 * Under MPI each rank reads its own share, and in their order the shares are the serial output.
 *
 * A faulty row is one error with its line, and leaves the output empty. A last step that is cut
 * off is left out, with a warning.
 */
#ifndef vtkOctantParticleReader_h
#define vtkOctantParticleReader_h

#include <vtkPolyDataAlgorithm.h>

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "vtkOctantFiltersModule.h"

namespace vtkOctant {
class Series;
}

class VTKOCTANTFILTERS_EXPORT vtkOctantParticleReader : public vtkPolyDataAlgorithm {
public:
  static vtkOctantParticleReader* New();
  vtkTypeMacro(vtkOctantParticleReader, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkOctantParticleReader(const vtkOctantParticleReader&) = delete;
  void operator=(const vtkOctantParticleReader&) = delete;

  ///@{
  /**
   * The file, or the files of a series.
   */
  void AddFileName(const char* fileName);
  void RemoveAllFileNames();
  ///@}

  ///@{
  /**
   * Names for the columns from the left, such as "id x y z radius", in place of the file's own. A
   * dash leaves a column out. The default is empty.
   */
  vtkSetStdStringFromCharMacro(ColumnNames);
  vtkGetCharFromStdStringMacro(ColumnNames);
  ///@}

  /**
   * 1 for a dump or a table of at least three columns, and 0 for other formats with the same
   * extensions, such as Tecplot and PLOT3D.
   */
  static int CanReadFile(const char* fileName);

protected:
  vtkOctantParticleReader();
  ~vtkOctantParticleReader() override;

  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
                         vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
                  vtkInformationVector* outputVector) override;

private:
  void FindSteps();

  std::vector<std::string> FileNames;
  std::string ColumnNames;
  /// Null until the files' steps have been found.
  std::unique_ptr<vtkOctant::Series> Steps;
  /// The warnings given since the last change, which an animation would repeat at every step.
  std::set<std::string> Warned;
};

#endif
