#include "tables/RowBlocks.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <array>
#include <cctype>
#include <optional>

#include "tables/Lines.h"
#include "tables/Search.h"

namespace vtkOctant {
namespace {

/// A block stays in a core's cache.
constexpr std::size_t BlockBytes = std::size_t{256} << 10;
/// A short table is cut finer, so that all can share it.
constexpr std::size_t FewestBlocks = 64;
constexpr std::size_t LeastBlockBytes = 64;

bool IsWordLetter(char letter) {
  const auto code = static_cast<unsigned char>(letter);
  return code >= 0x80 || std::isalnum(code) != 0;
}

/// A quote within a word, such as an inch mark, opens no field. A doubled quote closes its field
/// and opens it again.
enum Quoting : std::uint8_t { BetweenWords, InWord, InQuotes };

/// The quoting after a text, by that before it.
using QuotingChange = std::array<Quoting, 3>;

QuotingChange QuotingChangeOf(std::string_view text) {
  QuotingChange change{BetweenWords, InWord, InQuotes};
  while (!text.empty()) {
    const std::size_t plain = std::min(text.find('"'), text.size());
    const bool endsInWord = plain > 0 && IsWordLetter(text[plain - 1]);
    for (Quoting& quoting : change) {
      if (plain > 0 && quoting != InQuotes) {
        quoting = endsInWord ? InWord : BetweenWords;
      }
      if (plain < text.size() && quoting != InWord) {
        quoting = quoting == InQuotes ? BetweenWords : InQuotes;
      }
    }
    text.remove_prefix(std::min(plain + 1, text.size()));
  }
  return change;
}

/// A stretch of a part, cut anywhere, and what a look at it shows.
struct Stretch {
  Span Text;
  std::size_t Part = 0;
  bool EndsPart = false;
  /// The lines that end in it, and where the last of them does.
  std::size_t Lines = 0, LinesEnd = 0;
  /// Before that, and after.
  QuotingChange Quotes{}, LaterQuotes{};
};

/// Without the empty lines at its end. Separators there stay, since they stand for empty fields.
Span WithoutEmptyEnd(const TextFile& file, Span part) {
  const Span filled = TrimEnd(file, part);
  const std::string after = file.Read(Span{filled.End, part.End}.First(BlockBytes));
  const std::size_t lineEnd = after.find_first_of("\r\n");
  return {part.Begin, filled.IsEmpty()               ? part.Begin
                      : lineEnd == std::string::npos ? part.End
                                                     : filled.End + lineEnd + 1};
}

std::vector<Stretch> StretchesOf(const TextFile& file, const std::vector<Span>& parts) {
  const std::size_t size = std::clamp((parts.back().End - parts.front().Begin) / FewestBlocks,
                                      LeastBlockBytes, BlockBytes);
  std::vector<Stretch> stretches;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (Span rest = WithoutEmptyEnd(file, parts[part]); !rest.IsEmpty();) {
      const Span text = rest.First(size);
      rest.Begin = text.End;
      stretches.push_back({text, part, rest.IsEmpty()});
    }
  }
  return stretches;
}

void Survey(const TextFile& file, Stretch& stretch, std::string& buffer) {
  // The next letter tells a CR from the start of a CRLF.
  const std::string_view text =
      file.Read({stretch.Text.Begin, stretch.Text.End + (stretch.EndsPart ? 0 : 1)}, buffer);
  const std::string_view own = text.substr(0, stretch.Text.Size());
  const std::size_t ended = own.size() - (text.substr(own.size() - 1) == "\r\n" ? 1 : 0);
  const std::string_view lines = stretch.EndsPart ? own : EndedLines(own.substr(0, ended));
  stretch.Lines = CountLines(lines);
  stretch.LinesEnd = stretch.Text.Begin + lines.size();
  stretch.Quotes = QuotingChangeOf(lines);
  stretch.LaterQuotes = QuotingChangeOf(own.substr(lines.size()));
}

/// A block does not end within quotes, where a line break is part of a field.
std::vector<RowBlock> Join(const std::vector<Stretch>& stretches) {
  std::vector<RowBlock> blocks;
  std::optional<std::size_t> begin;
  std::size_t lines = 0;
  Quoting quoting = BetweenWords;
  for (const Stretch& stretch : stretches) {
    begin = begin.value_or(stretch.Text.Begin);
    lines += stretch.Lines;
    quoting = stretch.Quotes[quoting];
    if (stretch.EndsPart || (stretch.Lines > 0 && quoting != InQuotes)) {
      blocks.push_back({{*begin, stretch.LinesEnd}, lines, stretch.Part});
      begin = stretch.EndsPart ? std::nullopt : std::optional(stretch.LinesEnd);
      lines = 0;
      quoting = BetweenWords;
    }
    quoting = stretch.LaterQuotes[quoting];
  }
  return blocks;
}

template <class T>
std::vector<T> OwnShare(const std::vector<T>& all, const Ranks& ranks) {
  const Portion own(all.size(), ranks.Own(), ranks.Count());
  return {all.data() + own.First, all.data() + own.End};
}

} // namespace

std::vector<RowBlock> ShareBlocks(const TextFile& file, const std::vector<Span>& parts,
                                  const Ranks& ranks) {
  std::vector<Stretch> own = OwnShare(StretchesOf(file, parts), ranks);
  tbb::enumerable_thread_specific<std::string> buffers;
  tbb::parallel_for(std::size_t{0}, own.size(),
                    [&](std::size_t index) { Survey(file, own[index], buffers.local()); });
  return OwnShare(Join(ranks.Concatenate(std::move(own))), ranks);
}

} // namespace vtkOctant
