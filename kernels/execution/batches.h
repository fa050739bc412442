// Streaming arrays of any length through a device. While the device works on one batch, the host
// delivers the one before and loads the next.
#pragma once

#include <memory>

#include "execution/progress.h"
#include "execution/transfer.h"

namespace octant {

struct Batch {
  std::size_t first = 0;
  std::size_t count = 0;
  /// Within the batch. Empty on a GPU, where it would make the host wait.
  Progress progress;
};

/// Gives an array's part for the batch being worked on. It is empty if the array is.
template <class T>
using BatchView = std::function<Span<T>()>;

/// Declare the arrays, which must outlive it, and then run.
class Batches {
public:
  /// A batch has at most `largest` elements, and fewer if they are very wide or a Lease says so.
  Batches(Device& device, std::size_t size, std::size_t largest)
      : device_(device), size_(size), largest_(largest) {}

  /// For elements that take about as long as a ray: enough of them to fill the device, and few
  /// enough for transfers to overlap and for an abort to be prompt.
  static std::size_t usualSize(const Device& device) {
    return device.backend() == Backend::Cuda ? 1U << 21 : 1U << 16;
  }

  template <class T>
  BatchView<const T> input(const Source<T>& source) {
    return add<T>(source.size > 0 ? &source : nullptr, nullptr, 0);
  }

  template <class T>
  BatchView<T> output(const Sink<T>& sink) {
    return add<T>(nullptr, &sink, sink ? 1 : 0);
  }

  /// The view has the batch's part of each array in turn.
  template <class T>
  BatchView<T> outputs(const std::vector<Sink<T>>& sinks) {
    return add<T>(nullptr, sinks.data(), sinks.size());
  }

  void run(const Progress& progress, const std::function<void(const Batch&)>& work);

private:
  /// Has room for two batches.
  class Stream {
  public:
    virtual ~Stream() = default;
    virtual std::size_t bytesEach() const = 0;
    virtual void allocate(Device& device, int side, std::size_t capacity) = 0;
    virtual void load(int side, const Batch& batch, const Fence& after) = 0;
    virtual void deliver(int side, const Batch& batch, const Fence& after) = 0;
  };

  template <class T>
  class TypedStream final : public Stream {
  public:
    TypedStream(const Source<T>* source, const Sink<T>* sinks, std::size_t sinkCount)
        : source_(source), sinks_(sinks), sinkCount_(sinkCount) {}

    Span<T> used(int side, const Batch& batch) {
      return buffers_[side].span().slice(0, width() * batch.count);
    }

    std::size_t bytesEach() const override { return width() * sizeof(T); }

    void allocate(Device& device, int side, std::size_t capacity) override {
      buffers_[side] = Buffer<T>(device, width() * capacity);
    }

    void load(int side, const Batch& batch, const Fence& after) override {
      if (source_ != nullptr) {
        upload(buffers_[side].device(), *source_, batch.first, used(side, batch), after);
      }
    }

    void deliver(int side, const Batch& batch, const Fence& after) override {
      for (std::size_t i = 0; i < sinkCount_; ++i) {
        if (sinks_[i]) {
          download<T>(buffers_[side].device(),
                      used(side, batch).slice(i * batch.count, batch.count), sinks_[i], batch.first,
                      after);
        }
      }
    }

  private:
    std::size_t width() const { return source_ != nullptr ? 1 : sinkCount_; }

    const Source<T>* source_;
    const Sink<T>* sinks_;
    std::size_t sinkCount_;
    Buffer<T> buffers_[2];
  };

  template <class T>
  BatchView<T> add(const Source<T>* source, const Sink<T>* sinks, std::size_t sinkCount) {
    const auto stream = std::make_shared<TypedStream<T>>(source, sinks, sinkCount);
    streams_.push_back(stream);
    return [this, stream] { return stream->used(side_, current_); };
  }

  Device& device_;
  std::size_t size_;
  std::size_t largest_;
  std::vector<std::shared_ptr<Stream>> streams_;
  Batch current_;
  int side_ = 0;
};

} // namespace octant
