#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "network/shard.hpp"
#include "shard_format.hpp"

namespace pqledger::network {
namespace {

/// The files that belong together.
struct Family {
  struct Member {
    std::string path;
    std::size_t index;
    std::vector<RunResult> runs;
  };
  std::set<std::string> fingerprints;  ///< One for each release that wrote any.
  std::size_t count;
  Campaign campaign;
  std::vector<Member> members;
};

/// A file that ends in .part is one that a shard is still writing, or was when it was killed.
std::vector<std::string> shard_paths(std::span<const std::string> paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code failure;
    if (path != "-" && !std::filesystem::exists(path, failure)) {
      throw InputError(fmt::format("{}: there is no such file or folder", path));
    }
    if (!std::filesystem::is_directory(path, failure)) {
      files.push_back(path);
      continue;
    }
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(path, failure)) {
      const std::string name = entry.path().filename().string();
      if (name.starts_with("shard-") && !name.ends_with(".part")) {
        found.push_back(entry.path().string());
      }
    }
    if (found.empty()) {
      throw InputError(fmt::format("{}: {}; name the --shard-dir of the shards", path,
                                   failure ? failure.message() : "it holds no file named shard-*"));
    }
    std::ranges::sort(found);
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

Family& family_of(const ShardFile& file, const std::string& path, std::vector<Family>& families) {
  auto family = std::ranges::find_if(families, [&](const Family& one) {
    return one.count == file.shard.count && one.fingerprints.contains(file.fingerprint);
  });
  if (family != families.end()) {
    return *family;
  }
  Campaign campaign = read_description(file.description, path);
  family = std::ranges::find_if(families, [&](const Family& one) {
    return one.count == file.shard.count && first_difference(one.campaign, campaign).empty();
  });
  if (family == families.end()) {
    family = families.insert(family, {{}, file.shard.count, std::move(campaign), {}});
  }
  family->fingerprints.insert(file.fingerprint);
  return *family;
}

/// The largest comes first.
std::vector<Family> read_families(std::span<const std::string> paths,
                                  std::vector<std::string>& problems) {
  std::vector<Family> families;
  for (const std::string& path : shard_paths(paths)) {
    try {
      ShardFile file = read_shard(path);
      family_of(file, path, families)
          .members.push_back({path, file.shard.index, std::move(file.runs)});
    } catch (const InputError& error) {
      problems.push_back(fmt::format("damaged shard: {}", error.what()));
    }
  }
  if (!families.empty()) {
    const auto largest = std::ranges::max_element(
        families, {}, [](const Family& one) { return one.members.size(); });
    std::rotate(families.begin(), largest, largest + 1);
  }
  return families;
}

void name_strangers(std::span<const Family> families, std::vector<std::string>& problems) {
  const Family& main = families.front();
  for (const Family& other : families.subspan(1)) {
    const std::string key = first_difference(main.campaign, other.campaign);
    const std::string& known = main.members.front().path;
    std::string how = fmt::format("differs from {} in '{}'", known, key);
    if (key.empty()) {
      how = fmt::format("is one of {}, and {} is one of {}", other.count, known, main.count);
    } else if (main.campaign.model_version != other.campaign.model_version) {
      how = fmt::format(
          "comes from another model of the simulator than {} (pqledger {} and {}); run "
          "all shards with one release",
          known, other.campaign.tool_version, main.campaign.tool_version);
    }
    for (const Family::Member& member : other.members) {
      problems.push_back(fmt::format("mismatched shard: {} {}", member.path, how));
    }
  }
}

void name_gaps(const Family& family, std::vector<std::string>& problems) {
  std::vector<std::vector<std::string>> holders(family.count);
  for (const Family::Member& member : family.members) {
    holders[member.index].push_back(member.path);
  }
  std::vector<std::string> missing;
  for (std::size_t index = 0; index < family.count; ++index) {
    const std::string name = to_string(Shard{index, family.count});
    if (holders[index].empty()) {
      missing.push_back(name);
    } else if (holders[index].size() > 1) {
      problems.push_back(fmt::format("doubled shard: {} is in {}", name, in_words(holders[index])));
    }
  }
  if (!missing.empty()) {
    problems.push_back(
        fmt::format("missing shard{}: {}", missing.size() > 1 ? "s" : "", in_words(missing)));
  }
}

Results conclude_family(const Family& family) {
  Campaign campaign = family.campaign;
  std::vector<RunResult> runs(campaign.total_runs());
  for (const Family::Member& member : family.members) {
    const std::size_t due = Shard{member.index, family.count}.runs_among(runs.size());
    if (member.runs.size() != due) {
      throw InputError(fmt::format("{}: has {} in place of {}; remove it and run that shard again",
                                   member.path, counted(member.runs.size(), "run"), due));
    }
    for (std::size_t i = 0; i < due; ++i) {
      runs[member.index + i * family.count] = member.runs[i];
    }
  }
  return conclude(std::move(campaign), runs);
}

}  // namespace

Merged merge_shards(std::span<const std::string> paths) {
  Merged merged;
  const std::vector<Family> families = read_families(paths, merged.problems);
  if (families.empty()) {
    return merged;
  }
  name_strangers(families, merged.problems);
  name_gaps(families.front(), merged.problems);
  if (merged.problems.empty()) {
    merged.results = conclude_family(families.front());
  }
  return merged;
}

}  // namespace pqledger::network
