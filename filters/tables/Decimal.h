#pragma once

#include <fast_float/fast_float.h>

#include <cmath>

namespace vtkOctant {

/// Reads the number that a text starts with, as C spells it but for the decimal `mark`, into the
/// nearest double. Returns its end, or null if there is none or it is too large.
inline const char* ReadDecimal(const char* first, const char* last, char mark, double& value) {
  const auto [end, error] = fast_float::from_chars_advanced(
      first, last, value, fast_float::parse_options(fast_float::chars_format::general, mark));
  // Of the texts that give infinity, only the word ends in a letter.
  return error == std::errc::invalid_argument || (std::isinf(value) && end[-1] <= '9') ? nullptr
                                                                                       : end;
}

} // namespace vtkOctant
