#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "pqledger/advice.hpp"
#include "pqledger/assessment.hpp"
#include "pqledger/error.hpp"
#include "pqledger/ledger.hpp"
#include "pqledger/plan.hpp"

/// The jobs of the program, for other programs: a request in, a result out.
namespace pqledger::study {

/// How a job keeps in touch. Every member is optional, and is called on the caller's thread.
struct Observer {
  std::function<void(const std::string&)> on_note;
  /// For what is worth knowing before a measurement starts. Results have their own warnings.
  std::function<void(const std::string&)> on_warning;
  /// With the share of the work that is done.
  std::function<void(double done, const std::string& activity)> on_progress;
  /// Ends a measurement with Cancelled. Its run file keeps the rounds that had finished.
  std::stop_token stop;
  /// Makes the call and gives its peak use of the heap, which only a program that wraps malloc
  /// knows.
  std::function<std::optional<std::int64_t>(const std::function<void()>&)> peak_heap_bytes;
};

/// Which schemes a job is about.
struct Selection {
  /// Names, families and groups, as in "ML-DSA,FN-DSA-512@liboqs". Empty for the job's default.
  std::optional<std::string> schemes;
  std::vector<int> levels;  ///< NIST's; empty for any.
};

/// How raw timings become medians and intervals.
struct Statistics {
  std::optional<std::uint64_t> seed;  ///< Empty for the run's own.
  int threads = 0;                    ///< Zero for all cores.
  bool observed = false;              ///< Keeps the times at which the machine was busy.
};

struct Stored;

/// Timings, from here or elsewhere.
using Source = std::shared_ptr<const Stored>;

/// "paper", another published source, a run file or another tool's results. Throws InputError.
[[nodiscard]] Source open_source(const std::string& name_or_path);

struct MeasureRequest {
  Selection selection;  ///< By default the main paper's twelve.
  /// What ratios refer to, or "level-matched". It is timed too. By default the ledger's scheme, or
  /// else ECDSA-secp256k1.
  std::string baseline;
  std::vector<Operation> operations;  ///< Empty for keygen, sign and verify.
  measure::Plan plan = measure::kUntilPrecise;
  std::optional<int> cpu;  ///< The core to stay on.
  std::string run_file;    ///< A new file for every timing; empty for none.
  /// For a study: what this ledger needs is timed too, and it is stored with the run.
  std::optional<Ledger> ledger;
};

/// Measures on the calling thread, which it pins meanwhile. Only one may run at a time, since two
/// would disturb each other. Throws InputError, Error or Cancelled.
[[nodiscard]] Source take_timings(const MeasureRequest& request, const Observer& observer = {});

struct AssessRequest {
  Ledger ledger = load_ledger("reference");
  Selection selection;  ///< By default all in the source.
  Source timings;       ///< Null for a short measurement here.
  /// Of that measurement. Empty to go on until the ratios are precise.
  std::optional<double> seconds;
  bool every_check = false;  ///< It also times the ways to verify that the ledger does not use.
  /// Sets times against the NIST curve of each scheme's level, and not the ledger's scheme.
  bool level_matched = false;
  Statistics statistics;
};

/// What `pqledger capacity` gives. Throws as take_timings() does.
[[nodiscard]] analysis::Assessment assess(const AssessRequest& request,
                                          const Observer& observer = {});

struct Advised {
  analysis::Assessment assessment;
  analysis::Advice advice;
};

/// What `pqledger advise` gives. A measurement of its own is of NIST's schemes, and times signing.
[[nodiscard]] Advised advise(const AssessRequest& request,
                             const analysis::Requirements& requirements,
                             const Observer& observer = {});

}  // namespace pqledger::study
