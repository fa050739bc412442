/**
 * @class   vtkOctantAssemblyReader
 * @brief   reads many STL, OBJ or PLY parts as one mesh of bodies and materials
 *
 * FileName is a folder of parts, taken in natural order, or a table with the columns file and
 * material, in which paths are relative to the table. Each part is a body. Without a column of
 * materials, each is also a material of its own.
 *
 * Cell arrays: Body (the active scalars) and Material. Field data: the string arrays BodyNames and
 * MaterialNames, indexed by those ids; a table that numbers its materials gives no MaterialNames.
 * The points are double if those of any part are, and else float.
 *
 * A part that is missing, cut short or without faces is one error that names it, and leaves the
 * output empty.
 */
#ifndef vtkOctantAssemblyReader_h
#define vtkOctantAssemblyReader_h

#include <vtkPolyDataAlgorithm.h>

#include <string>

#include "vtkOctantFiltersModule.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantAssemblyReader : public vtkPolyDataAlgorithm {
public:
  static vtkOctantAssemblyReader* New();
  vtkTypeMacro(vtkOctantAssemblyReader, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkOctantAssemblyReader(const vtkOctantAssemblyReader&) = delete;
  void operator=(const vtkOctantAssemblyReader&) = delete;

  ///@{
  /**
   * The folder, or the table of parts.
   */
  vtkSetStdStringFromCharMacro(FileName);
  vtkGetCharFromStdStringMacro(FileName);
  ///@}

  /**
   * 1 for a folder with parts in it or a table that lists some, and 0 for any other table.
   */
  static int CanReadFile(const char* fileName);

protected:
  vtkOctantAssemblyReader();
  ~vtkOctantAssemblyReader() override = default;

  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
                         vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
                  vtkInformationVector* outputVector) override;

private:
  std::string FileName;
};

#endif
