#include "tables/Search.h"

#include "tables/Layout.h"
#include "tables/Lines.h"

namespace vtkOctant {
namespace {

bool HasRows(std::string_view text, std::size_t count) {
  RowScanner scanner(text, {' '});
  for (Row row; count > 0 && scanner.ReadRow(row);) {
    count -= IsRemark(row) ? 0 : 1;
  }
  return count == 0;
}

} // namespace

Span AfterLines(TextFile& file, Span span, std::size_t count) {
  return Search(file, span, [&](std::string_view lines) {
    const std::string_view rest = AfterLines(lines, count);
    count -= rest.empty() ? std::min(count, CountLines(lines)) : 0;
    return rest;
  });
}

std::size_t CountLines(TextFile& file, Span span) {
  std::size_t count = 0;
  Search(file, span, [&](std::string_view lines) {
    count += CountLines(lines);
    return std::string_view();
  });
  return count;
}

Span TrimEnd(const TextFile& file, Span span, std::string_view letters) {
  constexpr std::size_t stride = 4096;
  for (std::size_t kept = 0; kept == 0 && !span.IsEmpty();) {
    const Span tail = span.Last(stride);
    kept = file.Read(tail).find_last_not_of(letters) + 1;
    span.End = tail.Begin + kept;
  }
  return span;
}

std::string_view HoldSample(TextFile& file, Span span) {
  std::string_view text = file.HoldLines(span);
  while (text.size() < span.Size() && !HasRows(text, 2 * SampleSize)) {
    text = file.HoldLines(span, 2 * CountLines(text));
  }
  return text;
}

} // namespace vtkOctant
