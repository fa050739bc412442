// Data sets on their way to another rank.
//
// VTK's own marshalling goes through its legacy file format, which is slow, rounds an image's
// origin and spacing, and drops its direction.
#pragma once

#include <vtkDataSet.h>

#include "archive/Encoding.h"
#include "archive/Message.h"

namespace vtkOctant {

/// Packed data sets, each after its size.
using Parcel = std::vector<char>;

inline void AddToParcel(vtkDataSet* data, Parcel& parcel) {
  const std::vector<char> bytes = Pack(data);
  const std::uint64_t size = bytes.size();
  for (const std::string_view run : {BytesOf(size), {bytes.data(), size}}) {
    parcel.insert(parcel.end(), run.begin(), run.end());
  }
}

inline std::vector<vtkSmartPointer<vtkDataSet>> OpenParcel(const Parcel& parcel) {
  std::vector<vtkSmartPointer<vtkDataSet>> all;
  for (std::string_view rest(parcel.data(), parcel.size()); !rest.empty();) {
    const std::string_view bytes = Decoder(rest).Text();
    all.emplace_back(vtkDataSet::SafeDownCast(Unpack(bytes.data(), bytes.size())));
    rest.remove_prefix(sizeof(std::uint64_t) + bytes.size());
  }
  return all;
}

} // namespace vtkOctant
