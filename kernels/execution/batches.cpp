#include "execution/batches.h"

#include "execution/lease.h"

namespace octant {

void Batches::run(const Progress& progress, const std::function<void(const Batch&)>& work) {
  if (size_ == 0) {
    return;
  }
  constexpr std::size_t mostBytes = std::size_t{256} << 20;
  std::size_t bytesEach = 1;
  for (const auto& stream : streams_) {
    bytesEach += stream->bytesEach();
  }
  Lease* lease = Lease::on(device_);
  const std::size_t largest =
      lease != nullptr ? lesser(largest_, lease->terms().largestBatch) : largest_;
  const std::size_t batchCount = divideUp(size_, lesser(largest, divideUp(mostBytes, bytesEach)));
  const std::size_t capacity = divideUp(size_, batchCount);
  const auto noteUnfinished = [lease](std::size_t size) {
    if (lease != nullptr) {
      lease->unfinishedBatch_ = size;
    }
  };
  noteUnfinished(capacity);
  for (const auto& stream : streams_) {
    stream->allocate(device_, 0, capacity);
    stream->allocate(device_, 1, batchCount > 1 ? capacity : 0);
  }

  const auto share = [&](std::size_t count) {
    return static_cast<double>(count) / static_cast<double>(size_);
  };
  const auto load = [&](int side, std::size_t first, const Fence& after) {
    Batch batch{first, lesser(capacity, size_ - first), {}};
    if (device_.backend() == Backend::Cpu) {
      batch.progress = portion(progress, share(first), share(first + batch.count));
    }
    for (const auto& stream : streams_) {
      stream->load(side, batch, after);
    }
    return batch;
  };
  const auto deliver = [&](int side, const Batch& batch, const Fence& after) {
    for (const auto& stream : streams_) {
      stream->deliver(side, batch, after);
    }
  };

  Batch previous;
  current_ = load(side_, 0, {});
  report(progress, 0);
  while (current_.count > 0) {
    const std::size_t end = current_.first + current_.count;
    const Fence previousIsDone = device_.fence();
    work(current_);
    side_ = 1 - side_;
    deliver(side_, previous, previousIsDone);
    previous = std::exchange(current_, load(side_, end, previousIsDone));
    report(progress, share(end));
  }
  deliver(1 - side_, previous, {});
  noteUnfinished(0);
}

} // namespace octant
