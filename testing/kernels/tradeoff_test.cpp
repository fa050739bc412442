// When a job goes to the GPU, and how that starts without anyone waiting.
#include "execution/tradeoff.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <future>
#include <thread>

#include "execution/background.h"

namespace octant::test {
namespace {

/// The course of the `number`th of a process's jobs, from 1, if they take equally long.
Course courseOfJob(int number, double secondsOnCpu) {
  return chooseCourse({secondsOnCpu, false, (number - 1) * secondsLostBy(secondsOnCpu)});
}

TEST(Tradeoff, OneJobWaitsForTheStartUpOnlyIfThatPays) {
  EXPECT_EQ(courseOfJob(1, 0.001), Course::Cpu);
  EXPECT_EQ(courseOfJob(1, 0.29), Course::Cpu);
  EXPECT_EQ(courseOfJob(1, 0.31), Course::Gpu);
}

TEST(Tradeoff, StartedGpuTakesAllButTinyJobs) {
  EXPECT_EQ(chooseCourse({0.002, true, 0}), Course::Gpu);
  EXPECT_EQ(chooseCourse({0.001, true, 0}), Course::Cpu);
  EXPECT_EQ(chooseCourse({0.001, true, 100}), Course::Cpu);
}

TEST(Tradeoff, MiddlingJobsStartTheGpuOnceTheyHaveLostAsMuch) {
  EXPECT_EQ(courseOfJob(6, 0.06), Course::Cpu);
  EXPECT_EQ(courseOfJob(7, 0.06), Course::CpuWhileGpuStarts);
  EXPECT_EQ(chooseCourse({0.31, false, 100}), Course::Gpu);
}

TEST(Tradeoff, TinyJobsNeverStartIt) {
  EXPECT_EQ(courseOfJob(1'000'000, 0.001), Course::Cpu);
  EXPECT_EQ(chooseCourse({0.001, false, 100}), Course::Cpu);
}

/// Exits with 0 only if the task was not waited for at once, and ends before its own exit handler.
[[noreturn]] void exitDuringTask() {
  static std::atomic<bool> isRegistered = false;
  static std::atomic<bool> isExiting = false;
  static std::atomic<bool> isDone = false;
  runInBackground([] {
    std::atexit([] { std::_Exit(isDone ? 0 : 1); });
    isRegistered = true;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    for (int turn = 0; turn < 10'000 && !isExiting; ++turn) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    isDone = isExiting.load();
  });
  while (!isRegistered) {
    std::this_thread::yield();
  }
  isExiting = true;
  std::exit(2); // NOLINT(concurrency-mt-unsafe)
}

TEST(Background, ExitWaitsForTheTaskBeforeAnyHandler) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(exitDuringTask(), testing::ExitedWithCode(0), "");
}

/// Exits with the status of a child that is forked, and exits, while a task is running.
[[noreturn]] void exitAsForkedChildDoes() {
  static std::promise<void> childIsGone;
  runInBackground([] { childIsGone.get_future().wait(); });
  if (fork() == 0) {
    alarm(10);
    std::exit(0); // NOLINT(concurrency-mt-unsafe)
  }
  int status = -1;
  wait(&status);
  std::_Exit(WIFEXITED(status) ? 0 : 1);
}

TEST(Background, ForkedChildDoesNotWait) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(exitAsForkedChildDoes(), testing::ExitedWithCode(0), "");
}

TEST(Background, OtherThreadsRunTheTaskThemselves) {
  const auto runsItself = [] {
    std::thread::id runner;
    runInBackground([&] { runner = std::this_thread::get_id(); });
    return runner == std::this_thread::get_id();
  };
  EXPECT_TRUE(std::async(std::launch::async, runsItself).get());
}

} // namespace
} // namespace octant::test
