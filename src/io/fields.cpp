#include "io/fields.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/names.hpp"
#include "base/text.hpp"

namespace pqledger {
namespace {

std::optional<double> finite_number(const Tree& tree) {
  if (const auto* integer = std::get_if<std::int64_t>(&tree.value)) {
    return static_cast<double>(*integer);
  }
  const auto* number = std::get_if<double>(&tree.value);
  return number != nullptr && std::isfinite(*number) ? std::optional(*number) : std::nullopt;
}

}  // namespace

Fields::Fields(const Tree& tree, std::string file)
    : members_(std::get_if<Tree::Object>(&tree.value)), line_(tree.line), file_(std::move(file)) {
  if (members_ == nullptr) {
    throw InputError(fmt::format("{}:{}: expected an object with named fields", file_, line_));
  }
}

const Tree* Fields::find(std::string_view key) const {
  const auto found = std::ranges::find(*members_, key, &Tree::Member::key);
  return found == members_->end() ? nullptr : &found->value;
}

const Tree& Fields::at(std::string_view key) const {
  if (!has(key)) {
    fail(key, "is missing; add it");
  }
  if (std::ranges::count(*members_, key, &Tree::Member::key) > 1) {
    fail(key, "is given twice; keep one");
  }
  return *find(key);
}

template <typename T>
const T& Fields::as(const Tree& tree, std::string_view key, std::string_view kind) const {
  const T* value = std::get_if<T>(&tree.value);
  if (value == nullptr) {
    fail(key, fmt::format("must be {}", kind));
  }
  return *value;
}

void Fields::fail(std::string_view key, std::string_view cause) const {
  const Tree* member = find(key);
  throw InputError(
      fmt::format("{}:{}: {}: {}", file_, member != nullptr ? member->line : line_, key, cause));
}

bool Fields::has(std::string_view key) const {
  const Tree* member = find(key);
  return member != nullptr && !std::holds_alternative<std::monostate>(member->value);
}

std::vector<std::string> Fields::keys() const {
  std::vector<std::string> names(members_->size());
  std::ranges::transform(*members_, names.begin(), &Tree::Member::key);
  return names;
}

std::string Fields::text(std::string_view key) const {
  return as<std::string>(at(key), key, "text in quotes");
}

std::string Fields::text_or(std::string_view key, std::string fallback) const {
  return has(key) ? text(key) : std::move(fallback);
}

bool Fields::flag(std::string_view key) const { return as<bool>(at(key), key, "true or false"); }

double Fields::number(std::string_view key) const {
  const auto value = finite_number(at(key));
  if (!value) {
    fail(key, "must be a number");
  }
  return *value;
}

double Fields::positive(std::string_view key) const {
  const double value = number(key);
  if (value <= 0) {
    fail(key, "must be more than zero");
  }
  return value;
}

std::int64_t Fields::integer(std::string_view key, std::int64_t least, std::int64_t most) const {
  // Tools that hold every number as a double write 1 as 1.0.
  const auto* real = std::get_if<double>(&at(key).value);
  const auto value = real != nullptr && std::abs(*real) <= 0x1p53 && std::trunc(*real) == *real
                         ? static_cast<std::int64_t>(*real)
                         : as<std::int64_t>(at(key), key, "a whole number, without quotes");
  if (value < least || value > most) {
    fail(key, fmt::format("is {}, but must be from {} to {}", value, least, most));
  }
  return value;
}

std::optional<std::int64_t> Fields::optional_integer(std::string_view key, std::int64_t least,
                                                     std::int64_t most) const {
  return has(key) ? std::optional(integer(key, least, most)) : std::nullopt;
}

Fields Fields::object(std::string_view key) const { return {at(key), file_}; }

std::vector<Fields> Fields::objects(std::string_view key) const {
  std::vector<Fields> items;
  for (const Tree& item : as<Tree::Array>(at(key), key, "a list")) {
    items.emplace_back(item, file_);
  }
  return items;
}

std::vector<std::string> Fields::texts(std::string_view key) const {
  std::vector<std::string> items;
  for (const Tree& item : as<Tree::Array>(at(key), key, "a list")) {
    items.push_back(as<std::string>(item, key, "a list of texts"));
  }
  return items;
}

std::vector<double> Fields::magnitudes(std::string_view key) const {
  const auto& array = as<Tree::Array>(at(key), key, "a list");
  std::vector<double> items;
  items.reserve(array.size());
  for (const Tree& item : array) {
    const auto value = finite_number(item);
    if (!value || *value < 0) {
      fail(key, fmt::format("item {} must be a number that is not negative", items.size() + 1));
    }
    items.push_back(*value);
  }
  return items;
}

std::string Fields::scalar(std::string_view key) const {
  const auto value = finite_number(at(key));
  return value ? fmt::format("{}", *value) : text(key);
}

void Fields::allow_only(const std::vector<std::string_view>& known) const {
  for (const Tree::Member& member : *members_) {
    if (std::ranges::find(known, member.key) == known.end()) {
      const std::vector<std::string> names(known.begin(), known.end());
      const std::string nearest = suggestion(member.key, names);
      fail(member.key,
           "unknown key; " + (nearest.empty() ? "use " + in_words(names, "or") : nearest));
    }
  }
}

}  // namespace pqledger
