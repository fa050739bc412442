#include "execution/host_memory.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

namespace octant {
namespace {

using Path = std::filesystem::path;

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// The names that one version of Linux's control groups uses.
struct GroupFiles {
  /// What follows the hierarchy's number in /proc/self/cgroup.
  std::string controller;
  const char* mount;
  const char* limit;
  const char* usage;
  const char* activeCache;
  const char* inactiveCache;
};

/// The number after the word `key`, or with no key the one that the file starts with.
std::optional<std::size_t> readNumber(const Path& path, const std::string& key = "") {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) {
  }
  std::size_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

std::optional<Path> findOwnGroup(const Path& root, const GroupFiles& files) {
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (const std::size_t start = line.find(files.controller); start != std::string::npos) {
      return Path(line.substr(start + files.controller.size())).relative_path();
    }
  }
  return std::nullopt;
}

void narrowToGroup(const Path& folder, const GroupFiles& files, HostMemory& memory) {
  const std::size_t limit = readNumber(folder / files.limit).value_or(unlimited);
  if (limit > memory.total) {
    return;
  }
  const std::size_t usage = readNumber(folder / files.usage).value_or(0);
  const std::size_t cache = readNumber(folder / "memory.stat", files.activeCache).value_or(0) +
                            readNumber(folder / "memory.stat", files.inactiveCache).value_or(0);
  const std::size_t used = std::min(usage - std::min(cache, usage), limit);
  memory = {limit, std::min(memory.available, limit - used)};
}

/// The limits of all the groups above the process hold too. A container sees only its own group,
/// at the top.
void narrowToGroups(const Path& root, const GroupFiles& files, HostMemory& memory) {
  if (const std::optional<Path> own = findOwnGroup(root, files)) {
    Path folder = root / files.mount;
    narrowToGroup(folder, files, memory);
    for (const Path& name : *own) {
      narrowToGroup(folder /= name, files, memory);
    }
  }
}

} // namespace

HostMemory measureHostMemory(const Path& root) {
  const auto ofMachine = [&](const char* key) {
    return readNumber(root / "proc/meminfo", key).value_or(unlimited / 1024) * 1024;
  };
  HostMemory memory{ofMachine("MemTotal:"), ofMachine("MemAvailable:")};
  narrowToGroups(
      root,
      {"0::", "sys/fs/cgroup", "memory.max", "memory.current", "active_file", "inactive_file"},
      memory);
  narrowToGroups(root,
                 {":memory:", "sys/fs/cgroup/memory", "memory.limit_in_bytes",
                  "memory.usage_in_bytes", "total_active_file", "total_inactive_file"},
                 memory);
  return memory;
}

std::size_t HostMemoryGauge::availableFor(double bytes) {
  const std::lock_guard lock(mutex_);
  requestedSince_ += bytes;
  if (Clock::now() >= expiry_ || 16 * requestedSince_ > static_cast<double>(available_)) {
    available_ = measureHostMemory(root_).available;
    expiry_ = Clock::now() + shelfLife_;
    requestedSince_ = bytes;
  }
  return available_;
}

} // namespace octant
