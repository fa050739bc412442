// The processes that serve one request together, and how they talk.
//
// Every rank makes the same calls in the same order, from one thread and inside Together(). Each
// call first asks whether any rank has failed, which a failed rank answers from its handler. So a
// failure anywhere ends the work everywhere, and nobody is left waiting.
#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <functional>
#include <numeric>
#include <type_traits>
#include <vector>

class vtkInformation;
class vtkMultiProcessController;

namespace vtkOctant {

/// The user has asked to stop.
class Aborted : public std::exception {};

/// The work may succeed if it starts again.
class Retry : public std::exception {};

/// A list for or from each rank.
template <class T>
using ByRank = std::vector<std::vector<T>>;

class Ranks {
public:
  /// This process alone.
  Ranks() = default;

  /// Those of ParaView's controller.
  static Ranks All();

  /// All, if the pipeline's request is for one piece on each. Else this one alone.
  static Ranks Serving(vtkInformation* request);

  int Count() const { return this->Size; }
  int Own() const { return this->Rank; }
  bool IsAlone() const { return this->Size == 1; }

  /// Runs `work`. If it throws on any rank, all throw: the first rank's error, or else Aborted, or
  /// else Retry. Calls may nest.
  void Together(const std::function<void()>& work) const;

  /// The ranks on this one's machine, and its place among them.
  struct Host {
    int Count, Place;

    /// The most threads for one rank. Ranks that are not bound to cores would otherwise each start
    /// a thread on every one.
    std::size_t ShareOfCores() const;
  };
  Host FindHost() const;

  /// Each rank's value.
  template <class T>
  std::vector<T> Gather(const T& own) const {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<T> all(this->Size);
    this->GatherBytes(&own, sizeof(T), all.data());
    return all;
  }

  /// Joins the ranks' values in their order, so that all get the same bits.
  template <class T, class Join>
  T Reduce(const T& own, Join join) const {
    const std::vector<T> all = this->Gather(own);
    return std::accumulate(all.begin() + 1, all.end(), all.front(), join);
  }

  std::size_t Sum(std::size_t own) const { return this->Reduce(own, std::plus<>()); }
  bool Any(bool own) const { return this->Sum(own ? 1 : 0) > 0; }

  /// Element by element, for lists that are equally long on all ranks.
  std::vector<std::uint64_t> SumEach(const std::vector<std::uint64_t>& own) const;
  std::vector<double> LeastOfEach(const std::vector<double>& own) const;

  /// Each rank's list.
  template <class T>
  ByRank<T> GatherLists(std::vector<T> own) const {
    const std::vector<std::size_t> sizes = this->Gather(own.size());
    ByRank<T> lists(this->Size);
    lists[this->Rank] = std::move(own);
    this->Broadcast(MessagesOf(lists, sizes));
    return lists;
  }

  /// Those lists as one.
  template <class T>
  std::vector<T> Concatenate(std::vector<T> own) const {
    std::vector<T> all;
    for (const std::vector<T>& list : this->GatherLists(std::move(own))) {
      all.insert(all.end(), list.begin(), list.end());
    }
    return all;
  }

  /// Sends each rank its list, and returns those that were sent to this one.
  template <class T>
  ByRank<T> Exchange(ByRank<T> sent) const {
    std::vector<std::size_t> sizes(this->Size);
    std::transform(sent.begin(), sent.end(), sizes.begin(),
                   [](const std::vector<T>& list) { return list.size(); });
    ByRank<T> received(this->Size);
    const std::vector<Message> outgoing = MessagesOf(sent, sizes);
    received[this->Rank].swap(sent[this->Rank]);
    this->Swap(outgoing, MessagesOf(received, this->Transpose(sizes)));
    return received;
  }

private:
  struct Message {
    char* Bytes;
    std::size_t Size;
  };

  /// Gives the lists these sizes.
  template <class T>
  static std::vector<Message> MessagesOf(ByRank<T>& lists, const std::vector<std::size_t>& sizes) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<Message> messages;
    for (std::size_t rank = 0; rank < lists.size(); ++rank) {
      lists[rank].resize(sizes[rank]);
      messages.push_back({reinterpret_cast<char*>(lists[rank].data()), sizes[rank] * sizeof(T)});
    }
    return messages;
  }

  /// Throws if any rank has failed. Nothing may fail between it and the transfer that it guards.
  void RequireAllWell() const;

  void GatherBytes(const void* own, std::size_t size, void* all) const;
  /// From each rank, the value that it has for this one.
  std::vector<std::size_t> Transpose(const std::vector<std::size_t>& own) const;
  void Broadcast(const std::vector<Message>& byRank) const;
  void Swap(const std::vector<Message>& outgoing, const std::vector<Message>& incoming) const;

  vtkMultiProcessController* Controller = nullptr;
  int Size = 1;
  int Rank = 0;
};

/// The part [First, End) of `size` things that falls to one of `count` takers.
struct Portion {
  Portion(std::size_t size, std::size_t taker, std::size_t count)
      : First(StartOf(size, taker, count)), End(StartOf(size, taker + 1, count)) {}

  std::size_t First, End;

private:
  static std::size_t StartOf(std::size_t size, std::size_t taker, std::size_t count) {
    return size / count * taker + std::min(taker, size % count);
  }
};

} // namespace vtkOctant
