/**
 * @class   vtkOctantTreeWriter
 * @brief   saves data with its arrays and its octrees as an .octant file
 *
 * The input is a data set or a composite of them, other than an AMR. The trees are those that the
 * Octant filters use by default, and either backend can load them.
 *
 * The file is written under a temporary name, synced and renamed. So a failure, which is one
 * error, leaves an earlier file intact, as does an abort.
 */
#ifndef vtkOctantTreeWriter_h
#define vtkOctantTreeWriter_h

#include <vtkDataObjectAlgorithm.h>

#include <string>

#include "vtkOctantFiltersModule.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantTreeWriter : public vtkDataObjectAlgorithm {
public:
  static vtkOctantTreeWriter* New();
  vtkTypeMacro(vtkOctantTreeWriter, vtkDataObjectAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkOctantTreeWriter(const vtkOctantTreeWriter&) = delete;
  void operator=(const vtkOctantTreeWriter&) = delete;

  ///@{
  /**
   * The .octant file.
   */
  vtkSetStdStringFromCharMacro(FileName);
  vtkGetCharFromStdStringMacro(FileName);
  ///@}

  ///@{
  /**
   * Whether to save the tree over the surface, with its solids. The default is on.
   */
  vtkSetMacro(SaveTriangleTree, bool);
  vtkGetMacro(SaveTriangleTree, bool);
  ///@}

  ///@{
  /**
   * Whether to save the tree over the points. Images and rectilinear grids never get one. The
   * default is on.
   */
  vtkSetMacro(SavePointTree, bool);
  vtkGetMacro(SavePointTree, bool);
  ///@}

  ///@{
  /**
   * Where the trees are built, as in vtkOctantFilter.
   */
  vtkSetMacro(Backend, int);
  vtkGetMacro(Backend, int);
  vtkSetMacro(Device, int);
  vtkGetMacro(Device, int);
  ///@}

  /**
   * Updates the input and writes the file. Returns 1 if that succeeded, else 0.
   */
  int Write();

protected:
  vtkOctantTreeWriter();
  ~vtkOctantTreeWriter() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputVector,
                          vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
                  vtkInformationVector* outputVector) override;

private:
  void Save(vtkDataObject* whole);

  std::string FileName;
  bool SaveTriangleTree = true;
  bool SavePointTree = true;
  int Backend = 0;
  int Device = 0;
  bool Succeeded = false;
};

#endif
