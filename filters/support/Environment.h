#pragma once

#include <vtksys/SystemTools.hxx>

#include <charconv>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>

#include "execution/error.h"

namespace vtkOctant {

/// None if the variable is unset or empty. Throws if it is not a whole number.
inline std::optional<std::size_t> NumberInEnvironment(const char* name) {
  const char* text = vtksys::SystemTools::GetEnv(name);
  if (text == nullptr || *text == '\0') {
    return std::nullopt;
  }
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text, text + std::strlen(text), number);
  if (error != std::errc() || *end != '\0') {
    throw octant::Error(std::string("The environment variable ") + name + " is '" + text +
                        "'. Set it to a whole number, without a unit.");
  }
  return number;
}

} // namespace vtkOctant
