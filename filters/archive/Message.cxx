#include "archive/Message.h"

#include "archive/ArraySections.h"
#include "archive/Objects.h"

namespace vtkOctant {
namespace {

// Each run is a text. All are on the host.

class Packer final : public octant::Saver {
public:
  void put(octant::Device& /*device*/, const void* run, std::size_t bytes) override {
    const std::uint64_t size = bytes;
    for (const auto piece : {BytesOf(size), {static_cast<const char*>(run), bytes}}) {
      this->Bytes.insert(this->Bytes.end(), piece.begin(), piece.end());
    }
  }

  std::vector<char> Bytes;
};

class Unpacker final : public octant::Loader {
public:
  explicit Unpacker(const Decoder& runs) : Runs(runs) {}

  std::size_t nextBytes() const override { return Decoder(this->Runs).Text().size(); }
  void take(octant::Device& /*device*/, void* target) override {
    const std::string_view run = this->Runs.Text();
    std::copy(run.begin(), run.end(), static_cast<char*>(target));
  }

private:
  Decoder Runs;
};

} // namespace

std::vector<char> Pack(vtkDataObject* data) {
  const Disassembly parts(data);
  const std::string description = Encode(parts.Root);
  std::size_t size = (1 + parts.Arrays.size()) * sizeof(std::uint64_t) + description.size();
  for (const auto& array : parts.Arrays) {
    size += array->IsNumeric() != 0 ? array->GetNumberOfValues() * array->GetDataTypeSize() : 0;
  }
  Packer packer;
  packer.Bytes.reserve(size);
  PutBytes(description, packer);
  for (const auto& array : parts.Arrays) {
    WriteArray(array, packer);
  }
  return std::move(packer.Bytes);
}

vtkSmartPointer<vtkDataObject> Unpack(const char* bytes, std::size_t size) {
  Decoder runs({bytes, size});
  const ObjectRecord root = Decode(runs.Text());
  Unpacker unpacker(runs);
  return ReadObject(root, unpacker);
}

} // namespace vtkOctant
