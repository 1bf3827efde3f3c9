#include "study/replaying.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "io/line_reader.hpp"

namespace pqledger::study {
namespace {

std::string profile_of(blocks::Chain chain) {
  constexpr std::array kProfiles{"bitcoin", "ethereum", "solana", "reference"};
  return kProfiles.at(static_cast<std::size_t>(chain));
}

std::string text_in(const blocks::FileSummary& file, std::string_view name) {
  const auto* text = std::get_if<std::string>(file.counts.find(name));
  return text == nullptr ? "" : *text;
}

void warn_of_foreign_rules(blocks::Chain chain, const Ledger& ledger,
                           std::vector<std::string>& warnings) {
  if (chain == blocks::Chain::other) {
    return;
  }
  const Ledger own = load_ledger(profile_of(chain));
  if (!std::ranges::equal(own.budgets(), ledger.budgets(), {}, &Budget::name, &Budget::name)) {
    warnings.push_back(
        fmt::format("{} blocks are priced as on '{}', which has other budgets than they do",
                    own.name, ledger.name));
  }
}

/// Keeps each chain's sums, and adds a file to them only once it has been read to its end.
class Replayer {
 public:
  Replayer(const AssessChain& assess, const blocks::ReadOptions& options,
           std::vector<std::string>& warnings)
      : assess_(&assess), options_(options), warnings_(&warnings) {}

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

  [[nodiscard]] std::vector<analysis::ChainReplay> chains() const {
    std::vector<analysis::ChainReplay> all;
    for (const auto& [chain, entry] : entries_) {
      if (entry.has_file) {
        all.push_back(entry.replay);
      }
    }
    return all;
  }

 private:
  struct Entry {
    analysis::ChainReplay replay;
    bool has_file = false;
  };

  Entry& entry_of(blocks::Chain chain) {
    if (!entries_.contains(chain)) {
      analysis::ChainReplay replay(chain, (*assess_)(profile_of(chain)));
      warn_of_foreign_rules(chain, replay.assessment.ledger, *warnings_);
      entries_.emplace(chain, Entry{std::move(replay)});
    }
    return entries_.at(chain);
  }

  const AssessChain* assess_;
  blocks::ReadOptions options_;
  std::vector<std::string>* warnings_;
  std::map<blocks::Chain, Entry> entries_;
};

}  // namespace

ReplayResult replay(const ReplayRequest& request) {
  ReplayResult result;
  blocks::Receipts receipts;
  Replayer replayer(request.assess, {.xor_key = request.xor_key, .receipts = &receipts},
                    result.warnings);
  std::vector<std::string> files = blocks::list_files(request.receipts);
  std::ranges::move(blocks::receipts_first(blocks::list_files(request.paths)),
                    std::back_inserter(files));
  for (const std::string& path : files) {
    blocks::FileSummary file = replayer.read(path);
    if (!file.error.empty()) {
      result.errors.push_back(file.error);
    } else if (const std::string ignored = text_in(file, "ignored_columns"); !ignored.empty()) {
      result.warnings.push_back(
          fmt::format("{}: these columns are not used: {}", file.name, ignored));
    }
    if (file.counts.find("last_line") != nullptr) {
      result.warnings.push_back(unended_warning(file.name));
    }
    result.has_blk_file = result.has_blk_file || text_in(file, "format").starts_with("blk");
    result.replayed.files.push_back(std::move(file));
  }
  if (const std::string unmatched = receipts.unmatched(); !unmatched.empty()) {
    result.errors.push_back(unmatched);
  }
  result.replayed.chains = replayer.chains();
  if (result.errors.empty() && result.replayed.chains.empty()) {
    result.errors.emplace_back(
        "there is no block in these files; give some, as `pqledger replay --help` describes");
  }
  return result;
}

}  // namespace pqledger::study
