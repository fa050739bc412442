#include "trees/Cache.h"

#include <vtksys/SystemTools.hxx>

#include <algorithm>
#include <cstdlib>

namespace vtkOctant {
namespace {

/// Bounds the time of a search when the trees are tiny.
constexpr std::size_t MaxEntriesPerDevice = 256;

std::size_t BudgetOf(const octant::Device& device) {
  if (const char* mebibytes = vtksys::SystemTools::GetEnv("OCTANT_CACHE_MIB")) {
    return std::strtoull(mebibytes, nullptr, 10) << 20;
  }
  return device.capacity() / 8;
}

} // namespace

Cache& Cache::GetInstance() {
  // Never destroyed: when static destructors run, CUDA may already have shut down.
  static auto* const instance = new Cache;
  return *instance;
}

bool Cache::Find(Entry& wanted, const Fingerprint& data) {
  if (this->Find(wanted)) {
    return true;
  }
  wanted.Content = data.HashContent();
  return this->Find(wanted);
}

bool Cache::Find(Entry& wanted) {
  const std::lock_guard lock(this->Mutex);
  const auto found =
      std::find_if(this->Entries.begin(), this->Entries.end(), [&](const Entry& entry) {
        return entry.Type == wanted.Type && entry.Device == wanted.Device &&
               (entry.Identity == wanted.Identity || entry.Content == wanted.Content);
      });
  if (found == this->Entries.end()) {
    return false;
  }
  found->Identity = wanted.Identity;
  wanted.Value = found->Value;
  this->Entries.splice(this->Entries.begin(), this->Entries, found);
  return true;
}

void Cache::Insert(const Entry& entry) {
  const std::lock_guard lock(this->Mutex);
  this->Entries.push_front(entry);
  this->Trim(*entry.Device, BudgetOf(*entry.Device));
}

bool Cache::Clear(const octant::Device& device) {
  const std::lock_guard lock(this->Mutex);
  return this->Trim(device, 0);
}

bool Cache::Trim(const octant::Device& device, std::size_t budget) {
  const std::size_t before = this->Entries.size();
  std::size_t bytes = 0;
  std::size_t count = 0;
  for (auto entry = this->Entries.begin(); entry != this->Entries.end();) {
    const bool onDevice = entry->Device == &device;
    bytes += onDevice ? entry->Bytes : 0;
    count += onDevice ? 1 : 0;
    const bool excess = onDevice && (bytes > budget || count > MaxEntriesPerDevice);
    entry = excess && entry->Value.use_count() == 1 ? this->Entries.erase(entry) : std::next(entry);
  }
  return this->Entries.size() < before;
}

} // namespace vtkOctant
