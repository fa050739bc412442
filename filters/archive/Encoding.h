// Numbers and texts as an .octant file spells them: see docs/format.md.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "execution/error.h"

namespace vtkOctant {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "values go to the file as they lie");

/// Breaks a rule of the format. The message is a clause that says which.
class Malformed : public octant::Error {
public:
  using Error::Error;
};

inline void Expect(bool condition, const char* otherwise) {
  if (!condition) {
    throw Malformed(otherwise);
  }
}

/// Null differs from empty, as it does among VTK's names.
using Name = std::optional<std::string>;

inline Name NameOf(const char* text) { return text != nullptr ? Name(text) : std::nullopt; }

template <class T>
std::string_view BytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof(T)};
}

class Encoder {
public:
  template <class Whole>
  void Number(Whole number) {
    this->Bytes += BytesOf(static_cast<std::uint64_t>(number));
  }

  void Text(std::string_view text) {
    this->Number(text.size());
    this->Bytes += text;
  }

  void OptionalText(const Name& name) {
    this->Number(name.has_value());
    if (name) {
      this->Text(*name);
    }
  }

  std::string Bytes;
};

/// Throws Malformed rather than read past the end. The bytes must outlive it.
class Decoder {
public:
  explicit Decoder(std::string_view bytes) : Rest(bytes) {}

  std::uint64_t Number() {
    std::uint64_t number = 0;
    std::memcpy(&number, this->Take(sizeof(number)).data(), sizeof(number));
    return number;
  }

  /// For an enumeration whose codes run from 0 to `last`.
  template <class Enum>
  Enum Code(Enum last) {
    const std::uint64_t code = this->Number();
    Expect(code <= static_cast<std::uint64_t>(last), "it has a code that the format does not know");
    return static_cast<Enum>(code);
  }

  std::string_view Text() { return this->Take(this->Number()); }

  Name OptionalText() { return this->Code(true) ? Name(this->Text()) : std::nullopt; }

  void Finish() const { Expect(this->Rest.empty(), "a section is longer than its contents"); }

private:
  std::string_view Take(std::uint64_t size) {
    Expect(size <= this->Rest.size(), "a section is shorter than its contents");
    const std::string_view taken = this->Rest.substr(0, size);
    this->Rest.remove_prefix(size);
    return taken;
  }

  std::string_view Rest;
};

} // namespace vtkOctant
