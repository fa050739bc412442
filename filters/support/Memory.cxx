#include "support/Memory.h"

#include <sys/resource.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <cstdlib>
#include <iomanip>
#include <mutex>
#include <new>
#include <shared_mutex>
#include <sstream>
#include <unordered_map>

#include "execution/cpu_device.h"
#include "execution/error.h"
#include "execution/host_memory.h"
#include "execution/portable.h"
#include "support/Environment.h"

namespace vtkOctant {
namespace {

constexpr std::size_t PageBytes = std::size_t{4} << 10;
constexpr std::size_t HugePageBytes = std::size_t{2} << 20;

/// The memory of arrays, each of which keeps alive the allocation that it lies in.
class Holdings {
public:
  /// Never destroyed, since arrays may outlive the plugin's statics.
  static Holdings& Get() {
    static auto* const holdings = new Holdings;
    return *holdings;
  }

  void Give(vtkAbstractArray* array, std::size_t count, const std::shared_ptr<void>& values) {
    {
      const std::lock_guard lock(this->Mutex);
      this->Held[values.get()] = values;
    }
    array->SetVoidArray(values.get(), static_cast<vtkIdType>(count), /*save=*/0,
                        vtkAbstractArray::VTK_DATA_ARRAY_USER_DEFINED);
    array->SetArrayFreeFunction([](void* memory) { Get().Release(memory); });
  }

private:
  void Release(void* memory) {
    std::unique_lock lock(this->Mutex);
    const auto held = this->Held.extract(memory);
    lock.unlock();
    // VTK keeps an array's free function when it allocates other memory for it.
    if (held.empty()) {
      std::free(memory);
    }
  }

  std::mutex Mutex;
  std::unordered_map<void*, std::shared_ptr<void>> Held;
};

std::string SizeText(double bytes) {
  const bool large = bytes >= 0x1p30;
  std::ostringstream text;
  text << std::fixed << std::setprecision(1) << bytes / (large ? 0x1p30 : 0x1p20)
       << (large ? " GiB" : " MiB");
  return text.str();
}

double AvailableFor(double bytes) {
  static octant::HostMemoryGauge host;
  auto available = static_cast<double>(host.availableFor(bytes));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    available = std::min(available, static_cast<double>(limit.rlim_cur));
  }
  const auto allowed =
      static_cast<double>(NumberInEnvironment("OCTANT_OUTPUT_LIMIT_KIB").value_or(0));
  return allowed > 0 ? std::min(available, 1024 * allowed) : available;
}

} // namespace

/// What the tasks that map one allocation share. They may outlive it.
class PageMapper {
public:
  /// An atomic addition of 0 spares the results that a page may already hold. The system may have
  /// only small pages to give, so each of those is touched.
  void Map(char* hugePage) {
    const std::shared_lock running(this->Tasks);
    if (this->IsStopped) {
      return;
    }
    for (volatile char* page = hugePage; page < hugePage + HugePageBytes; page += PageBytes) {
      __atomic_fetch_add(page, 0, __ATOMIC_RELAXED);
    }
  }

  /// Waits only for the tasks that are running. The others may have no thread left to run on.
  void Stop() {
    this->IsStopped = true;
    const std::lock_guard noneRunning(this->Tasks);
  }

private:
  std::atomic<bool> IsStopped{false};
  std::shared_mutex Tasks;
};

void RequireMemory(double bytes, const std::string& remedy, const char* what) {
  // Asking the system would take a good part of a small job's time.
  if (bytes < HugePageBytes) {
    return;
  }
  if (const double available = AvailableFor(bytes); bytes > available) {
    throw octant::Error(what + (" would need " + SizeText(bytes)) + " of memory, but only " +
                        SizeText(available) + " are available. " + remedy);
  }
}

Mapped<void> AllocateMapped(std::size_t bytes) {
  const bool huge = bytes >= HugePageBytes;
  const std::size_t alignment = huge ? HugePageBytes : alignof(std::max_align_t);
  const std::size_t size = octant::divideUp(bytes, alignment) * alignment;
  auto* memory = static_cast<char*>(std::aligned_alloc(alignment, size));
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  if (!huge) {
    return Mapped<void>(memory);
  }
  const auto mapper = std::make_shared<PageMapper>();
  Mapped<void> mapped(memory, {mapper});
  octant::adviseHugePages(memory, size);
  for (std::size_t first = 0; first < size; first += HugePageBytes) {
    tbb::this_task_arena::enqueue([mapper, start = memory + first] { mapper->Map(start); });
  }
  return mapped;
}

void FreeMapped::operator()(void* memory) const {
  if (this->Mapper) {
    this->Mapper->Stop();
  }
  std::free(memory);
}

void AllocateValues(vtkAbstractArray* array, std::size_t count) {
  if (count > 0) {
    Holdings::Get().Give(array, count, AllocateMapped(count * array->GetDataTypeSize()));
  }
}

void AllocateValues(const std::vector<vtkDataArray*>& arrays, const Ranges& counts) {
  // An array that outlives the others keeps about this much of theirs.
  constexpr std::size_t sharedBytes = 4 * HugePageBytes;
  for (std::size_t first = 0, end = 0; first < arrays.size(); first = end) {
    const auto bytesBefore = [&](std::size_t part) {
      return (counts.Start(part) - counts.Start(first)) * arrays[first]->GetDataTypeSize();
    };
    do {
      ++end;
    } while (end < arrays.size() && bytesBefore(end + 1) <= sharedBytes);
    const std::shared_ptr<void> all =
        bytesBefore(end) > 0 ? AllocateMapped(bytesBefore(end)) : nullptr;
    for (std::size_t part = first; part < end; ++part) {
      if (counts.Size(part) > 0) {
        Holdings::Get().Give(arrays[part], counts.Size(part),
                             {all, static_cast<char*>(all.get()) + bytesBefore(part)});
      }
    }
  }
}

} // namespace vtkOctant
