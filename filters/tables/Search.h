// Searches through a span of a file, of which they hold only a little at a time. So they end all
// views of the held part, unless the file is const.
#pragma once

#include "tables/TextFile.h"

namespace vtkOctant {

/// The rest of the span from what `from(lines)` finds. That is given runs of whole lines, and
/// returns their rest from the find, or an empty text.
template <class From>
Span Search(TextFile& file, Span span, From from) {
  while (!span.IsEmpty()) {
    const std::string_view lines = file.HoldLines(span);
    const std::size_t left = from(lines).size();
    span.Begin += lines.size() - left;
    if (left > 0) {
      break;
    }
  }
  return span;
}

// These three are as for a text in memory.
Span AfterLines(TextFile& file, Span span, std::size_t count);
std::size_t CountLines(TextFile& file, Span span);
Span TrimEnd(const TextFile& file, Span span, std::string_view letters = " \t\r\n");

/// Holds the start of a table, with enough rows to judge its layout and then its columns by.
std::string_view HoldSample(TextFile& file, Span span);

} // namespace vtkOctant
