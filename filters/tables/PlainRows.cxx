#include "tables/PlainRows.h"

#include "tables/Decimal.h"
#include "tables/Lines.h"

namespace vtkOctant {

PlainRows::PlainRows(const Layout& layout, const Targets& targets)
    : Parting(layout.Parting), DecimalMark(layout.DecimalMark) {
  // A first line "sep=" may name any letter.
  const bool isUsual = std::string_view(" \t,;|").find(this->Parting.Mark) != std::string::npos;
  if (!isUsual || this->Parting.WideGaps || this->Parting.Mark == this->DecimalMark) {
    return;
  }
  this->Columns.resize(layout.Width);
  for (const NumberTarget& target : targets.Numbers) {
    this->Columns[target.Place] = {target.Values, target.Stride};
  }
  for (const TextTarget& target : targets.Texts) {
    this->Columns[target.Place].Texts = target.Values;
  }
}

inline const char* PlainRows::SkipPadding(const char* at, const char* end) const {
  while (at != end && this->Parting.IsPadding(*at)) {
    ++at;
  }
  return at;
}

inline const char* PlainRows::ReadNumber(const char* at, const char* end, double& value) const {
  const char* last = ReadDecimal(at, end, this->DecimalMark, value);
  // A comma at either end is a separator that was not split at.
  return last == nullptr || *at == ',' || last[-1] == ',' ? nullptr : last;
}

inline const char* PlainRows::ReadWord(const char* at, const char* end, std::string* value) const {
  const char* last = at;
  // Blanks, quotes, #, % and all that is not ASCII come before the + in a signed byte.
  while (last != end && static_cast<signed char>(*last) >= '+' && *last != this->Parting.Mark) {
    ++last;
  }
  if (last == at || *at == '/') {
    return nullptr;
  }
  if (value != nullptr) {
    value->assign(at, last);
  }
  return last;
}

inline const char* PlainRows::ReadField(const char* at, const char* end, const Column& column,
                                        std::size_t slot) const {
  const bool isQuoted = at != end && *at == '"';
  at += isQuoted ? 1 : 0;
  at = column.Numbers != nullptr
           ? this->ReadNumber(at, end, column.Numbers[slot * column.Stride])
           : this->ReadWord(at, end, column.Texts != nullptr ? column.Texts + slot : nullptr);
  if (at == nullptr || !isQuoted) {
    return at;
  }
  return at != end && *at == '"' ? at + 1 : nullptr;
}

inline const char* PlainRows::ReadRow(const char* at, const char* end, std::size_t slot) const {
  at = this->SkipPadding(at, end);
  for (const Column& column : this->Columns) {
    at = this->ReadField(at, end, column, slot);
    if (at == nullptr) {
      return nullptr;
    }
    const char* next = this->SkipPadding(at, end);
    const bool hasMark = next != end && *next == this->Parting.Mark;
    const bool isParted = this->Parting.IsBlanks() ? next != at : hasMark;
    if (!isParted && &column != &this->Columns.back()) {
      return nullptr;
    }
    at = hasMark ? this->SkipPadding(next + 1, end) : next;
  }
  if (at == end || !IsLineEnd(*at)) {
    return nullptr;
  }
  return at + (*at == '\r' && at + 1 != end && at[1] == '\n' ? 2 : 1);
}

// Flattened, since a call for each number would cost a good part of the time.
[[gnu::flatten]] std::size_t PlainRows::Take(std::string_view& text, std::size_t first,
                                             std::size_t last) const {
  const char* at = text.data();
  const char* end = at + text.size();
  std::size_t slot = first;
  for (; slot < last && !this->Columns.empty(); ++slot) {
    const char* next = this->ReadRow(at, end, slot);
    if (next == nullptr) {
      break;
    }
    at = next;
  }
  text.remove_prefix(at - text.data());
  return slot - first;
}

} // namespace vtkOctant
