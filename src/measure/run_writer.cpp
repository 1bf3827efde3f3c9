#include <algorithm>
#include <utility>

#include "header_record.hpp"
#include "measure/run_file.hpp"
#include "stats/summary.hpp"

namespace pqledger::measure {
namespace {

/// Longer blocks go on several lines, so that no line nears the reader's limit.
constexpr std::size_t kTimingsPerLine = 100'000;

template <typename Number>
Tree whole_numbers(std::span<const Number> values) {
  Tree::Array array;
  array.reserve(values.size());
  for (const Number value : values) {
    array.push_back({static_cast<std::int64_t>(value)});
  }
  return {std::move(array)};
}

Tree median_or_null(const std::vector<double>& values) {
  return values.empty() ? Tree{} : Tree{stats::median(values)};
}

std::string line_of(Tree::Object record) { return to_json({std::move(record)}) + "\n"; }

Tree::Object slice_fields(const Round& round, std::size_t index) {
  const Block& block = round.blocks[index];
  Tree::Object fields{
      {"integer_probe_ns", whole_numbers(std::span(round.integer_probe_ns).subspan(index, 2))},
      {"first_triple", {static_cast<std::int64_t>(block.first_triple)}}};
  if (block.is_long) {
    fields.push_back({"off_core_ns", {static_cast<std::int64_t>(block.off_core_ns)}});
  }
  if (const Windows& windows = block.windows; !windows.integer_ns.empty()) {
    fields.push_back({"window_integer_ns", whole_numbers(std::span(windows.integer_ns))});
    fields.push_back({"window_chain_ns", whole_numbers(std::span(windows.chain_ns))});
    fields.push_back({"window_calls", whole_numbers(std::span(windows.calls))});
    fields.push_back({"window_repeats", {windows.repeats}});
    fields.push_back({"visit", {static_cast<std::int64_t>(windows.visit)}});
    fields.push_back({"lost_core", {windows.lost_core}});
  }
  return fields;
}

std::string block_lines(const Header& header, const Round& round, std::size_t index) {
  const Block& block = round.blocks[index];
  const Subject& subject = header.subjects.at(block.subject);
  Tree::Object common{
      {"record", {"timings"}},          {"run", {round.run}},
      {"round", {round.round}},         {"scheme", {subject.scheme.name}},
      {"provider", {subject.provider}}, {"operation", {to_string(block.operation)}}};
  if (header.plan.protocol == Protocol::quiet) {
    std::ranges::move(slice_fields(round, index), std::back_inserter(common));
  } else {
    common.push_back({"hash_probe_median_ns", median_or_null(round.hash_probe_ns)});
    common.push_back({"ecdsa_probe_median_ns", median_or_null(round.ecdsa_probe_ns)});
  }
  std::string text;
  for (std::size_t done = 0; done < block.ns.size(); done += kTimingsPerLine) {
    Tree::Object record = common;
    record.push_back({"ns", whole_numbers(std::span(block.ns).subspan(
                                done, std::min(kTimingsPerLine, block.ns.size() - done)))});
    text += line_of(std::move(record));
  }
  return text;
}

Tree observation_tree(const Subject& subject, const Observation& observation) {
  Tree::Object footprints;
  for (const auto& [operation, footprint] : observation.footprints) {
    footprints.push_back({to_string(operation),
                          {Tree::Object{{"stack_bytes", or_null(footprint.stack_bytes)},
                                        {"heap_bytes", or_null(footprint.heap_bytes)}}}});
  }
  Tree::Array rates;
  for (const auto& [threads, values] : observation.rates) {
    Tree::Array numbers(values.size());
    std::ranges::transform(values, numbers.begin(), [](double value) { return Tree{value}; });
    Tree::Object one{{"threads", {threads}}, {"per_s", {numbers}}};
    rates.push_back({one});
  }
  return {Tree::Object{{"scheme", {subject.scheme.name}},
                       {"provider", {subject.provider}},
                       {"signatures", {observation.signatures}},
                       {"signature_bytes", {observation.signature_bytes}},
                       {"longest_signature_bytes", {observation.longest_signature_bytes}},
                       {"accept_ns", whole_numbers(std::span(observation.accept_ns))},
                       {"reject_ns", whole_numbers(std::span(observation.reject_ns))},
                       {"footprints", {footprints}},
                       {"rates", {rates}}}};
}

}  // namespace

RunWriter::RunWriter(const std::string& path, Header header)
    : file_(path), header_(std::move(header)) {
  file_.append(to_json(to_tree(header_)) + "\n");
}

void RunWriter::append(const Round& round) {
  std::string text;
  std::int64_t timings = 0;
  for (std::size_t index = 0; index < round.blocks.size(); ++index) {
    text += block_lines(header_, round, index);
    timings += std::ssize(round.blocks[index].ns);
  }
  Tree::Array observations;
  for (const Observation& observation : round.observations) {
    observations.push_back(observation_tree(header_.subjects.at(observation.subject), observation));
  }
  // This line comes last: a round without it is unfinished.
  text += line_of({{"record", {"round"}},
                   {"run", {round.run}},
                   {"round", {round.round}},
                   {"started_s", {round.started_s}},
                   {"timings", {timings}},
                   {"pool_sizes", whole_numbers(std::span(round.pool_sizes))},
                   {"hash_probe_ns", whole_numbers(std::span(round.hash_probe_ns))},
                   {"ecdsa_probe_ns", whole_numbers(std::span(round.ecdsa_probe_ns))},
                   {"integer_probe_ns", whole_numbers(std::span(round.integer_probe_ns))},
                   {"chain_probe_ns", whole_numbers(std::span(round.chain_probe_ns))},
                   {"observations", {observations}}});
  file_.append(text);
  ++rounds_;
}

void RunWriter::finish(std::optional<Ending> ending) {
  file_.append(line_of({{"record", {"end"}},
                        {"rounds", {rounds_}},
                        {"ended_by", ending ? Tree{to_string(*ending)} : Tree{}}}));
}

void write_run(const std::string& path, const Recording& recording) {
  RunWriter writer(path, recording.header);
  for (const Round& round : recording.rounds) {
    writer.append(round);
  }
  if (recording.complete) {
    writer.finish(recording.ending);
  }
}

}  // namespace pqledger::measure
