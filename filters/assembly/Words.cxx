#include "assembly/Words.h"

#include "tables/Bytes.h"
#include "tables/Lines.h"
#include "tables/Rows.h"

namespace vtkOctant {

Words::Words(std::string_view bytes) : Following(bytes) {
  if (IsUtf16(bytes)) {
    std::optional<std::string> text = FromUtf16(bytes);
    if (!text) {
      throw octant::Error("it is not text in a known encoding");
    }
    this->Decoded = std::move(*text);
    this->Following = this->Decoded;
  }
  if (StartsWith(this->Following, ByteOrderMark)) {
    this->Following.remove_prefix(ByteOrderMark.size());
  }
}

bool Words::NextLine() {
  this->Line = {};
  while (!this->Following.empty()) {
    this->Line = TakeLine(this->Following);
    ++this->LineNumber;
    if (!std::all_of(this->Line.begin(), this->Line.end(), IsBlank)) {
      return true;
    }
  }
  return false;
}

double Words::NumberOf(std::string_view word) const {
  if (const std::optional<double> plain = ParsePlainNumber(word)) {
    return *plain;
  }
  if (const std::optional<double> respelled = ParseNumber(word)) {
    return *respelled;
  }
  throw this->Fault(word.empty() ? "too few numbers" : Quoted(word) + " in place of a number");
}

octant::Error Words::Fault(const std::string& something) const {
  return octant::Error{"its line " + std::to_string(this->LineNumber) + " has " + something};
}

} // namespace vtkOctant
