// The text of a mesh file, word by word. Whatever is wrong with it is an octant::Error whose
// message can follow "Cannot use the part:".
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "execution/error.h"
#include "support/Text.h"

namespace vtkOctant {

/// Control characters part words as blanks do, so a final Ctrl-Z or zero does no harm.
class Words {
public:
  /// Takes a byte-order mark and UTF-16. The bytes must outlive it.
  explicit Words(std::string_view bytes);
  Words(const Words&) = delete;
  void operator=(const Words&) = delete;

  /// Moves to the next line that has a word, or at first to the first. False after the last.
  bool NextLine();

  /// Empty at the end of the line.
  std::string_view Next() {
    const auto* const start = std::find_if_not(this->Line.begin(), this->Line.end(), IsBlank);
    const auto* const end = std::find_if(start, this->Line.end(), IsBlank);
    this->Line.remove_prefix(end - this->Line.begin());
    return {start, static_cast<std::size_t>(end - start)};
  }

  void SkipRestOfLine() { this->Line = {}; }

  /// The next word's value. It may run into a negative number, as in Fortran's fixed columns.
  double NextNumber();

  /// The value of a word of this line, whose decimal mark may be a comma.
  double NumberOf(std::string_view word) const;

  /// All that follows this line.
  std::string_view Rest() const { return this->Following; }

  /// That this line has something.
  octant::Error Fault(const std::string& something) const;

private:
  static bool IsBlank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

  std::string Decoded;
  std::string_view Line, Following;
  std::size_t LineNumber = 0;
};

/// In any case. The keyword is in lower case.
inline bool IsKeyword(std::string_view word, std::string_view keyword) {
  return std::equal(word.begin(), word.end(), keyword.begin(), keyword.end(),
                    [](char given, char lower) { return LowerCase(given) == lower; });
}

inline bool StartsWithKeyword(std::string_view word, std::string_view keyword) {
  return IsKeyword(word.substr(0, keyword.size()), keyword);
}

} // namespace vtkOctant
