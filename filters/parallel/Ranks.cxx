#include "parallel/Ranks.h"

#include <vtkInformation.h>
#include <vtkMultiProcessController.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtksys/SystemInformation.hxx>

#include <array>
#include <cstring>
#include <string_view>
#include <thread>

#include "execution/error.h"
#include "execution/portable.h"
#include "pipeline/Guard.h"

namespace vtkOctant {
namespace {

/// MPI counts in an int.
constexpr std::size_t LongestTransfer = std::size_t{1} << 30;
constexpr int Tag = 0x0c7a;

/// The gravest first.
enum class Outcome { Failed, Aborted, Retry, Well };

/// Marks what all ranks throw at once, which needs no further word between them.
struct Agreed {};

template <class Failure>
struct AgreedOn : Failure, Agreed {
  using Failure::Failure;
};

/// Throws on all ranks unless all are well.
void Agree(vtkMultiProcessController* controller, Outcome own, const char* message = "") {
  const int count = controller->GetNumberOfProcesses();
  const int ownVote = static_cast<int>(own) * count + controller->GetLocalProcessId();
  int vote = 0;
  controller->AllReduce(&ownVote, &vote, 1, vtkCommunicator::MIN_OP);
  switch (static_cast<Outcome>(vote / count)) {
    case Outcome::Failed: {
      // On the stack, since the failure may be a lack of memory.
      std::array<char, 8192> text{};
      std::string_view(message).copy(text.data(), text.size() - 1);
      controller->Broadcast(text.data(), text.size(), vote % count);
      throw AgreedOn<octant::Error>(text.data());
    }
    case Outcome::Aborted:
      throw AgreedOn<Aborted>();
    case Outcome::Retry:
      throw AgreedOn<Retry>();
    case Outcome::Well:
      return;
  }
}

template <class Transfer>
void InParts(char* bytes, std::size_t size, Transfer transfer) {
  for (std::size_t done = 0; done < size; done += LongestTransfer) {
    transfer(bytes + done, static_cast<vtkIdType>(std::min(LongestTransfer, size - done)));
  }
}

} // namespace

Ranks Ranks::All() {
  Ranks ranks;
  if (vtkMultiProcessController* controller = vtkMultiProcessController::GetGlobalController()) {
    ranks.Controller = controller;
    ranks.Size = controller->GetNumberOfProcesses();
    ranks.Rank = controller->GetLocalProcessId();
  }
  return ranks;
}

Ranks Ranks::Serving(vtkInformation* request) {
  const Ranks all = All();
  const int pieces = request->Get(vtkStreamingDemandDrivenPipeline::UPDATE_NUMBER_OF_PIECES());
  return pieces == all.Size ? all : Ranks();
}

void Ranks::Together(const std::function<void()>& work) const {
  if (this->IsAlone()) {
    work();
    return;
  }
  try {
    work();
  } catch (const Agreed&) {
    throw;
  } catch (const Aborted&) {
    Agree(this->Controller, Outcome::Aborted);
  } catch (const Retry&) {
    Agree(this->Controller, Outcome::Retry);
  } catch (const std::exception& error) {
    Agree(this->Controller, Outcome::Failed, Describe(error));
  }
  this->RequireAllWell();
}

void Ranks::RequireAllWell() const { Agree(this->Controller, Outcome::Well); }

std::size_t Ranks::Host::ShareOfCores() const {
  return octant::divideUp(std::thread::hardware_concurrency(), this->Count);
}

Ranks::Host Ranks::FindHost() const {
  if (this->IsAlone()) {
    return {1, 0};
  }
  vtksys::SystemInformation system;
  system.RunOSCheck();
  const auto hosts = this->Gather(std::hash<std::string_view>()(system.GetHostname()));
  const auto countUpTo = [&](int end) {
    return static_cast<int>(std::count(hosts.begin(), hosts.begin() + end, hosts[this->Rank]));
  };
  return {countUpTo(this->Size), countUpTo(this->Rank)};
}

void Ranks::GatherBytes(const void* own, std::size_t size, void* all) const {
  if (this->IsAlone()) {
    std::memcpy(all, own, size);
    return;
  }
  this->RequireAllWell();
  this->Controller->AllGather(static_cast<const char*>(own), static_cast<char*>(all),
                              static_cast<vtkIdType>(size));
}

std::vector<std::uint64_t> Ranks::SumEach(const std::vector<std::uint64_t>& own) const {
  std::vector<std::uint64_t> sums = own;
  if (!this->IsAlone()) {
    this->RequireAllWell();
    this->Controller->AllReduce(own.data(), sums.data(), static_cast<vtkIdType>(own.size()),
                                vtkCommunicator::SUM_OP);
  }
  return sums;
}

std::vector<double> Ranks::LeastOfEach(const std::vector<double>& own) const {
  std::vector<double> least = own;
  if (!this->IsAlone()) {
    this->RequireAllWell();
    this->Controller->AllReduce(own.data(), least.data(), static_cast<vtkIdType>(own.size()),
                                vtkCommunicator::MIN_OP);
  }
  return least;
}

std::vector<std::size_t> Ranks::Transpose(const std::vector<std::size_t>& own) const {
  const std::size_t count = own.size();
  std::vector<std::size_t> table(count * count);
  this->GatherBytes(own.data(), count * sizeof(std::size_t), table.data());
  std::vector<std::size_t> column(count);
  for (std::size_t rank = 0; rank < count; ++rank) {
    column[rank] = table[rank * count + this->Rank];
  }
  return column;
}

void Ranks::Broadcast(const std::vector<Message>& byRank) const {
  if (this->IsAlone()) {
    return;
  }
  this->RequireAllWell();
  for (int root = 0; root < this->Size; ++root) {
    InParts(byRank[root].Bytes, byRank[root].Size,
            [&](char* bytes, vtkIdType size) { this->Controller->Broadcast(bytes, size, root); });
  }
}

void Ranks::Swap(const std::vector<Message>& outgoing, const std::vector<Message>& incoming) const {
  if (this->IsAlone()) {
    return;
  }
  this->RequireAllWell();
  // The controller has only blocking calls. In each round the ranks pair off, and the lower of a
  // pair sends first.
  for (int round = 0; round < this->Size; ++round) {
    const int partner = (round + this->Size - this->Rank) % this->Size;
    const auto send = [&] {
      InParts(outgoing[partner].Bytes, outgoing[partner].Size, [&](char* bytes, vtkIdType size) {
        this->Controller->Send(bytes, size, partner, Tag);
      });
    };
    const auto receive = [&] {
      InParts(incoming[partner].Bytes, incoming[partner].Size, [&](char* bytes, vtkIdType size) {
        this->Controller->Receive(bytes, size, partner, Tag);
      });
    };
    if (this->Rank < partner) {
      send();
      receive();
    } else if (partner < this->Rank) {
      receive();
      send();
    }
  }
}

} // namespace vtkOctant
