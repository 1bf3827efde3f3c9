#include "replaying.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "console.hpp"
#include "io/line_reader.hpp"

namespace pqledger::cli {
namespace {

std::string profile_of(blocks::Chain chain) {
  constexpr std::array kProfiles{"bitcoin", "ethereum", "solana", "reference"};
  return kProfiles.at(static_cast<std::size_t>(chain));
}

std::string text_in(const blocks::FileSummary& file, std::string_view name) {
  const auto* text = std::get_if<std::string>(file.counts.find(name));
  return text == nullptr ? "" : *text;
}

void warn_of_foreign_rules(blocks::Chain chain, const Ledger& ledger) {
  if (chain == blocks::Chain::other) {
    return;
  }
  const Ledger own = load_ledger(profile_of(chain));
  if (!std::ranges::equal(own.budgets(), ledger.budgets(), {}, &Budget::name, &Budget::name)) {
    print_warning(
        fmt::format("{} blocks are priced as on '{}', which has other budgets than they do",
                    own.name, ledger.name));
  }
}

/// Keeps each chain's sums, and adds a file to them only once it has been read to its end.
class Replayer {
 public:
  Replayer(const AssessChain& assess, const blocks::ReadOptions& options)
      : assess_(&assess), options_(options) {}

  blocks::FileSummary read(const std::string& path) {
    std::optional<model::Replay> sums;
    blocks::Chain chain{};
    blocks::FileSummary file = blocks::read_file(path, options_, [&](const blocks::Block& block) {
      if (!sums) {
        chain = block.chain;
        sums = entry_of(chain).replay.sums;
      }
      sums->add(block);
    });
    if (sums && file.error.empty()) {
      Entry& entry = entry_of(chain);
      entry.replay.sums = std::move(*sums);
      entry.has_file = true;
    }
    return file;
  }

  [[nodiscard]] std::vector<report::ChainReplay> chains() const {
    std::vector<report::ChainReplay> all;
    for (const auto& [chain, entry] : entries_) {
      if (entry.has_file) {
        all.push_back(entry.replay);
      }
    }
    return all;
  }

 private:
  struct Entry {
    report::ChainReplay replay;
    bool has_file = false;
  };

  Entry& entry_of(blocks::Chain chain) {
    if (!entries_.contains(chain)) {
      report::ChainReplay replay(chain, (*assess_)(profile_of(chain)));
      warn_of_foreign_rules(chain, replay.assessment.ledger);
      entries_.emplace(chain, Entry{std::move(replay)});
    }
    return entries_.at(chain);
  }

  const AssessChain* assess_;
  blocks::ReadOptions options_;
  std::map<blocks::Chain, Entry> entries_;
};

}  // namespace

Options block_options() {
  return {
      {"--receipts", "PATH", "A file or folder of Ethereum receipts, which give exact gas", true},
      {"--xor-key", "HEX|FILE", "Of masked blk*.dat files (default: the xor.dat beside them)"}};
}

ReplayRun replay_files(const Arguments& arguments, std::span<const std::string> paths,
                       const AssessChain& assess) {
  blocks::Receipts receipts;
  Replayer replayer(assess, {.xor_key = arguments.parsed("--xor-key", blocks::load_xor_key),
                             .receipts = &receipts});
  std::vector<std::string> files = blocks::list_files(arguments.all("--receipts"));
  std::ranges::move(blocks::receipts_first(blocks::list_files(paths)), std::back_inserter(files));

  ReplayRun run;
  const auto fail = [&run](const std::string& message) {
    print_error(message);
    run.failed = true;
  };
  for (const std::string& path : files) {
    blocks::FileSummary file = replayer.read(path);
    if (!file.error.empty()) {
      fail(file.error);
    } else if (const std::string ignored = text_in(file, "ignored_columns"); !ignored.empty()) {
      print_warning(fmt::format("{}: these columns are not used: {}", file.name, ignored));
    }
    if (file.counts.find("last_line") != nullptr) {
      print_warning(unended_warning(file.name));
    }
    run.replayed.files.push_back(std::move(file));
  }
  if (const std::string unmatched = receipts.unmatched(); !unmatched.empty()) {
    fail(unmatched);
  }
  run.replayed.chains = replayer.chains();
  if (!run.failed && run.replayed.chains.empty()) {
    fail("there is no block in these files; give some, as `pqledger replay --help` describes");
  }
  if (!run.failed && std::ranges::none_of(run.replayed.files, [](const blocks::FileSummary& file) {
        return text_in(file, "format").starts_with("blk");
      })) {
    arguments.refuse({{"--xor-key"}}, "none of the files is a blk*.dat");
  }
  return run;
}

}  // namespace pqledger::cli
