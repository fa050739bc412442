#pragma once

#include <stdexcept>

namespace octant {

/// Any failure of the library. The message is fit to show to a user.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// The device cannot hold a buffer. Nothing has leaked, and the device still works.
class OutOfMemory : public Error {
public:
  using Error::Error;
};

/// A transfer or a launch has failed. Nothing has leaked, but the device may not recover.
class DeviceFailure : public Error {
public:
  using Error::Error;
};

/// A mesh has no finite triangle with an area.
class NoArea : public Error {
public:
  using Error::Error;
};

/// There is no GPU that this build can use; the message says why.
class CudaUnavailable : public Error {
public:
  using Error::Error;
};

} // namespace octant
