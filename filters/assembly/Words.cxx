#include "assembly/Words.h"

#include "tables/Bytes.h"
#include "tables/Lines.h"
#include "tables/Rows.h"

namespace vtkOctant {
namespace {

bool HasEmptySector(std::string_view line) {
  constexpr std::size_t sectorBytes = 512;
  return std::search_n(line.begin(), line.end(), sectorBytes, '\0') != line.end();
}

} // namespace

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
    if (HasEmptySector(this->Line)) {
      throw this->Fault("a run of zeros, as an interrupted copy leaves");
    }
    if (!std::all_of(this->Line.begin(), this->Line.end(), IsBlank)) {
      return true;
    }
  }
  return false;
}

double Words::NextNumber() {
  std::string_view word = this->Next();
  if (const std::optional<double> plain = ParsePlainNumber(word)) {
    return *plain;
  }
  const auto* const last = std::adjacent_find(word.begin(), word.end(), [](char digit, char sign) {
    return IsDigit(digit) && sign == '-';
  });
  // Without a point of its own, what follows is an exponent that has lost its E.
  if (std::find(last, word.end(), '.') != word.end()) {
    const std::size_t unread = word.end() - last - 1;
    word.remove_suffix(unread);
    this->Line = {word.end(), unread + this->Line.size()};
  }
  return this->NumberOf(word);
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
