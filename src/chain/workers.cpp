#include "workers.hpp"

#include <algorithm>
#include <map>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "base/parallel.hpp"

namespace pqledger::chain {

int usable_cores() { return tbb::info::default_concurrency(); }

void on_workers(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  if (threads <= 1) {
    parallel_for(count, 1, work);
    return;
  }
  thread_local std::map<int, tbb::task_arena> arenas;
  const int size = std::min(threads, usable_cores());
  arenas.try_emplace(size, size).first->second.execute([&] {
    tbb::parallel_for(std::size_t{0}, count, work);
  });
}

}  // namespace pqledger::chain
