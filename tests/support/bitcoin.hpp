#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <openssl/sha.h>

#include "base/hex.hpp"

/// Writes made-up Bitcoin blocks from BIPs 141 and 144, sharing no code with the readers. Bytes are
/// held in strings, so that `+` joins them.
namespace pqledger::testing::bitcoin {

inline ByteView view(const std::string& bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

inline std::string hex(const std::string& bytes) { return to_hex(view(bytes)); }

inline std::string unhex(const std::string& digits) {
  const Bytes bytes = from_hex(digits);
  return {bytes.begin(), bytes.end()};
}

inline std::string number(std::uint64_t value, int width) {
  std::string bytes;
  for (int i = 0; i < width; ++i) {
    bytes += static_cast<char>(value >> (8 * i));
  }
  return bytes;
}

inline std::string compact(std::size_t value) {
  if (value < 253) {
    return number(value, 1);
  }
  return value < 65536 ? "\xFD" + number(value, 2) : "\xFE" + number(value, 4);
}

inline std::string push(const std::string& data) {
  if (data.size() < 76) {
    return number(data.size(), 1) + data;
  }
  return (data.size() < 256 ? "L" + number(data.size(), 1) : "M" + number(data.size(), 2)) + data;
}

inline std::string hash(std::string bytes) {
  for (int round = 0; round < 2; ++round) {
    std::string digest(32, '\0');
    SHA256(view(bytes).data(), bytes.size(), reinterpret_cast<unsigned char*>(digest.data()));
    bytes = digest;
  }
  return bytes;
}

/// As nodes print a hash.
inline std::string printed(std::string bytes) {
  std::ranges::reverse(bytes);
  return hex(bytes);
}

inline std::string filler(std::size_t size) {
  std::string bytes(size, '\x11');
  return bytes;
}

/// 72 bytes with the sighash byte.
inline std::string ecdsa() {
  return unhex("304502210080") + filler(31) + unhex("0220") + filler(32) + "\x01";
}

inline std::string key() { return "\x02" + filler(32); }

inline std::string multisig(int m, int n) {
  std::string script(1, static_cast<char>(0x50 + m));
  for (int i = 0; i < n; ++i) {
    script += push(key());
  }
  return script + static_cast<char>(0x50 + n) + "\xAE";
}

struct In {
  std::string script;
  std::vector<std::string> witness;
  std::string outpoint = filler(36);
};

struct Out {
  std::uint64_t value = 1000;
  std::string script = unhex("0014") + filler(20);
};

struct Tx {
  std::vector<In> inputs;
  std::vector<Out> outputs = {Out{}};

  [[nodiscard]] bool has_witness() const {
    return std::ranges::any_of(inputs, [](const In& in) { return !in.witness.empty(); });
  }

  [[nodiscard]] std::string bytes(bool witnessed = true) const {
    std::string body = compact(inputs.size());
    std::string witness;
    for (const In& in : inputs) {
      body += in.outpoint + compact(in.script.size()) + in.script + number(0xFFFFFFFF, 4);
      witness += compact(in.witness.size());
      for (const std::string& item : in.witness) {
        witness += compact(item.size()) + item;
      }
    }
    body += compact(outputs.size());
    for (const Out& out : outputs) {
      body += number(out.value, 8) + compact(out.script.size()) + out.script;
    }
    return number(2, 4) + (witnessed && has_witness() ? unhex("0001") + body + witness : body) +
           number(0, 4);
  }
};

inline Tx p2wpkh() { return {{{.witness = {ecdsa(), key()}}}}; }
inline Tx p2pkh() { return {{{.script = push(ecdsa()) + push(key())}}}; }

inline std::string merkle_root(std::vector<std::string> level) {
  while (level.size() > 1) {
    level.push_back(level.back());
    std::vector<std::string> above;
    for (std::size_t i = 0; i + 1 < level.size(); i += 2) {
      above.push_back(hash(level[i] + level[i + 1]));
    }
    level = above;
  }
  return level.front();
}

/// A coinbase and the given transactions, at height 500,000 and time 1,700,000,000.
struct MadeBlock {
  std::vector<Tx> transactions;
  std::string header;

  explicit MadeBlock(std::vector<Tx> spends, std::uint32_t bits = 0x207FFFFF)
      : transactions(std::move(spends)) {
    Tx coinbase{{{.script = push(number(500'000, 3)),
                  .outpoint = std::string(32, '\0') + number(0xFFFFFFFF, 4)}}};
    if (std::ranges::any_of(transactions, &Tx::has_witness)) {
      std::vector<std::string> ids{std::string(32, '\0')};
      for (const Tx& tx : transactions) {
        ids.push_back(hash(tx.bytes()));
      }
      coinbase.inputs[0].witness = {std::string(32, '\0')};
      coinbase.outputs.push_back(
          {0, unhex("6a24aa21a9ed") + hash(merkle_root(ids) + std::string(32, '\0'))});
    }
    transactions.insert(transactions.begin(), coinbase);
    std::vector<std::string> ids;
    ids.reserve(transactions.size());
    for (const Tx& tx : transactions) {
      ids.push_back(hash(tx.bytes(false)));
    }
    header = number(0x20000000, 4) + filler(32) + merkle_root(ids) + number(1'700'000'000, 4) +
             number(bits, 4) + number(7, 4);
  }

  [[nodiscard]] std::string raw(bool witnessed = true) const {
    std::string bytes = header + compact(transactions.size());
    for (const Tx& tx : transactions) {
      bytes += tx.bytes(witnessed);
    }
    return bytes;
  }

  /// One record of a blk file.
  [[nodiscard]] std::string framed(const std::string& magic = "f9beb4d9") const {
    const std::string bytes = raw();
    return unhex(magic) + number(bytes.size(), 4) + bytes;
  }

  /// What the readers use of getblock's reply at verbosity 2.
  [[nodiscard]] std::string json() const {
    std::string text = R"({"hash":")" + printed(hash(header)) + R"(","tx":[)";
    for (const Tx& tx : transactions) {
      text += R"({"vin":[{"sequence":1}],"hex":")" + hex(tx.bytes()) + R"("},)";
    }
    text.back() = ']';
    return text + R"(,"height":500000,"version":536870912,"previousblockhash":")" +
           hex(filler(32)) + R"(","merkleroot":")" + printed(header.substr(36, 32)) +
           R"(","time":1700000000,"bits":")" + printed(header.substr(72, 4)) + R"(","nonce":7})";
  }
};

/// As Bitcoin Core masks a file.
inline std::string masked(std::string bytes, const std::string& xor_key) {
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<char>(bytes[i] ^ xor_key[i % xor_key.size()]);
  }
  return bytes;
}

}  // namespace pqledger::testing::bitcoin
