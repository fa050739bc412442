/**
 * @class   vtkOctantFilter
 * @brief   the base of all Octant filters
 *
 * vtkOctantFilter does the pipeline's work, and leaves a subclass three decisions: whether its
 * parameters are valid, how large the job is, and how to run it on a device.
 *
 * Inputs are data sets or composites of them, and a composite is processed as a whole. Output 0
 * is a shallow copy of input 0 with arrays added, unless the subclass declares a type for it.
 * Every output gets the field data OctantBackend ("CUDA" or "CPU") and OctantTreeReused (0 or 1).
 *
 * An empty input gives an empty output. Any failure is reported as one error and leaves the
 * outputs empty, as does an abort, which is silent.
 *
 * A request for one piece on each MPI rank is served by all ranks together, which then give the
 * answer for the joined pieces; a failure on one ends the filter on all. Any other request is
 * served by this process alone, from all of the data.
 */
#ifndef vtkOctantFilter_h
#define vtkOctantFilter_h

#include <vtkDataObjectAlgorithm.h>

#include <array>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vtkOctantFiltersModule.h"

namespace vtkOctant {
struct Blocks;
struct Inputs;
struct Job;
class Ranks;
struct Replicas;
enum class Sharing;
struct Workload;
} // namespace vtkOctant

class VTKOCTANTFILTERS_EXPORT vtkOctantFilter : public vtkDataObjectAlgorithm {
public:
  vtkAbstractTypeMacro(vtkOctantFilter, vtkDataObjectAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkOctantFilter(const vtkOctantFilter&) = delete;
  void operator=(const vtkOctantFilter&) = delete;

  using Superclass::SetInputArrayToProcess;
  void SetInputArrayToProcess(int index, int port, int connection, int association,
                              const char* name) override;

  enum Backends { BACKEND_AUTOMATIC, BACKEND_CUDA, BACKEND_CPU };

  ///@{
  /**
   * Where the work runs; the answers are the same. Automatic, the default, takes the faster
   * backend, and the CPU if the GPU is unusable or too small. CUDA makes either an error.
   */
  vtkSetMacro(Backend, int);
  vtkGetMacro(Backend, int);
  ///@}

  ///@{
  /**
   * The GPU, in CUDA's numbering. The default is 0. Further MPI ranks on the same machine take the
   * next ones in turn.
   */
  vtkSetMacro(Device, int);
  vtkGetMacro(Device, int);
  ///@}

  ///@{
  /**
   * The most MiB that Octant may hold on the GPU while this filter runs, cached trees included.
   * The default, 0, is all that the GPU has.
   */
  vtkSetMacro(DeviceMemoryLimit, int);
  vtkGetMacro(DeviceMemoryLimit, int);
  ///@}

  /**
   * What all Octant filters hold now on the devices that Backend and Device allow.
   */
  double GetHeldBytes() const;

  /**
   * The most working memory that the last run added on its device, trees that it built included.
   */
  vtkGetMacro(PeakBytes, double);

  /**
   * The seconds that the last run spent on preparation, transfer, build, query and output.
   */
  vtkGetVectorMacro(PhaseSeconds, double, 5);

  /**
   * The bytes that the last run copied to its device, and from it.
   */
  vtkGetVector2Macro(MovedBytes, double);

  /**
   * The points of other MPI ranks that this one held in the last run.
   */
  vtkGetMacro(BorrowedPoints, vtkIdType);

protected:
  vtkOctantFilter();
  ~vtkOctantFilter() override;

  /**
   * Throws if a parameter is impossible, whatever the data.
   */
  virtual void Validate() = 0;

  /**
   * The type of an output 0 that annotates this input. The default is the input's own.
   */
  virtual int GetOutputType(vtkDataObject* input);

  /**
   * What each MPI rank must see of an input. The default is its own pieces.
   */
  virtual vtkOctant::Sharing GetSharing(int port);

  virtual vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) = 0;

  /**
   * Fills the job's outputs, or throws. The input has points. A job that runs out of GPU memory
   * is started again with fresh outputs.
   */
  virtual void Execute(vtkOctant::Job& job) = 0;

  /**
   * Takes the place of Execute for an input without points. A plot or a colouring that starts at
   * such a time step offers only the arrays that it finds there.
   */
  virtual void ExecuteEmpty(vtkOctant::Job& /*job*/) {}

  /**
   * For a subclass that declares output 0 a vtkImageData: its points along each axis, which the
   * pipeline must know before any data flows. The parameters are valid, and it may throw. Execute
   * then gets the part of such an image that is asked for, and gives it a place and arrays.
   */
  virtual std::array<int, 3> PlanImage() { return {}; }
  const std::array<int, 3>& GetPlannedImage() const { return this->PlannedImage; }

  /**
   * Updates this rank's piece of input 0 ahead of its turn, for a plan that depends on the data.
   */
  vtkOctant::Blocks PreviewInput();

  /**
   * The name given to SetInputArrayToProcess, or `unset` if there is none.
   */
  std::string GetSelectedArray(int index, const char* unset);

  int FillInputPortInformation(int port, vtkInformation* info) override;
  /// The first output is of the Input's type, and any other is poly data.
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestDataObject(vtkInformation* request, vtkInformationVector** inputVector,
                        vtkInformationVector* outputVector) final;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
                         vtkInformationVector* outputVector) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputVector,
                          vtkInformationVector* outputVector) final;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
                  vtkInformationVector* outputVector) final;

private:
  bool AnnotatesInput(int port);
  bool MakesImage();
  void AnnounceImage(vtkInformation* output);
  int Serve(vtkInformation* request, vtkInformationVector** inputVector);
  vtkOctant::Inputs GatherInputs(const vtkOctant::Ranks& ranks, vtkInformationVector** inputVector);
  void Run(const vtkOctant::Inputs& inputs);
  /// Returns the warnings.
  std::vector<std::string> Attempt(vtkOctant::Job& job);

  int Backend = BACKEND_AUTOMATIC;
  int Device = 0;
  int DeviceMemoryLimit = 0;
  double PeakBytes = 0;
  double PhaseSeconds[5] = {};
  double MovedBytes[2] = {};
  vtkIdType BorrowedPoints = 0;
  /// By input port.
  std::unique_ptr<std::array<vtkOctant::Replicas, 2>> Replicas;
  /// Whether the last run had points to work on, and succeeded.
  bool HasExecuted = false;
  std::array<int, 3> PlannedImage{};
  /// What PlanImage threw. It is reported when the data is asked for.
  std::exception_ptr PlanFailure;
  /// The time step at which the planned image stayed empty. Since that falls short of its extent,
  /// the executive asks again and again, but neither the work nor its error must recur.
  std::optional<double> EmptyImageTime;
};

#endif
