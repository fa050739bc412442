#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <typeindex>

#include "execution/device.h"
#include "trees/Fingerprint.h"

namespace vtkOctant {

/// Keeps what filters have built, for all filters and threads of the process. Past a device's
/// budget the entries unused for longest go, but never one that a filter is still using.
class Cache {
public:
  static Cache& GetInstance();

  /// The T made from this data on this device. If there is none, `build()` makes a shared pointer
  /// to it, and its `bytes()` count toward the budget.
  template <class T, class Build>
  std::shared_ptr<const T> Fetch(octant::Device& device, const Fingerprint& data, Build build) {
    Entry wanted{typeid(T), &device, data.GetIdentity()};
    if (!this->Find(wanted, data)) {
      const std::shared_ptr<const T> built = build();
      wanted.Value = built;
      wanted.Bytes = built->bytes();
      this->Insert(wanted);
    }
    return std::static_pointer_cast<const T>(wanted.Value);
  }

  /// Whether Fetch would find a T without building it.
  template <class T>
  bool Holds(const octant::Device& device, const Fingerprint& data) {
    Entry wanted{typeid(T), &device, data.GetIdentity()};
    return this->Find(wanted, data);
  }

  /// Drops all that is not in use on a device, and returns whether there was any.
  bool Clear(const octant::Device& device);

private:
  struct Entry {
    std::type_index Type;
    const octant::Device* Device;
    std::vector<std::uint64_t> Identity;
    std::optional<Fingerprint::Hash> Content{}; // NOLINT(*-member-init)
    std::shared_ptr<const void> Value{};        // NOLINT(*-member-init)
    std::size_t Bytes = 0;
  };

  /// Looks by identity, and hashes the content only if that fails.
  bool Find(Entry& wanted, const Fingerprint& data);
  /// Fills in the value of an entry that matches by identity or content.
  bool Find(Entry& wanted);
  void Insert(const Entry& entry);
  bool Trim(const octant::Device& device, std::size_t budget);

  std::mutex Mutex;
  /// The one used last comes first.
  std::list<Entry> Entries;
};

} // namespace vtkOctant
