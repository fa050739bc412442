// Sorting, scanning and gathering, for both backends. Include it from .cu files only.
#pragma once

#include "execution/atomic.h"
#include "execution/launch.h"
#include "execution/transfer.h"

namespace octant {

/// Stably sorts both buffers by keys that are below 2^bits.
template <class Key>
void sortByKey(Buffer<Key>& keys, Buffer<Index>& values, int bits) {
  if (keys.empty()) {
    return;
  }
  Device& device = keys.device();
  Buffer<Key> spareKeys(device, keys.size());
  Buffer<Index> spareValues(device, keys.size());
  Alternating<Key> sortedKeys{keys.span().data(), spareKeys.span().data()};
  Alternating<Index> sortedValues{values.span().data(), spareValues.span().data()};
  device.sort(sortedKeys, sortedValues, keys.size(), bits);
  if (sortedKeys.current != keys.span().data()) {
    keys.swap(spareKeys);
  }
  if (sortedValues.current != values.span().data()) {
    values.swap(spareValues);
  }
}

namespace detail {

template <class T, class Value>
struct Tabulator {
  Span<T> values;
  Value value;

  OCTANT_INLINE void operator()(std::size_t i) const { values[i] = value(i); }
};

} // namespace detail

/// The buffer of `value(i)` for each i below `count`.
template <class T, class Value>
Buffer<T> tabulate(Device& device, std::size_t count, Value value) {
  Buffer<T> buffer(device, count);
  forEach(device, count, detail::Tabulator<T, Value>{buffer.span(), value});
  return buffer;
}

Buffer<Index> identities(Device& device, std::size_t count);

/// Where each item's output starts if item i has `sizeOf(i)` elements; the total comes last.
template <class SizeOf>
Buffer<std::uint64_t> offsetsOf(Device& device, std::size_t count, SizeOf sizeOf) {
  auto offsets = tabulate<std::uint64_t>(device, count + 1, [=] OCTANT_HD(std::size_t i) {
    return i < count ? static_cast<std::uint64_t>(sizeOf(i)) : 0;
  });
  device.exclusiveScan(offsets.span().data(), offsets.size());
  return offsets;
}

/// In ascending order, each i below `count`, repeated `copiesOf(i)` times.
template <class CopiesOf>
Buffer<Index> selectIndices(Device& device, std::size_t count, CopiesOf copiesOf) {
  const Buffer<std::uint64_t> offsetBuffer = offsetsOf(device, count, copiesOf);
  Buffer<Index> selection(device, downloadOne(offsetBuffer, count));
  const auto offsets = offsetBuffer.view();
  const auto selected = selection.span();
  forEach(device, selection.empty() ? 0 : count, [=] OCTANT_HD(Index i) {
    for (std::uint64_t place = offsets[i]; place < offsets[i + 1]; ++place) {
      selected[place] = i;
    }
  });
  return selection;
}

/// Appends to a list on the device from many threads, in no particular order.
template <class T>
struct Appender {
  Span<T> items;
  Span<Index> count;

  OCTANT_INLINE void operator()(const T& item) const { items[atomic::add(count[0], 1U)] = item; }
};

template <class T>
struct UnorderedList {
  Buffer<T> items;
  Buffer<Index> count;

  UnorderedList(Device& device, std::size_t capacity)
      : items(device, capacity), count(Buffer<Index>::filled(device, 1, 0)) {}

  Appender<T> appender() { return {items.span(), count.span()}; }
};

} // namespace octant
