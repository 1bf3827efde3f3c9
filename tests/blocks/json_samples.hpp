#pragma once

#include <deque>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "blocks/read.hpp"

/// Small inputs for the readers of JSON and CSV, and a way to keep what they deliver.
namespace pqledger::blocks::samples {

struct Result {
  FileSummary summary;
  std::vector<Block> blocks;
  std::deque<std::string> kinds;

  [[nodiscard]] OnBlock keeper() {
    return [this](const Block& block) {
      for (Transaction& record : blocks.emplace_back(block).transactions) {
        record.kind = kinds.emplace_back(record.kind);
      }
    };
  }
  [[nodiscard]] const Transaction& at(std::size_t index) const {
    if (!summary.error.empty()) {
      throw std::runtime_error(summary.error);
    }
    return blocks.at(0).transactions.at(index);
  }
  template <typename T = std::int64_t>
  [[nodiscard]] T count(std::string_view name) const {
    const Counts::Value* value = summary.counts.find(name);
    if (value == nullptr) {
      throw std::runtime_error(fmt::format("no count '{}' {}", name, summary.error));
    }
    return std::get<T>(*value);
  }
};

inline Result read(const std::string& text, const ReadOptions& options = {}) {
  Result result;
  result.summary =
      read_memory("input", {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()},
                  options, result.keeper());
  return result;
}

inline std::string error_of(const std::string& text) { return read(text).summary.error; }

inline std::string hash(int id) { return fmt::format("\"0x{:064x}\"", id); }
inline std::string address(int id) { return fmt::format("\"0x{:040x}\"", id); }

inline std::string r_and_s() {
  return fmt::format(R"("r":"0x{0}","s":"0x{0}")", std::string(64, '7'));
}

/// Of 1 ETH on chain 1, at nonce 5 and fees of 1 and 20 gwei.
inline std::string transfer(int id = 1) {
  return fmt::format(
      R"({{"type":"0x2","chainId":"0x1","nonce":"0x5","maxPriorityFeePerGas":"0x3b9aca00",)"
      R"("maxFeePerGas":"0x4a817c800","gas":"0x5208","to":{},"value":"0xde0b6b3a7640000",)"
      R"("input":"0x","accessList":[],"yParity":"0x1",{},"from":{},"hash":{}}})",
      address(9), r_and_s(), address(id), hash(id));
}

inline std::string ethereum_block(const std::string& transactions, int gas_used = 21'000) {
  return fmt::format(R"({{"gasLimit":"0x3938700","transactions":[{}],"gasUsed":"{:#x}"}})",
                     transactions, gas_used);
}

inline std::string receipt(int id, int gas = 21'000) {
  return fmt::format(R"({{"logs":[{{"topics":[]}}],"gasUsed":"{:#x}","transactionHash":{}}})", gas,
                     hash(id));
}

inline std::string reply(const std::string& result) {
  return R"({"jsonrpc":"2.0","result":)" + result + R"(,"id":1})";
}

inline std::string solana_block(const std::string& transactions) {
  return R"({"blockhash":"abc","parentSlot":7,"transactions":[)" + transactions + "]}";
}

/// A transfer in the `json` encoding. Its data is the tag 2 and 10^9 lamports: 12 bytes.
inline std::string solana_transfer() {
  return R"({"meta":{"computeUnitsConsumed":150},"transaction":{"signatures":["s"],"message":{)"
         R"("accountKeys":["a","b","11111111111111111111111111111111"],"instructions":[)"
         R"({"programIdIndex":2,"accounts":[0,1],"data":"3Bxs3zzLZLuLQEYX"}]}}})";
}

}  // namespace pqledger::blocks::samples
