#include "base/parallel.hpp"

#include <algorithm>
#include <map>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace pqledger {

int usable_cores() { return tbb::info::default_concurrency(); }

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  // oneTBB would take the one core of a pinned caller for the whole machine, for good.
  if (threads == 1) {
    for (std::size_t i = 0; i < count; ++i) {
      work(i);
    }
    return;
  }
  // A worker lingers in the arena that it last served, and on a busy machine it would miss a new
  // one that lasts only milliseconds.
  thread_local std::map<int, tbb::task_arena> arenas;
  const int size = threads > 0 ? std::min(threads, usable_cores()) : usable_cores();
  arenas.try_emplace(size, size).first->second.execute([&] {
    tbb::parallel_for(std::size_t{0}, count, work);
  });
}

}  // namespace pqledger
