#include "particles/Dealing.h"

#include "support/Parallel.h"

namespace vtkOctant {
namespace {

/// For each rank, the slots of the rows that go there.
using Hands = ByRank<std::size_t>;

/// The first id of each rank but the first, from an even sample of all rows.
std::vector<double> FindBorders(const Ranks& ranks, const double* ids, const RowOrder& rows) {
  // The ranks' shares then differ by about one part in 32.
  constexpr std::size_t samplesPerRank = 1024;
  const std::size_t stride = 1 + ranks.Sum(rows.Count) / (samplesPerRank * ranks.Count());
  std::vector<double> sample;
  for (std::size_t row = 0; row < rows.Count; row += stride) {
    sample.push_back(ids[rows[row]]);
  }
  sample = ranks.Concatenate(std::move(sample));
  std::sort(sample.begin(), sample.end());
  std::vector<double> borders;
  for (int rank = 1; rank < ranks.Count() && !sample.empty(); ++rank) {
    borders.push_back(sample[sample.size() * rank / ranks.Count()]);
  }
  return borders;
}

Hands SplitByIds(const Ranks& ranks, const double* ids, const RowOrder& rows) {
  const std::vector<double> borders = FindBorders(ranks, ids, rows);
  Hands hands(ranks.Count());
  for (std::size_t row = 0; row < rows.Count; ++row) {
    const auto next = std::upper_bound(borders.begin(), borders.end(), ids[rows[row]]);
    hands[next - borders.begin()].push_back(rows[row]);
  }
  return hands;
}

/// Frees the old values before the new ones come.
Numbers DealNumbers(const Ranks& ranks, const Hands& hands, Numbers array) {
  const std::string name = array->GetName();
  const std::size_t components = array->GetNumberOfComponents();
  ByRank<double> sent(hands.size());
  for (std::size_t rank = 0; rank < hands.size(); ++rank) {
    sent[rank].resize(hands[rank].size() * components);
    ForEach(hands[rank].size(), [&, values = array->GetPointer(0)](std::size_t row) {
      std::copy_n(values + hands[rank][row] * components, components,
                  sent[rank].data() + row * components);
    });
  }
  array->Initialize();
  const ByRank<double> received = ranks.Exchange(std::move(sent));
  std::size_t total = 0;
  for (const std::vector<double>& values : received) {
    total += values.size();
  }
  array = NewArray<double>(name.c_str(), total / components, static_cast<int>(components));
  double* next = array->GetPointer(0);
  for (const std::vector<double>& values : received) {
    next = std::copy(values.begin(), values.end(), next);
  }
  return array;
}

/// Each text travels with a letter after it that UTF-8 never has.
vtkSmartPointer<vtkStringArray> DealTexts(const Ranks& ranks, const Hands& hands,
                                          vtkStringArray* array, std::size_t count) {
  constexpr char end = '\xFF';
  ByRank<char> sent(hands.size());
  for (std::size_t rank = 0; rank < hands.size(); ++rank) {
    for (const std::size_t slot : hands[rank]) {
      const std::string& text = array->GetValue(static_cast<vtkIdType>(slot));
      sent[rank].insert(sent[rank].end(), text.begin(), text.end());
      sent[rank].push_back(end);
    }
  }
  array->Initialize();
  auto dealt = NewTexts(array->GetName(), count);
  vtkStdString* next = dealt->GetPointer(0);
  for (const std::vector<char>& letters : ranks.Exchange(std::move(sent))) {
    for (auto first = letters.begin(); first != letters.end();) {
      const auto last = std::find(first, letters.end(), end);
      (next++)->assign(first, last);
      first = last + 1;
    }
  }
  return dealt;
}

} // namespace

RowOrder DealByIds(const Ranks& ranks, std::size_t ids, Staging& staging, const RowOrder& rows) {
  const Hands hands = SplitByIds(ranks, staging.NumbersOf(ids)->GetPointer(0), rows);
  staging.Points = DealNumbers(ranks, hands, staging.Points);
  const std::size_t count = staging.Points->GetNumberOfTuples();
  for (std::size_t index = 0; index < staging.Arrays.size(); ++index) {
    if (auto* texts = vtkStringArray::SafeDownCast(staging.Arrays[index])) {
      staging.Arrays[index] = DealTexts(ranks, hands, texts, count);
    } else {
      staging.Arrays[index] = DealNumbers(ranks, hands, staging.NumbersOf(index));
    }
  }
  return {count, std::nullopt};
}

} // namespace vtkOctant
