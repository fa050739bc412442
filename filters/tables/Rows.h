// Splits text into rows and fields, and reads numbers. Fields are views of the text, and a Row
// that is used again keeps its storage, so a loop over rows allocates nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vtkOctant {

struct Separator {
  /// The character between fields, or a space for any run of blanks.
  char Mark = ',';
  /// With a space as the mark: a lone space is part of its field, as in aligned columns of names.
  bool WideGaps = false;

  bool IsBlanks() const { return this->Mark == ' '; }
  /// Whether a letter is a blank that may stand around a field.
  bool IsPadding(char letter) const {
    return letter == ' ' || (letter == '\t' && this->Mark != '\t');
  }
};

struct Row {
  /// Without the blanks around them, but with their quotes. The last is never empty.
  std::vector<std::string_view> Fields;
  /// The fields that its separators make, with the empty ones at its end.
  std::size_t Written = 0;
  /// All of it. That is several lines if a quoted field holds a line break.
  std::string_view Text;
  /// The line that it starts on.
  std::size_t Line = 0;
  /// It starts with #, and has not been split.
  bool IsComment = false;
};

/// Lines end in LF, CRLF or CR. A # between two spaces starts a comment at the end of a row.
class RowScanner {
public:
  /// The text may be any run of whole rows, so that threads can share a file.
  RowScanner(std::string_view text, Separator separator)
      : Next(text.data()), End(text.data() + text.size()), Parting(separator) {}

  /// Skips rows in which all fields are empty. False at the end of the text.
  bool ReadRowOrComment(Row& row);
  /// Skips comments too.
  bool ReadRow(Row& row);

  /// What has not been read.
  std::string_view Rest() const {
    return {this->Next, static_cast<std::size_t>(this->End - this->Next)};
  }
  /// Goes on at a later `rest`, which is so many lines down.
  void SkipTo(std::string_view rest, std::size_t lines) {
    this->Next = rest.data();
    this->Line += lines;
  }

private:
  bool EndsField(const char* at) const;
  void SkipPadding();
  void SkipFileMarks();
  void SkipToLineEnd();
  std::string_view ReadQuotedField();
  std::string_view ReadPlainField();
  void ReadFields(Row& row);

  const char* Next;
  const char* End;
  Separator Parting;
  std::size_t Line = 1;
};

/// Whether a row is a comment in the style of MATLAB or C++.
inline bool IsRemark(const Row& row) { return row.Text[0] == '%' || row.Text.substr(0, 2) == "//"; }

inline bool IsQuoted(std::string_view field) {
  return field.size() >= 2 && field.front() == '"' && field.back() == '"';
}

/// A field without its quotes, and without blanks just inside them.
std::string_view Unwrapped(std::string_view field);

/// As Unwrapped, but quick for the many fields that need nothing done.
inline std::string_view Bare(std::string_view field) {
  const auto isPlain = [](char letter) { return letter > '"' && letter <= '~'; };
  return !field.empty() && isPlain(field.front()) && isPlain(field.back()) ? field
                                                                           : Unwrapped(field);
}

inline bool IsEmpty(std::string_view field) { return Bare(field).empty(); }

/// Empty, or what R and people write for a number that is not there.
inline bool IsMissingNumber(std::string_view field) {
  field = Bare(field);
  return field.empty() || field == "NA" || field == "N/A";
}

/// As Bare, with doubled quotes made single.
std::string TextOf(std::string_view field);

inline bool IsDigit(char letter) { return letter >= '0' && letter <= '9'; }

/// Takes only what C does.
std::optional<double> ParsePlainNumber(std::string_view field);

/// Takes a point or a comma as the decimal mark, and E or D before an exponent.
std::optional<double> ParseNumber(std::string_view field);

/// The value of a field that is only digits.
std::optional<std::size_t> ParseCount(std::string_view field);

/// Whether the mark of a number could also be a thousands separator, as in 1,234 and 12.500.
bool LooksGrouped(std::string_view field);

} // namespace vtkOctant
