// A tree lists what it is made of, once: `static auto parts(Self&)` ties its buffers, its vectors,
// its plain values, and the members that list parts of their own. Saving, loading and counting
// bytes all follow that list.
#pragma once

#include <tuple>

#include "execution/buffer.h"

namespace octant {

class Loader;

namespace detail {

template <class T, class = void>
inline constexpr bool hasParts = false;
template <class T>
inline constexpr bool hasParts<T, std::void_t<decltype(T::parts(std::declval<T&>()))>> = true;

template <class T>
std::size_t deviceBytes(const T& /*onHost*/) {
  return 0;
}

template <class T>
std::size_t deviceBytes(const Buffer<T>& buffer) {
  return buffer.bytes();
}

} // namespace detail

/// Calls `visit` on each buffer, vector and plain value, in the order listed.
template <class T, class Visit>
void forEachPart(T& whole, const Visit& visit) {
  if constexpr (detail::hasParts<T>) {
    std::apply([&](auto&... part) { (forEachPart(part, visit), ...); }, T::parts(whole));
  } else {
    visit(whole);
  }
}

/// On the device.
template <class T>
std::size_t bytesOfParts(const T& whole) {
  std::size_t bytes = 0;
  forEachPart(whole, [&](const auto& part) { bytes += detail::deviceBytes(part); });
  return bytes;
}

} // namespace octant
