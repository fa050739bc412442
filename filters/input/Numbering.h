// Assemblies that are grouped each number their bodies and materials from 0. Only their names show
// that one id then stands for different things.
#pragma once

#include "input/Names.h"

namespace vtkOctant {

/// The ids under which the values of a cell array are reported, and their names. They are the
/// values themselves, except in a block that names an id otherwise than an earlier block does.
class Numbering {
public:
  /// Steel is one material in all assemblies, but their housings are different bodies.
  enum class Namesakes { Differ, AreOne };

  Numbering() = default;
  /// `array` and `usual` are as for NamesOf. Throws if there are no ids to spare.
  Numbering(const Blocks& mesh, const std::string& array, const std::string& usual,
            Namesakes namesakes);

  /// Turns values of the block at `part` into ids.
  void Apply(std::size_t part, double* values, std::size_t count) const;

  const Names& GetNames() const { return this->Named; }
  /// By part, the ids of the values that are not their own. Empty if there are none.
  const std::vector<std::map<double, int>>& GetChanges() const { return this->Changes; }

private:
  Names Named;
  std::vector<std::map<double, int>> Changes;
};

} // namespace vtkOctant
