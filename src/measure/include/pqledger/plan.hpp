#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pqledger/costs.hpp"

namespace pqledger::measure {

enum class Protocol {
  quiet,       ///< Short shuffled slices with probes, which tell when the core was ours alone.
  paper,       ///< Section 2.4.4 of the main paper: shuffled rounds with two control probes.
  sequential,  ///< Section 2.4.3, its flawed first protocol: each scheme to completion, no probes.
  fixed,       ///< PQCinBlock's: sequential, with a fixed number of calls.
};

/// Whether every round holds every scheme.
[[nodiscard]] inline bool is_interleaved(Protocol protocol) {
  return protocol == Protocol::quiet || protocol == Protocol::paper;
}

[[nodiscard]] std::string to_string(Protocol protocol);

/// Throws InputError for an unknown name.
[[nodiscard]] Protocol parse_protocol(std::string_view name);

inline constexpr std::uint64_t kPaperSeed = 20260905;
inline constexpr int kMostRuns = 100;
inline constexpr std::int64_t kMostPooledRuns = 1000;

struct Plan {
  Protocol protocol = Protocol::quiet;
  /// The wall time of one run, set-up and idling included. Empty for a protocol's exact counts.
  std::optional<double> seconds;
  int runs = 3;
  double idle_s = 0;  ///< Between the rounds of a run.
  std::size_t message_bytes = 32;
  std::uint64_t seed = kPaperSeed;  ///< Of the order of schemes, the messages and the bootstrap.
  /// If given, `seconds` is a limit: the measurement ends once every ratio's interval has a
  /// half-width of at most this share of its value.
  std::optional<double> precision;
  std::optional<double> signer_precision;  ///< In its place, for key generation and signing.
  std::int64_t warm_up_calls = 1000;       ///< Under the fixed protocol, like the next.
  std::int64_t timed_calls = 10000;
  int threads = 1;  ///< If more, each run also times verification on up to this many at once.
  /// Whether the quiet protocol probes within its slices. Only a stored run may say that it did
  /// not.
  bool has_windows = true;

  /// Of a run, under an interleaved protocol; at most, if there is a precision.
  [[nodiscard]] int rounds() const;

  [[nodiscard]] std::optional<double> precision_of(Operation operation) const;
};

/// What `measure` and `study` do unless told otherwise. The time of a signer depends on its random
/// draws, which takes far more calls to average out.
inline constexpr Plan kUntilPrecise{.seconds = 35, .precision = 0.015, .signer_precision = 0.05};

/// What ended a measurement.
enum class Ending { plan, precision, time_limit };

/// "plan", "precision" or "time limit".
[[nodiscard]] std::string to_string(Ending ending);

/// Throws InputError for an unknown name.
[[nodiscard]] Ending parse_ending(std::string_view name);

/// The signatures of one `verify-batch` call.
inline constexpr std::size_t kBatchSize = 16;

inline constexpr std::size_t kMostPoolTriples = 4096;
inline constexpr int kMostThreads = 4096;
inline constexpr std::int64_t kMostCalls = 10'000'000;
inline constexpr std::size_t kMostMessageBytes = 1'048'576;

/// Throws InputError for a plan that cannot be carried out.
void validate(const Plan& plan);

}  // namespace pqledger::measure
