// NOLINTBEGIN(misc-no-recursion): as deep as the blocks nest.
#include "archive/Description.h"

namespace vtkOctant {
namespace {

constexpr int DeepestNesting = 64;

void Encode(const ObjectRecord& object, Encoder& out) {
  out.Number(object.Kind);
  out.OptionalText(object.Title);
  out.Number(object.Arrays.size());
  for (const ArrayRecord& array : object.Arrays) {
    out.Number(array.Role);
    out.Number(array.Type);
    out.Number(array.Attributes);
    out.Number(array.Tuples);
    out.OptionalText(array.Title);
    out.Number(array.Components.size());
    for (const Name& component : array.Components) {
      out.OptionalText(component);
    }
  }
  out.Number(object.Children.size());
  for (const ObjectRecord& child : object.Children) {
    Encode(child, out);
  }
}

bool CanHold(ObjectKind parent, ObjectKind child) {
  switch (parent) {
    case ObjectKind::MultiBlock:
      return child <= ObjectKind::MultiPiece;
    case ObjectKind::MultiPiece:
    case ObjectKind::Partitioned:
      return child < ObjectKind::MultiBlock;
    case ObjectKind::Collection:
      return child == ObjectKind::None || child == ObjectKind::MultiPiece ||
             child == ObjectKind::Partitioned;
    default:
      return false;
  }
}

// No count sizes a list: each grows as its entries are found.

ArrayRecord DecodeArray(Decoder& in) {
  ArrayRecord array{in.Code(ArrayRole::FaceFlagsName),
                    in.Code(ValueType::Variant),
                    in.Number(),
                    in.Number(),
                    in.OptionalText(),
                    {}};
  for (std::uint64_t left = in.Number(); left > 0; --left) {
    array.Components.push_back(in.OptionalText());
  }
  Expect(!array.Components.empty(), "an array has no components");
  return array;
}

ObjectRecord DecodeObject(Decoder& in, int depth) {
  Expect(depth <= DeepestNesting, "its blocks are nested more than 64 deep");
  ObjectRecord object{in.Code(ObjectKind::Collection), in.OptionalText(), {}, {}};
  for (std::uint64_t left = in.Number(); left > 0; --left) {
    object.Arrays.push_back(DecodeArray(in));
  }
  for (std::uint64_t left = in.Number(); left > 0; --left) {
    object.Children.push_back(DecodeObject(in, depth + 1));
    Expect(CanHold(object.Kind, object.Children.back().Kind),
           "a block is of a kind that its parent cannot hold");
  }
  Expect(object.Kind != ObjectKind::None || (depth > 0 && object.Arrays.empty()),
         "an object is missing");
  return object;
}

} // namespace

std::string Encode(const ObjectRecord& root) {
  Encoder out;
  Encode(root, out);
  return std::move(out.Bytes);
}

ObjectRecord Decode(std::string_view bytes) {
  Decoder in(bytes);
  ObjectRecord root = DecodeObject(in, 0);
  in.Finish();
  return root;
}

} // namespace vtkOctant
// NOLINTEND(misc-no-recursion)
