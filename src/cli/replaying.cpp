#include "replaying.hpp"

#include <algorithm>
#include <utility>

#include "console.hpp"

namespace pqledger::cli {

Options block_options() {
  return {
      {"--receipts", "PATH", "A file or folder of Ethereum receipts, which give exact gas", true},
      {"--xor-key", "HEX|FILE", "Of masked blk*.dat files (default: the xor.dat beside them)"}};
}

study::ReplayResult replay_files(const Arguments& arguments, std::vector<std::string> paths,
                                 study::AssessChain assess) {
  study::ReplayResult result =
      study::replay({std::move(paths), arguments.all("--receipts"),
                     arguments.parsed("--xor-key", blocks::load_xor_key), std::move(assess)});
  std::ranges::for_each(result.warnings, print_warning);
  std::ranges::for_each(result.errors, print_error);
  if (result.errors.empty() && !result.has_blk_file) {
    arguments.refuse({{"--xor-key"}}, "none of the files is a blk*.dat");
  }
  return result;
}

}  // namespace pqledger::cli
