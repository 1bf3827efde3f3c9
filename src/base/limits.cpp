#include "base/limits.hpp"

#include <algorithm>

#include <sys/resource.h>
#include <unistd.h>

namespace pqledger {

double usable_memory_bytes(double wanted) {
  if (const auto pages = sysconf(_SC_PHYS_PAGES); pages > 0) {
    wanted =
        std::min(wanted, static_cast<double>(pages) * static_cast<double>(sysconf(_SC_PAGESIZE)));
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
      wanted = std::min(wanted, static_cast<double>(limit.rlim_cur));
    }
  }
  return wanted;
}

}  // namespace pqledger
