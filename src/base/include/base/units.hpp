#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// Quantities as people write them. Parsers throw InputError for a negative, oversized or ambiguous
/// value. Zero is the caller's to judge.
namespace pqledger {

inline constexpr double kYearSeconds = 365.25 * 86400;

/// "4", "0.5", "1e3".
[[nodiscard]] double parse_number(std::string_view text);

/// A whole number: "500", "166M", "1.5k", "1e6".
[[nodiscard]] std::int64_t parse_count(std::string_view text);

/// "4,000,000".
[[nodiscard]] std::string format_count(std::int64_t count);

/// "118", "1MB" (10^6), "1MiB" (2^20). A multiple that ends in part of a byte is rounded down.
[[nodiscard]] std::int64_t parse_bytes(std::string_view text);

/// "10" (seconds), "400ms", "10min".
[[nodiscard]] double parse_seconds(std::string_view text);

/// "50Mbit/s", "50Mbps", "6.25MB/s". The unit is required.
[[nodiscard]] double parse_bits_per_second(std::string_view text);

/// "25%" or "0.25", as a fraction of at most 1.
[[nodiscard]] double parse_share(std::string_view text);

/// Four digits at most, in decimal units: "118 B", "7.923 MB".
[[nodiscard]] std::string format_bytes(double bytes);

/// "23.8 µs", "400 ms", "10 s", "10 min", "76.2 days".
[[nodiscard]] std::string format_seconds(double seconds);

/// "50 Mbit/s".
[[nodiscard]] std::string format_bits_per_second(double rate);

}  // namespace pqledger
