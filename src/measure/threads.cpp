#include "measure/threads.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>
#include <thread>
#include <utility>
#include <vector>

#include <pthread.h>
#include <sched.h>

#include "measure/clock.hpp"

namespace pqledger::measure {
namespace {

/// Time for the scheduler to spread new threads over the cores, and for the caches to fill.
constexpr double kSettleS = 2e-3;

struct Crowd {
  int threads;
  std::atomic<int> started = 0;
  std::atomic<int> finished = 0;
};

/// Every thread works from before the first starts counting until after the last has stopped, so
/// none is ever timed with the machine to itself.
double rate_in_crowd(Crowd& crowd, std::size_t next, double seconds,
                     const std::function<void(std::size_t)>& call) {
  MonotonicClock clock;
  const double settled_s = clock.now_s() + kSettleS;
  ++crowd.started;
  do {
    call(next++);
  } while (crowd.started < crowd.threads || clock.now_s() < settled_s);

  const double start_s = clock.now_s();
  double calls = 0;
  double elapsed_s = 0;
  while (elapsed_s < seconds) {
    call(next++);
    ++calls;
    elapsed_s = clock.now_s() - start_s;
  }
  for (++crowd.finished; crowd.finished < crowd.threads;) {
    call(next++);
  }
  return calls / elapsed_s;
}

/// Unlike oneTBB's, these threads are gone before anything is timed. Each is sent to a core, as it
/// would start on its pinned maker's and stay there for longer than the work lasts.
void share_out(const cpu_set_t& cores, std::size_t jobs,
               const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_jobs = [&] {
    for (std::size_t job = next++; job < jobs; job = next++) {
      work(job);
    }
  };
  std::vector<std::future<void>> results;
  std::vector<std::jthread> threads;
  const int own = sched_getcpu();
  for (std::size_t cpu = 0; cpu < CPU_SETSIZE && threads.size() + 1 < jobs; ++cpu) {
    if (CPU_ISSET(cpu, &cores) && std::cmp_not_equal(cpu, own)) {
      // A thread that had ended could not be sent anywhere.
      std::promise<void> sent;
      std::packaged_task<void()> task([&take_jobs, is_sent = sent.get_future()] {
        is_sent.wait();
        take_jobs();
      });
      results.push_back(task.get_future());
      cpu_set_t only{};
      CPU_SET(cpu, &only);
      pthread_setaffinity_np(threads.emplace_back(std::move(task)).native_handle(), sizeof only,
                             &only);
      sent.set_value();
    }
  }
  take_jobs();
  std::ranges::for_each(results, &std::future<void>::get);
}

}  // namespace

Workers real_workers() {
  cpu_set_t cores{};
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) {
    return {};
  }
  return {static_cast<std::size_t>(CPU_COUNT(&cores)),
          [cores](std::size_t jobs, const std::function<void(std::size_t)>& work) {
            share_out(cores, jobs, work);
          }};
}

Throughput real_throughput() {
  cpu_set_t cores{};
  const bool known = sched_getaffinity(0, sizeof cores, &cores) == 0;
  return [cores, known](int threads, double seconds, const std::function<void(std::size_t)>& call) {
    Crowd crowd{threads};
    std::vector<double> rates(static_cast<std::size_t>(threads));
    {
      std::vector<std::jthread> workers;
      workers.reserve(rates.size());
      for (std::size_t i = 0; i < rates.size(); ++i) {
        workers.emplace_back([&, i] {
          if (known) {
            sched_setaffinity(0, sizeof cores, &cores);  // It has inherited its maker's one core.
          }
          rates[i] = rate_in_crowd(crowd, 37 * i, seconds, call);
        });
      }
    }
    return std::accumulate(rates.begin(), rates.end(), 0.0);
  };
}

}  // namespace pqledger::measure
