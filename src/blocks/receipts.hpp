#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "blocks/read.hpp"

namespace pqledger::blocks {

using TransactionHash = std::array<std::uint8_t, 32>;

/// Gas used, by transaction: a hash table in a temporary file, so that any number of receipts can
/// wait for their blocks. Throws Error if that file cannot be made or written.
class Receipts::Table {
 public:
  /// False if the transaction already has a receipt with other gas.
  [[nodiscard]] bool add(const TransactionHash& hash, std::int64_t gas, const std::string& file);

  /// The gas of its receipt, which then counts as matched.
  [[nodiscard]] std::optional<std::int64_t> claim(const TransactionHash& hash);

  [[nodiscard]] bool empty() const { return stored_ == 0; }

  struct Stray {
    std::string file;
    std::string cause;
  };
  /// Nothing if every receipt is matched.
  [[nodiscard]] std::optional<Stray> stray() const;

 private:
  enum class State : std::uint32_t { empty, waiting, matched };
  struct Slot {
    TransactionHash hash{};
    std::int64_t gas = 0;
    std::uint32_t file = 0;
    State state = State::empty;
  };
  struct Closer {
    void operator()(std::FILE* file) const;
  };
  using File = std::unique_ptr<std::FILE, Closer>;

  /// Where `hash` is, or would go.
  std::uint64_t locate(const TransactionHash& hash, Slot& slot) const;
  static Slot load(const File& file, std::uint64_t index);
  void store(std::uint64_t index, const Slot& slot);
  void grow();

  File file_;
  std::uint64_t slots_ = 0;
  std::uint64_t stored_ = 0;
  std::uint64_t matched_ = 0;
  std::vector<std::string> files_;
};

}  // namespace pqledger::blocks
