#pragma once

#include <functional>

namespace octant {

/// Runs `task` on a thread of its own. If the process exits meanwhile, it waits for the task before
/// it runs any exit handler, even one that the task registers, as CUDA does when it starts. Only
/// the main thread can see to that, so any other runs the task itself. The task must not throw.
void runInBackground(std::function<void()> task);

} // namespace octant
