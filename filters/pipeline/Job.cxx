#include "pipeline/Job.h"

#include "output/Arrays.h"
#include "support/Memory.h"

namespace vtkOctant {
namespace {

/// The first rank's warnings. To them come those of the first rank that has others, such as that
/// its GPU was too small.
std::vector<std::string> JoinWarnings(const Ranks& ranks, const std::vector<std::string>& own) {
  std::vector<char> text;
  for (const std::string& warning : own) {
    text.insert(text.end(), warning.c_str(), warning.c_str() + warning.size() + 1);
  }
  const ByRank<char> texts = ranks.GatherLists(std::move(text));
  const auto other = std::find_if(texts.begin(), texts.end(), [&](const std::vector<char>& told) {
    return !told.empty() && told != texts.front();
  });
  std::vector<std::string> joined = own;
  for (std::size_t at = 0; other != texts.end() && at < other->size();) {
    const std::string warning = other->data() + at;
    at += warning.size() + 1;
    if (std::find(own.begin(), own.end(), warning) == own.end()) {
      joined.push_back(warning);
    }
  }
  return ranks.Own() == 0 ? joined : std::vector<std::string>();
}

} // namespace

void Job::StartDraft() {
  this->Draft = CopyOfLeaves(this->Input.Whole);
  this->Outputs[0] = this->Draft;
}

std::vector<std::string> Job::Conclude() {
  const bool onGpu = this->Group.Any(this->Device.backend() == octant::Backend::Cuda);
  const bool reused = !this->Group.Any(!this->TreeReused.value_or(false));
  AddField(this->Fields, "OctantBackend", onGpu ? "CUDA" : "CPU");
  AddField(this->Fields, "OctantTreeReused", {reused ? 1 : 0});
  if (!this->Skipped.empty()) {
    this->Warnings.insert(this->Warnings.begin(),
                          "Skipped " + this->Skipped + " with non-finite coordinates.");
  }
  return JoinWarnings(this->Group, this->Warnings);
}

void RequireMemory(const Job& job, std::size_t outputBytes, std::size_t workingBytes,
                   const std::string& remedy) {
  const bool onHost = job.Device.backend() == octant::Backend::Cpu;
  RequireMemory(job.Input.Points.Total(), outputBytes + (onHost ? workingBytes : 0), remedy);
}

} // namespace vtkOctant
