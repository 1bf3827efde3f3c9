// How fast one core reads blocks, beside one pass of SHA-256 over the same bytes. The checks and
// the file's hash take three to four such passes. Arguments name files to time as well.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "blocks/read.hpp"
#include "io/line_reader.hpp"
#include "support/bitcoin.hpp"
#include "support/scratch.hpp"

namespace {

namespace made = pqledger::testing::bitcoin;

/// Full, of transactions of about 460 bytes; mainnet's had 480 in block 818,677.
made::MadeBlock full_block() {
  const made::In witness{.witness = {made::ecdsa(), made::key()}};
  const made::In taproot{.witness = {made::filler(64)}};
  const made::In multisig{.witness = {"", made::ecdsa(), made::ecdsa(), made::multisig(2, 3)}};
  const made::In legacy = made::p2pkh().inputs[0];
  const std::vector<made::Out> outputs(2);
  std::vector<made::Tx> transactions;
  for (int i = 0; i < 850; ++i) {
    transactions.push_back({{witness, witness}, outputs});
    transactions.push_back({{taproot, taproot, witness}, outputs});
    transactions.push_back({{multisig, multisig}, outputs});
    transactions.push_back({{legacy, legacy}, outputs});
  }
  return made::MadeBlock(transactions);
}

void count_bytes(benchmark::State& state, const std::string& bytes) {
  state.counters["bytes"] = benchmark::Counter(static_cast<double>(bytes.size()),
                                               benchmark::Counter::kIsIterationInvariantRate);
}

void hash_once(benchmark::State& state, const std::string& bytes) {
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(made::hash(bytes));
  }
  count_bytes(state, bytes);
}

void read_blocks(benchmark::State& state, const std::string& bytes) {
  const pqledger::blocks::ReadOptions options{.xor_key = {{1, 2, 3, 4, 5, 6, 7, 8}}};
  while (state.KeepRunning()) {
    const auto summary = pqledger::blocks::read_memory(
        "input", made::view(bytes), options,
        [](const auto& block) { benchmark::DoNotOptimize(block.transactions.data()); });
    if (!summary.error.empty()) {
      state.SkipWithError(summary.error.c_str());
    }
  }
  count_bytes(state, bytes);
}

void add_case(const std::string& name, void (*run)(benchmark::State&, const std::string&),
              const std::string& bytes) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it.
  benchmark::RegisterBenchmark(name.c_str(), run, bytes)->Unit(benchmark::kMillisecond);
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): it may as well abort.
  benchmark::Initialize(&argc, argv);
  const made::MadeBlock block = full_block();
  std::string raw;
  std::string framed;
  for (int i = 0; i < 8; ++i) {
    raw += block.raw();
    framed += block.framed();
  }
  add_case("sha256", hash_once, raw);
  add_case("raw", read_blocks, raw);
  add_case("masked blk", read_blocks, made::masked(framed, made::unhex("0102030405060708")));
  add_case("hex", read_blocks, made::hex(raw));
  for (const char* path : std::span(argv, static_cast<std::size_t>(argc)).subspan(1)) {
    add_case(pqledger::file_label(path), read_blocks, pqledger::testing::read_file(path));
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
