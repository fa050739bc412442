#include "execution/background.h"

#include <unistd.h>

#include <future>
#include <list>
#include <thread>

namespace octant {
namespace {

/// Waits for its task when it goes, except in a forked child, which does not have the thread.
class Errand {
public:
  explicit Errand(std::function<void()> task) {
    std::packaged_task<void()> packaged(std::move(task));
    end_ = packaged.get_future();
    std::thread(std::move(packaged)).detach();
  }
  Errand(const Errand&) = delete;
  Errand& operator=(const Errand&) = delete;
  ~Errand() {
    if (getpid() == process_) {
      end_.wait();
    }
  }

private:
  pid_t process_ = getpid();
  std::future<void> end_;
};

} // namespace

void runInBackground(std::function<void()> task) {
  if (gettid() != getpid()) {
    task();
    return;
  }
  // exit() destroys its thread's objects before all else.
  thread_local std::list<Errand> errands;
  errands.emplace_back(std::move(task));
}

} // namespace octant
