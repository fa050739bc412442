// Reductions by group whose results do not depend on the order of the threads, and so are the
// same on both backends. Include it from .cu files only.
#pragma once

#include "execution/algorithms.h"

namespace octant {

/// An item's contribution to a group; none if `group` is noIndex.
template <class T>
struct Term {
  Index group;
  T value;
};

namespace detail {

/// Reduction::merge joins two values, and Reduction::commit adds one to a total atomically.
/// Neighbouring items mostly share their group, so few values reach the totals.
template <class Reduction, class TermOf>
struct ReduceByGroup {
  using Scratch = NoScratch;
  using Value = typename Reduction::Value;
  static constexpr int residentGroups = 32;
  static constexpr Index tile = 16 * lanes::width;

  TermOf termOf;
  Span<typename Reduction::Total> totals;
  Index count;

  OCTANT_INLINE void commit(const Term<Value>& term) const {
    if (term.group != noIndex) {
      Reduction::commit(totals[term.group], term.value);
    }
  }

  OCTANT_INLINE void operator()(Index group, Scratch& /*scratch*/) const {
    const Index end = group * tile + lesser(count - group * tile, +tile);
    PerLane<Term<Value>> open({noIndex, Reduction::identity()});
    lanes::each([&](int lane) {
      for (Index item = group * tile + lane; item < end; item += lanes::width) {
        const Term<Value> term = termOf(item);
        if (term.group == open[lane].group) {
          open[lane].value = Reduction::merge(open[lane].value, term.value);
        } else if (term.group != noIndex) {
          commit(open[lane]);
          open[lane] = term;
        }
      }
    });
    const Index common = lanes::min([&](int lane) { return open[lane].group; });
    const Value merged = lanes::reduce(
        [&](int lane) {
          if (open[lane].group == common) {
            return open[lane].value;
          }
          commit(open[lane]);
          return Reduction::identity();
        },
        [](const Value& a, const Value& b) { return Reduction::merge(a, b); });
    lanes::once([&] { commit({common, merged}); });
  }
};

} // namespace detail

/// The totals, which start as zero bytes, of `termOf(i)` for each i below `count`.
template <class Reduction, class TermOf>
Buffer<typename Reduction::Total> reduceByGroup(Device& device, std::size_t count,
                                                std::size_t groupCount, TermOf termOf) {
  using Kernel = detail::ReduceByGroup<Reduction, TermOf>;
  auto totals = Buffer<typename Reduction::Total>::filled(device, groupCount, 0);
  forEachGroup(device, divideUp(count, Kernel::tile),
               Kernel{termOf, totals.span(), static_cast<Index>(count)});
  return totals;
}

struct IntegerSum {
  using Value = std::int64_t;
  using Total = std::int64_t;

  OCTANT_INLINE static Value identity() { return 0; }
  OCTANT_INLINE static Value merge(Value a, Value b) { return a + b; }
  OCTANT_INLINE static void commit(Total& total, Value value) { atomic::add(total, value); }
};

/// Such doubles are ordered as their bits are.
struct LargestMagnitude {
  using Value = double;
  using Total = std::uint64_t;

  OCTANT_INLINE static Value identity() { return 0; }
  OCTANT_INLINE static Value merge(Value a, Value b) { return greater(std::fabs(a), std::fabs(b)); }
  OCTANT_INLINE static void commit(Total& total, Value value) {
    atomic::raise(total, bitCast<Total>(std::fabs(value)));
  }
};

/// Sums doubles in fixed point, each to count / 2^62 of the largest term of its group.
template <class TermOf>
Buffer<double> sumByGroup(Device& device, std::size_t count, std::size_t groupCount,
                          TermOf termOf) {
  const auto largestBuffer = reduceByGroup<LargestMagnitude>(device, count, groupCount, termOf);
  const auto largest = largestBuffer.view();
  const double unit = std::ldexp(1., 62 - bitsFor(count));
  const auto stepBuffer = reduceByGroup<IntegerSum>(
      device, count, groupCount, [=] OCTANT_HD(Index i) -> Term<std::int64_t> {
        const Term<double> term = termOf(i);
        if (term.group == noIndex || term.value == 0) {
          return {noIndex, 0};
        }
        const double share = term.value / bitCast<double>(largest[term.group]);
        return {term.group, static_cast<std::int64_t>(std::rint(share * unit))};
      });
  const auto steps = stepBuffer.view();
  return tabulate<double>(device, groupCount, [=] OCTANT_HD(Index group) {
    return static_cast<double>(steps[group]) / unit * bitCast<double>(largest[group]);
  });
}

/// How many i below `count` satisfy `holds`.
template <class Predicate>
Index countIf(Device& device, std::size_t count, Predicate holds) {
  const auto total = reduceByGroup<IntegerSum>(device, count, 1, [=] OCTANT_HD(Index i) {
    return Term<std::int64_t>{0, holds(i) ? 1 : 0};
  });
  return static_cast<Index>(downloadOne(total));
}

} // namespace octant
