// What passes between vtkOctantFilter and its subclasses.
#pragma once

#include <vtkFieldData.h>
#include <vtkNew.h>

#include <optional>

#include "execution/progress.h"
#include "parallel/Share.h"
#include "pipeline/Backend.h"
#include "support/Text.h"

namespace vtkOctant {

struct Inputs {
  Blocks Input;
  /// The second input, such as the Surface. It has no blocks in a filter without one.
  Blocks Reference;
  // NOLINTBEGIN(*-member-init)
  /// The ranks that run the filter together.
  Ranks Group{};
  /// Under MPI, where the two come from.
  std::optional<Share> InputShare{}, ReferenceShare{};
  // NOLINTEND(*-member-init)
};

/// One attempt to run a filter on one device.
struct Job {
  Job(const Inputs& inputs, octant::Device& device)
      : Given(inputs),
        Group(inputs.Group),
        Input(inputs.Input),
        Reference(inputs.Reference),
        Device(device) {}

  /// Notes things left out for a coordinate that is not finite, on all ranks. They share one
  /// warning.
  void Skip(std::size_t count, const std::string& noun, const std::string& inputName) {
    if (count > 0) {
      this->Skipped +=
          (this->Skipped.empty() ? "" : " and ") + Counted(count, noun) + " of the " + inputName;
    }
  }

  /// A job counts as reusing its tree only if it reuses all that it fetches.
  void NoteTree(bool reused) { this->TreeReused = reused && this->TreeReused.value_or(true); }

  /// Under MPI, makes output 0 a copy of all the Input's parts that this rank sees.
  void StartDraft();

  /// Adds the fields that every output has, and returns the warnings for this rank to give.
  std::vector<std::string> Conclude();

  const Inputs& Given;
  const Ranks& Group;
  Blocks Input, Reference;
  octant::Device& Device;
  /// Throws when the user aborts.
  octant::Progress Progress;

  /// By port. An output that annotates the input starts as a shallow copy of it, and an image
  /// with its planned extent.
  std::vector<vtkDataObject*> Outputs;
  /// Null unless output 0 is a draft.
  vtkSmartPointer<vtkDataObject> Draft;
  /// Becomes field data of every output.
  vtkNew<vtkFieldData> Fields;
  std::optional<bool> TreeReused;
  std::string Skipped;
  /// Given once the job has succeeded.
  std::vector<std::string> Warnings;
};

/// For each point of the job's Input: its results, and the buffers that the kernels need beside
/// them, which on the CPU are host memory too.
void RequireMemory(const Job& job, std::size_t outputBytes, std::size_t workingBytes = 0,
                   const std::string& remedy = "Use fewer points.");

} // namespace vtkOctant
