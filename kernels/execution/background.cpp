#include "execution/background.h"

#include <unistd.h>

#include <future>
#include <vector>

namespace octant {

void runInBackground(std::function<void()> task) {
  if (gettid() != getpid()) {
    task();
    return;
  }
  // exit() destroys its thread's objects before all else, and these wait for their tasks.
  thread_local std::vector<std::future<void>> tasks;
  tasks.push_back(std::async(std::launch::async, std::move(task)));
}

} // namespace octant
