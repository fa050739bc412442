// Section 0 of an .octant file: which objects and arrays it holds. The codes are those of
// docs/format.md, and never change.
#pragma once

#include <vector>

#include "archive/Encoding.h"

namespace vtkOctant {

enum class ObjectKind {
  None = 0,
  PolyData = 1,
  UnstructuredGrid = 2,
  StructuredGrid = 3,
  RectilinearGrid = 4,
  Image = 5,
  UniformGrid = 6,
  ExplicitGrid = 7,
  PointSet = 8,
  MultiBlock = 9,
  MultiPiece = 10,
  Partitioned = 11,
  Collection = 12
};

enum class ArrayRole {
  FieldData = 0,
  PointData = 1,
  CellData = 2,
  Points = 3,
  // A list of cells is the two roles from one of these on: its offsets and its point ids.
  Vertices = 4,
  Lines = 6,
  Polygons = 8,
  Strips = 10,
  Cells = 12,
  CellTypes = 14,
  FaceStarts = 15,
  Faces = 16,
  Extent = 17,
  Origin = 18,
  Spacing = 19,
  Direction = 20,
  X = 21,
  Y = 22,
  Z = 23,
  Assembly = 24,
  FaceFlagsName = 25
};

enum class ValueType {
  Int8 = 0,
  UInt8 = 1,
  Int16 = 2,
  UInt16 = 3,
  Int32 = 4,
  UInt32 = 5,
  Int64 = 6,
  UInt64 = 7,
  Float32 = 8,
  Float64 = 9,
  Char = 10,
  Long = 11,
  ULong = 12,
  Id = 13,
  Bit = 14,
  String = 15,
  Variant = 16
};

struct ArrayRecord {
  ArrayRole Role;
  ValueType Type;
  /// A bit for each attribute that it is the active array of.
  std::uint64_t Attributes;
  std::uint64_t Tuples;
  Name Title;
  /// One for each component.
  std::vector<Name> Components;
};

struct ObjectRecord {
  ObjectKind Kind = ObjectKind::None;
  /// What its parent calls it.
  Name Title;
  std::vector<ArrayRecord> Arrays;
  std::vector<ObjectRecord> Children;
};

std::string Encode(const ObjectRecord& root);

/// Throws Malformed, also if an object has children of a kind that it cannot hold.
ObjectRecord Decode(std::string_view bytes);

} // namespace vtkOctant
