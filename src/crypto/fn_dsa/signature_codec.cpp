#include "fn_dsa/signature_codec.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>

#include "fn_dsa/bit_writer.hpp"

namespace pqledger::crypto::fn_dsa {
namespace {

/// Section 3.11.3: the bits 0cc1nnnn. The specification gives no encoding to the recoverable form,
/// which takes the unassigned cc = 11 here.
std::uint8_t signature_header(const Params& params, Format format) {
  return static_cast<std::uint8_t>((format == Format::recoverable ? 0x70U : 0x30U) | params.log_n);
}

std::size_t padded_field_bytes(const Params& params) {
  return params.padded_signature_bytes - kPrefixBytes;
}

/// A unary run of this length is out of range.
constexpr unsigned kRunLimit = (kMaxCoefficient >> 7) + 1;

constexpr std::uint8_t reverse_bits(std::uint8_t x) {
  x = static_cast<std::uint8_t>(x << 4U | x >> 4U);
  x = static_cast<std::uint8_t>((x & 0x33U) << 2U | (x >> 2U & 0x33U));
  return static_cast<std::uint8_t>((x & 0x55U) << 1U | (x >> 1U & 0x55U));
}

/// A bit string, followed by zeros. It is held lowest bit first, since every CPU counts trailing
/// zeros quickly and not every one leading zeros.
class CodeReader {
 public:
  static constexpr std::size_t kCapacity = kFalcon1024.max_signature_bytes;

  /// What a 64-bit load is sure to hold when it starts inside a byte.
  static constexpr std::size_t kWindowBits = 57;

  explicit CodeReader(ByteView in) { std::ranges::transform(in, bytes_.begin(), reverse_bits); }

  [[nodiscard]] std::uint64_t window(std::size_t position) const {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes_[position / 8], sizeof bits);
    return bits >> (position % 8);
  }

  /// Splits off `Count` codes, each as its run length times 256 plus its first 8 bits, reversed.
  /// Returns their total width. They are right only if that is at most kWindowBits.
  template <std::size_t Count>
  std::size_t read(std::size_t position, std::int16_t* codes) const {
    std::uint64_t bits = window(position);
    std::size_t width = 9 * Count;
    for (std::size_t i = 0; i < Count; ++i) {
      const auto run = static_cast<unsigned>(std::countr_zero(bits >> 8U | 1U << kRunLimit));
      codes[i] = static_cast<std::int16_t>(run << 8U | (bits & 0xFFU));
      bits = bits >> 9U >> run;
      width += run;
    }
    return width;
  }

 private:
  // The slack covers a window loaded after three codes that began at the very end.
  std::array<std::uint8_t, kCapacity + 24> bytes_{};
};

/// Algorithm 18, lines 8 to 10, on what CodeReader::read gave. False if a code is invalid.
bool codes_to_coefficients(Poly& s) {
  std::uint16_t invalid = 0;
  for (std::int16_t& x : s) {
    const std::uint8_t head = reverse_bits(static_cast<std::uint8_t>(x));
    const auto magnitude = static_cast<std::int16_t>((x >> 8 << 7) | (head & 0x7F));
    const bool minus_zero = x == 1;
    invalid |= static_cast<std::uint16_t>((magnitude & ~kMaxCoefficient) | (minus_zero ? 1 : 0));
    x = (x & 1) != 0 ? static_cast<std::int16_t>(-magnitude) : magnitude;
  }
  return invalid == 0;
}

}  // namespace

std::optional<std::size_t> compress(const Poly& s, MutableBytes out) {
  std::size_t bits = 0;
  int largest = 0;
  for (const std::int16_t x : s) {
    bits += static_cast<std::size_t>(9 + (std::abs(x) >> 7));
    largest = std::max(largest, std::abs(x));
  }
  const std::size_t length = (bits + 7) / 8;
  if (largest > kMaxCoefficient || length > out.size()) {
    return std::nullopt;
  }
  BitWriter writer(out);
  for (const std::int16_t x : s) {
    const auto magnitude = static_cast<unsigned>(std::abs(x));
    const unsigned head = (x < 0 ? 0x80U : 0U) | (magnitude & 0x7FU);
    const unsigned run = magnitude >> 7U;
    writer.put(head << (run + 1) | 1U, 9 + run);
  }
  writer.finish();
  return length;
}

std::optional<std::size_t> decompress(ByteView in, Poly& s) {
  in = in.first(std::min(in.size(), CodeReader::kCapacity));
  const CodeReader reader(in);
  std::size_t position = 0;
  for (std::size_t i = 0; i < s.size(); i += 4) {
    // Four typical codes take 38 bits, so one load nearly always serves them all.
    const std::size_t width = reader.read<4>(position, &s[i]);
    if (width <= CodeReader::kWindowBits) [[likely]] {
      position += width;
    } else {
      for (std::size_t j = i; j < i + 4; ++j) {
        position += reader.read<1>(position, &s[j]);
      }
    }
    if (position > 8 * in.size()) {
      return std::nullopt;
    }
  }
  const std::size_t length = (position + 7) / 8;
  const std::uint64_t spare_bits = reader.window(position) & ((1U << (8 * length - position)) - 1);
  if (spare_bits != 0 || !codes_to_coefficients(s)) {
    return std::nullopt;
  }
  return length;
}

std::optional<std::size_t> encode_signature(const Params& params, Format format, ByteView nonce,
                                            const ShortVector& s, MutableBytes out) {
  out = out.first(signature_capacity(params, format));
  if (format != Format::compressed) {
    std::ranges::fill(out, 0);
  }
  out[0] = signature_header(params, format);
  std::ranges::copy(nonce, out.begin() + 1);
  const std::size_t s1_bytes = format == Format::recoverable ? padded_field_bytes(params) : 0;
  if (s1_bytes != 0 && !compress(s.s1, out.subspan(kPrefixBytes, s1_bytes))) {
    return std::nullopt;
  }
  const auto length = compress(s.s2, out.subspan(kPrefixBytes + s1_bytes));
  if (!length) {
    return std::nullopt;
  }
  return format == Format::compressed ? kPrefixBytes + *length : out.size();
}

std::optional<SignatureFields> split_signature(const Params& params, Format format, ByteView in) {
  const bool length_allowed = format == Format::compressed
                                  ? in.size() >= kPrefixBytes
                                  : in.size() == signature_capacity(params, format);
  if (!length_allowed || in[0] != signature_header(params, format)) {
    return std::nullopt;
  }
  const std::size_t s1_bytes = format == Format::recoverable ? padded_field_bytes(params) : 0;
  return SignatureFields{.nonce = in.subspan(1, kNonceBytes),
                         .s1 = in.subspan(kPrefixBytes, s1_bytes),
                         .s2 = in.subspan(kPrefixBytes + s1_bytes)};
}

bool decode_field(const Params& params, ByteView field, Poly& s) {
  const auto length = decompress(field, s);
  if (!length) {
    return false;
  }
  const ByteView padding = field.subspan(*length);
  return (padding.empty() || field.size() == padded_field_bytes(params)) &&
         std::ranges::all_of(padding, [](std::uint8_t byte) { return byte == 0; });
}

}  // namespace pqledger::crypto::fn_dsa
