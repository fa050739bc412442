// What passes between vtkOctantFilter and its subclasses.
#pragma once

#include <vtkFieldData.h>
#include <vtkNew.h>

#include "execution/progress.h"
#include "input/Blocks.h"
#include "pipeline/Backend.h"

namespace vtkOctant {

struct Inputs {
  Blocks Input;
  /// The second input, such as the Surface. It has no blocks in a filter without one.
  Blocks Reference;
};

/// One attempt to run a filter on one device.
struct Job {
  Job(const Inputs& inputs, octant::Device& device)
      : Input(inputs.Input), Reference(inputs.Reference), Device(device) {}

  /// Notes things left out for a coordinate that is not finite. They share one warning.
  void Skip(std::size_t count, const std::string& noun, const std::string& inputName) {
    if (count > 0) {
      this->Skipped += (this->Skipped.empty() ? "" : " and ") + std::to_string(count) + " " + noun +
                       (count == 1 ? "" : "s") + " of the " + inputName;
    }
  }

  const Blocks& Input;
  const Blocks& Reference;
  octant::Device& Device;
  /// Throws when the user aborts.
  octant::Progress Progress;

  /// By port. An output that annotates the input starts as a shallow copy of it.
  std::vector<vtkDataObject*> Outputs;
  /// Becomes field data of every output.
  vtkNew<vtkFieldData> Fields;
  bool TreeReused = false;
  std::string Skipped;
};

/// Throws unless the property is finite and not negative.
inline void RequireLength(const std::string& property, double value, const std::string& zeroMeans) {
  if (!std::isfinite(value) || value < 0) {
    throw octant::Error(property + " must be a positive length, or 0 " + zeroMeans + ".");
  }
}

/// Throws unless the property is within [low, high].
inline void RequireRange(const std::string& property, int value, int low, int high) {
  if (value < low || value > high) {
    throw octant::Error(property + " is " + std::to_string(value) + ", but must be from " +
                        std::to_string(low) + " to " + std::to_string(high) + ".");
  }
}

} // namespace vtkOctant
