#include "input/Period.h"

#include <vtkFieldData.h>

#include <array>
#include <optional>

#include "execution/error.h"
#include "input/Values.h"

namespace vtkOctant {
namespace {

/// The field array of the whole, or else of the first block that has it.
template <std::size_t Size>
std::optional<std::array<double, Size>> ReadField(const Blocks& input, const std::string& name) {
  vtkDataArray* array = input.Whole->GetFieldData()->GetArray(name.c_str());
  for (auto block = input.Parts.begin(); array == nullptr && block != input.Parts.end(); ++block) {
    array = block->Data->GetFieldData()->GetArray(name.c_str());
  }
  if (array == nullptr) {
    return std::nullopt;
  }
  std::array<double, Size> values{};
  if (array->GetNumberOfValues() != static_cast<vtkIdType>(values.size())) {
    throw octant::Error("The field array '" + name + "' must hold " +
                        std::to_string(values.size()) +
                        " numbers. Correct it, or turn UseDataBox off.");
  }
  ReadValues(array, 0, values.size(), values.data());
  return values;
}

void RequireUpright(const std::array<double, 9>& edges, const std::array<double, 3>& flags) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double* edge = &edges[3 * axis];
    if (flags[axis] != 0 && (edge[(axis + 1) % 3] != 0 || edge[(axis + 2) % 3] != 0)) {
      throw octant::Error(
          std::string("The data's box is triclinic, and periodic distances along ") +
          "its tilted edge " + "xyz"[axis] +
          " are not supported. Turn UseDataBox off to measure without the box.");
    }
  }
}

} // namespace

octant::Vec3d ChoosePeriod(const Blocks& input, const int* switches, const double* bounds,
                           bool useDataBox) {
  std::array<double, 3> flags{};
  std::array<double, 6> box{};
  std::copy_n(switches, flags.size(), flags.begin());
  std::copy_n(bounds, box.size(), box.begin());

  const bool noSwitch = flags == std::array<double, 3>{};
  if (useDataBox && (noSwitch || box == std::array<double, 6>{})) {
    if (const auto dataBox = ReadField<6>(input, "PeriodicBox")) {
      box = *dataBox;
      flags = noSwitch ? ReadField<3>(input, "Periodic").value_or(flags) : flags;
      RequireUpright(ReadField<9>(input, "BoxEdges").value_or(std::array<double, 9>{}), flags);
    }
  }

  const auto periodAlong = [&](std::size_t axis) {
    if (flags[axis] == 0) {
      return 0.0;
    }
    const double length = box[2 * axis + 1] - box[2 * axis];
    if (!std::isfinite(length) || length <= 0) {
      throw octant::Error(std::string("PeriodicBox has no length along the periodic axis ") +
                          "xyz"[axis] + ". Give its bounds, the lower one first.");
    }
    return length;
  };
  return {periodAlong(0), periodAlong(1), periodAlong(2)};
}

} // namespace vtkOctant
