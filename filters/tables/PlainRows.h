// Reads the rows that programs write in one pass, in which converting a number also finds its end.
// It gives what a Cursor would, and leaves to that every row that needs any judgement.
#pragma once

#include "tables/Layout.h"
#include "tables/Targets.h"

namespace vtkOctant {

class PlainRows {
public:
  PlainRows(const Layout& layout, const Targets& targets);

  /// Takes rows of one line each from the start of the text, into slots of [first, last), and
  /// returns how many. It may leave anything in the next of those slots.
  std::size_t Take(std::string_view& text, std::size_t first, std::size_t last) const;

private:
  /// A column without a target has neither.
  struct Column {
    double* Numbers = nullptr;
    std::size_t Stride = 0;
    std::string* Texts = nullptr;
  };

  // These return the end of what they read, or null if it is not plain.
  const char* ReadRow(const char* at, const char* end, std::size_t slot) const;
  const char* ReadField(const char* at, const char* end, const Column& column,
                        std::size_t slot) const;
  const char* ReadNumber(const char* at, const char* end, double& value) const;
  const char* ReadWord(const char* at, const char* end, std::string* value) const;
  const char* SkipPadding(const char* at, const char* end) const;

  /// By field. Empty if no row of this layout is plain.
  std::vector<Column> Columns;
  Separator Parting;
  char DecimalMark;
};

} // namespace vtkOctant
