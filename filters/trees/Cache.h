#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <set>
#include <typeindex>

#include "execution/device.h"
#include "execution/phases.h"
#include "trees/Fingerprint.h"

namespace vtkOctant {

/// Keeps what filters have built, for all filters and threads of the process.
///
/// An entry lasts while a filter that has used it lives, or the arrays in which it was last seen
/// live unmodified. Past a device's budget the entries unused for longest go sooner, but never one
/// that a filter is working with.
class Cache {
public:
  /// While it lives, what its thread fetches is kept for `user`, until Release.
  class Visit {
  public:
    Visit(const void* user, octant::Device& device);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit();

  private:
    const void* Outer;
  };

  static Cache& GetInstance();

  /// The T made from this data on this device. If there is none, `build()` makes a shared pointer
  /// to it, and its `bytes()` count toward the budget.
  template <class T, class Build>
  std::shared_ptr<const T> Fetch(octant::Device& device, const Fingerprint& data, Build build) {
    Entry wanted{typeid(T), &device, data.GetIdentity()};
    if (!this->Find(wanted, data)) {
      const octant::PhaseClock::Building building;
      const std::shared_ptr<const T> built = build();
      wanted.Value = built;
      wanted.Bytes = built->bytes();
      this->Insert(wanted, data);
    }
    return std::static_pointer_cast<const T>(wanted.Value);
  }

  /// Whether Fetch would find a T without building it.
  template <class T>
  bool Holds(const octant::Device& device, const Fingerprint& data) {
    Entry wanted{typeid(T), &device, data.GetIdentity()};
    return this->Find(wanted, data);
  }

  /// Drops the entry on a device that has been idle for longest, and returns whether there was one.
  bool EvictOldest(const octant::Device& device);

  struct Usage {
    std::size_t Bytes, Budget;
  };
  Usage GetUsage(const octant::Device& device);

  /// Drops what only this user has kept, and has its devices give back their spare memory.
  void Release(const void* user);

private:
  struct Entry {
    std::type_index Type;
    const octant::Device* Device;
    std::vector<std::uint64_t> Identity;
    // NOLINTBEGIN(*-member-init)
    std::optional<Fingerprint::Hash> Content{};
    std::shared_ptr<const void> Value{};
    std::size_t Bytes = 0;
    std::set<const void*> Users{};
    /// Empty once any of them has changed or gone.
    std::set<const void*> Arrays{};
    // NOLINTEND(*-member-init)

    bool IsIdle() const { return this->Value.use_count() == 1; }
  };

  class Watcher;

  /// Looks by identity, and hashes the content only if that fails.
  bool Find(Entry& wanted, const Fingerprint& data);
  /// Fills in the value of an entry that matches by identity or content.
  bool Match(Entry& wanted, const Fingerprint& data);
  void Insert(const Entry& entry, const Fingerprint& data);
  /// Ties an entry to the data and to the visitor. The mutex is held.
  void Tie(Entry& entry, const Fingerprint& data);
  /// Drops the entries that nothing keeps once this user or array no longer does, and returns
  /// whether there were any.
  bool Untie(const void* keeper);
  /// Asks about each entry, from the one used last on, and returns whether any went.
  bool DropIf(const std::function<bool(Entry&)>& goes);
  void TrimDevices();

  std::mutex Mutex;
  /// The one used last comes first.
  std::list<Entry> Entries;
  /// The arrays that have a Watcher.
  std::set<const void*> Watched;
  std::set<octant::Device*> Devices;
};

} // namespace vtkOctant
