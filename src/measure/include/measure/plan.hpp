#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pqledger::measure {

enum class Protocol {
  quiet,       ///< Short shuffled slices between probes, which tell when the core was ours alone.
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
  std::optional<double> seconds = 25;
  int runs = 3;
  double idle_s = 0;  ///< Between the rounds of a run.
  std::size_t message_bytes = 32;
  std::uint64_t seed = kPaperSeed;  ///< Of the order of schemes, the messages and the bootstrap.
  /// Stop once every interval's half-width is at most this share of its value.
  std::optional<double> precision;
  std::int64_t warm_up_calls = 1000;  ///< Under the fixed protocol, like the next.
  std::int64_t timed_calls = 10000;
  int threads = 1;  ///< If more, each run also times verification on up to this many at once.

  /// Of a run, under an interleaved protocol.
  [[nodiscard]] int rounds() const;
};

/// The signatures of one `verify-batch` call.
inline constexpr std::size_t kBatchSize = 16;

inline constexpr int kMostThreads = 4096;
inline constexpr std::int64_t kMostCalls = 10'000'000;
inline constexpr std::size_t kMostMessageBytes = 1'048'576;

/// Throws InputError for a plan that cannot be carried out.
void validate(const Plan& plan);

}  // namespace pqledger::measure
