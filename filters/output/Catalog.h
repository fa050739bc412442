#pragma once

#include "output/Arrays.h"

namespace vtkOctant {

/// The user's bodies, or the user's materials, and which of them each of the kernels' bodies is.
struct Catalog {
  /// The id for one of the kernels' bodies, and -1 for -1.
  int IdOf(std::int32_t body) const { return body < 0 ? -1 : this->Ids[this->Places[body]]; }

  /// The name if there is one, and else the id.
  std::string Title(std::size_t place) const;

  /// Takes the kernels' bodies, and writes their ids.
  octant::Sink<std::int32_t> SinkInto(const Column<int>& column) const;

  /// Adds `<noun>Ids` and `<noun>Names`, with a row for each place. Names that lack are empty.
  void AddFields(vtkFieldData* fields, const std::string& noun) const;

  /// By place. The ids ascend, and a name may be empty.
  std::vector<int> Ids;
  std::vector<std::string> Names;
  /// By the kernels' body. Several may share a place.
  std::vector<octant::Index> Places;
};

/// Call it before `fields` are attached to an annotated input. If they list bodies or materials, a
/// mesh keeps its own names, or its lack of any, under OwnNamesPrefix.
void KeepOwnNames(vtkFieldData* fields, vtkDataObject* output, const Ranks& ranks);

} // namespace vtkOctant
