#include "trees/Cache.h"

#include <vtkCommand.h>
#include <vtkSmartPointer.h>

#include <algorithm>
#include <utility>

#include "support/Environment.h"

namespace vtkOctant {
namespace {

/// Bounds the time of a search when the trees are tiny.
constexpr std::size_t MaxEntriesPerDevice = 256;

thread_local const void* Visitor = nullptr;

std::size_t BudgetOf(const octant::Device& device) {
  const std::optional<std::size_t> mebibytes = NumberInEnvironment("OCTANT_CACHE_MIB");
  return mebibytes ? *mebibytes << 20 : device.capacity() / 8;
}

} // namespace

/// Observes an array, which owns it and so takes it along when it goes.
class Cache::Watcher final : public vtkCommand {
public:
  explicit Watcher(const void* array) : Array(array) { this->InitializeObjectBase(); }
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  void Execute(vtkObject* /*caller*/, unsigned long /*event*/, void* /*data*/) override {
    this->Untie();
  }

protected:
  ~Watcher() override {
    this->Untie();
    const std::lock_guard lock(GetInstance().Mutex);
    GetInstance().Watched.erase(this->Array);
  }

private:
  void Untie() const {
    if (GetInstance().Untie(this->Array)) {
      GetInstance().TrimDevices();
    }
  }

  const void* Array;
};

Cache::Visit::Visit(const void* user, octant::Device& device) : Outer(Visitor) {
  const std::lock_guard lock(GetInstance().Mutex);
  GetInstance().Devices.insert(&device);
  Visitor = user;
}

Cache::Visit::~Visit() { Visitor = this->Outer; }

Cache& Cache::GetInstance() {
  // Never destroyed: when static destructors run, CUDA may already have shut down.
  static auto* const instance = new Cache;
  return *instance;
}

bool Cache::Find(Entry& wanted, const Fingerprint& data) {
  if (this->Match(wanted, data)) {
    return true;
  }
  wanted.Content = data.HashContent();
  return this->Match(wanted, data);
}

bool Cache::Match(Entry& wanted, const Fingerprint& data) {
  const std::lock_guard lock(this->Mutex);
  const auto found =
      std::find_if(this->Entries.begin(), this->Entries.end(), [&](const Entry& entry) {
        return entry.Type == wanted.Type && entry.Device == wanted.Device &&
               (entry.Identity == wanted.Identity || entry.Content == wanted.Content);
      });
  if (found == this->Entries.end()) {
    return false;
  }
  this->Tie(*found, data);
  wanted.Value = found->Value;
  this->Entries.splice(this->Entries.begin(), this->Entries, found);
  return true;
}

void Cache::Insert(const Entry& entry, const Fingerprint& data) {
  const std::size_t budget = BudgetOf(*entry.Device);
  {
    const std::lock_guard lock(this->Mutex);
    this->Tie(this->Entries.emplace_front(entry), data);
  }
  std::size_t bytes = 0;
  std::size_t count = 0;
  this->DropIf([&](const Entry& other) {
    if (other.Device != entry.Device) {
      return false;
    }
    bytes += other.Bytes;
    ++count;
    return (bytes > budget || count > MaxEntriesPerDevice) && other.IsIdle();
  });
}

void Cache::Tie(Entry& entry, const Fingerprint& data) {
  entry.Identity = data.GetIdentity();
  if (Visitor != nullptr) {
    entry.Users.insert(Visitor);
  }
  entry.Arrays.clear();
  for (vtkDataArray* array : data.GetOrigins()) {
    entry.Arrays.insert(array);
    if (this->Watched.insert(array).second) {
      array->AddObserver(vtkCommand::ModifiedEvent, vtk::TakeSmartPointer(new Watcher(array)));
    }
  }
}

bool Cache::Untie(const void* keeper) {
  return this->DropIf([keeper](Entry& entry) {
    entry.Users.erase(keeper);
    if (entry.Arrays.count(keeper) != 0) {
      entry.Arrays.clear();
    }
    return entry.Users.empty() && entry.Arrays.empty();
  });
}

Cache::Usage Cache::GetUsage(const octant::Device& device) {
  Usage usage{0, BudgetOf(device)};
  const std::lock_guard lock(this->Mutex);
  for (const Entry& entry : this->Entries) {
    usage.Bytes += entry.Device == &device ? entry.Bytes : 0;
  }
  return usage;
}

void Cache::Release(const void* user) {
  this->Untie(user);
  this->TrimDevices();
}

bool Cache::EvictOldest(const octant::Device& device) {
  std::list<Entry> dropped;
  const std::lock_guard lock(this->Mutex);
  const auto oldest =
      std::find_if(this->Entries.rbegin(), this->Entries.rend(),
                   [&](const Entry& entry) { return entry.Device == &device && entry.IsIdle(); });
  if (oldest != this->Entries.rend()) {
    dropped.splice(dropped.end(), this->Entries, std::prev(oldest.base()));
  }
  return !dropped.empty();
}

bool Cache::DropIf(const std::function<bool(Entry&)>& goes) {
  // They are destroyed after the lock is, since a value may own an array that has a Watcher.
  std::list<Entry> dropped;
  const std::lock_guard lock(this->Mutex);
  for (auto next = this->Entries.begin(); next != this->Entries.end();) {
    if (const auto entry = next++; goes(*entry)) {
      dropped.splice(dropped.end(), this->Entries, entry);
    }
  }
  return !dropped.empty();
}

void Cache::TrimDevices() {
  std::unique_lock lock(this->Mutex);
  const std::set<octant::Device*> devices = this->Devices;
  lock.unlock();
  for (octant::Device* device : devices) {
    device->trim();
  }
}

} // namespace vtkOctant
