#include <algorithm>
#include <utility>

#include "blocks/read.hpp"

namespace pqledger::blocks {
namespace {

template <typename Item>
Item& item_named(std::vector<Item>& items, std::string_view name, Item fresh) {
  const auto found = std::ranges::find(items, name, &Item::name);
  if (found != items.end()) {
    return *found;
  }
  fresh.name = name;
  return items.emplace_back(std::move(fresh));
}

}  // namespace

void Counts::set(std::string_view name, Value value) {
  item_named(entries_, name, {}).value = std::move(value);
}

void Counts::add(std::string_view name, std::int64_t amount) {
  std::get<std::int64_t>(item_named(entries_, name, {}).value) += amount;
}

void Counts::add(std::string_view name, std::string_view part, std::int64_t amount) {
  Value& parts = item_named(entries_, name, {.value = std::vector<Part>()}).value;
  item_named(std::get<std::vector<Part>>(parts), part, {}).count += amount;
}

void Counts::erase(std::string_view name) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.name == name; });
}

const Counts::Value* Counts::find(std::string_view name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found == entries_.end() ? nullptr : &found->value;
}

}  // namespace pqledger::blocks
