/**
 * @class   vtkOctantTreeReader
 * @brief   reads an .octant file: data with its arrays and its octrees
 *
 * The output is the data that vtkOctantTreeWriter saved, in the same type. While the reader lives,
 * an Octant filter that is given this geometry loads the file's tree instead of building one.
 * Trees that another release saved are ignored.
 *
 * Piece 0 is the whole. The other pieces are empty, with the same structure of blocks.
 *
 * A file that is foreign, cut short or damaged is one error, and leaves the output empty.
 */
#ifndef vtkOctantTreeReader_h
#define vtkOctantTreeReader_h

#include <vtkDataObjectAlgorithm.h>

#include <memory>
#include <string>

#include "vtkOctantFiltersModule.h"

namespace vtkOctant {
struct StoredTrees;
} // namespace vtkOctant

class VTKOCTANTFILTERS_EXPORT vtkOctantTreeReader : public vtkDataObjectAlgorithm {
public:
  static vtkOctantTreeReader* New();
  vtkTypeMacro(vtkOctantTreeReader, vtkDataObjectAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkOctantTreeReader(const vtkOctantTreeReader&) = delete;
  void operator=(const vtkOctantTreeReader&) = delete;

  ///@{
  /**
   * The .octant file.
   */
  vtkSetStdStringFromCharMacro(FileName);
  vtkGetCharFromStdStringMacro(FileName);
  ///@}

protected:
  vtkOctantTreeReader();
  ~vtkOctantTreeReader() override = default;

  int RequestDataObject(vtkInformation* request, vtkInformationVector** inputVector,
                        vtkInformationVector* outputVector) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
                         vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
                  vtkInformationVector* outputVector) override;

private:
  void Read(int piece, vtkDataObject* output);

  std::string FileName;
  std::shared_ptr<const vtkOctant::StoredTrees> Trees;
  /// A grid that has stayed empty falls short of its extent, so the executive asks again and
  /// again. Neither the work nor its error must recur.
  bool GridHasFailed = false;
};

#endif
