#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "base/tree.hpp"
#include "pqledger/error.hpp"

namespace pqledger {
namespace {

using Json = nlohmann::ordered_json;

/// Builds a Tree from the parser's events, so that no second copy is held.
class TreeBuilder : public Json::json_sax_t {
 public:
  explicit TreeBuilder(std::size_t line) : line_(line) {}

  Tree take() { return std::move(root_); }
  [[nodiscard]] const std::string& failure() const { return failure_; }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add({value}); }
  bool number_integer(std::int64_t value) override { return add({value}); }
  bool number_unsigned(std::uint64_t value) override {
    return value <= std::numeric_limits<std::int64_t>::max()
               ? add({static_cast<std::int64_t>(value)})
               : add({static_cast<double>(value)});
  }
  bool number_float(double value, const std::string& /*text*/) override { return add({value}); }
  bool string(std::string& value) override { return add({std::move(value)}); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open({Tree::Object{}}); }
  bool start_array(std::size_t /*size*/) override { return open({Tree::Array{}}); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    Tree finished = std::move(open_.back());
    open_.pop_back();
    return add(std::move(finished));
  }
  bool key(std::string& name) override {
    auto& object = std::get<Tree::Object>(open_.back().value);
    if (object.size() == kMostKeys) {
      failure_ = fmt::format("an object has more than the {} keys allowed", kMostKeys);
      return false;
    }
    object.push_back({std::move(name), {}});
    return true;
  }
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    failure_ = fmt::format("not valid JSON at character {}; each line must hold one JSON object",
                           position);
    return false;
  }

 private:
  bool open(Tree container) {
    if (open_.size() == kDeepestNesting) {
      failure_ = fmt::format("nested deeper than the {} levels allowed", kDeepestNesting);
      return false;
    }
    open_.push_back(std::move(container));
    return true;
  }

  bool add(Tree tree) {
    // A value of two characters takes some fifty bytes here, so a line's length is too weak a
    // bound.
    constexpr std::size_t kMostValues = 2'000'000;
    if (++values_ > kMostValues) {
      failure_ = "more than the 2,000,000 values allowed on a line";
      return false;
    }
    tree.line = line_;
    if (open_.empty()) {
      root_ = std::move(tree);
    } else if (auto* array = std::get_if<Tree::Array>(&open_.back().value)) {
      array->push_back(std::move(tree));
    } else {
      std::get<Tree::Object>(open_.back().value).back().value = std::move(tree);
    }
    return true;
  }

  std::size_t line_;
  std::size_t values_ = 0;
  Tree root_;
  std::vector<Tree> open_;
  std::string failure_;
};

struct ToJson {
  Json operator()(std::monostate /*null*/) const { return nullptr; }
  Json operator()(const Tree::Array& array) const {
    Json json = Json::array();
    for (const Tree& item : array) {
      json.push_back(std::visit(*this, item.value));
    }
    return json;
  }
  Json operator()(const Tree::Object& object) const {
    Json json = Json::object();
    for (const auto& [key, member] : object) {
      json[key] = std::visit(*this, member.value);
    }
    return json;
  }
  Json operator()(const auto& scalar) const { return scalar; }
};

}  // namespace

Tree parse_json(std::string_view text, const std::string& file, std::size_t line) {
  TreeBuilder builder(line);
  // The parser takes a NUL for the end of the text, and would accept whatever came before it.
  const bool has_nul = text.find('\0') != std::string_view::npos;
  if (has_nul || !Json::sax_parse(text, &builder)) {
    throw InputError(fmt::format("{}:{}: {}", file, line,
                                 has_nul ? "not text; save it as UTF-8" : builder.failure()));
  }
  return builder.take();
}

std::string to_json(const Tree& tree) {
  return std::visit(ToJson{}, tree.value).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace pqledger
