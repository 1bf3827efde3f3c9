#include <fmt/core.h>
#include <simdjson.h>

#include "base/limits.hpp"
#include "io/tree.hpp"
#include "pqledger/error.hpp"

namespace pqledger {
namespace {

class JsonCopier {
 public:
  JsonCopier(const std::string& file, std::size_t line) : file_(&file), line_(line) {}

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", *file_, line_, cause));
  }

  // NOLINTNEXTLINE(misc-no-recursion): the parser bounds the depth.
  void copy(simdjson::dom::element from, Tree& to) {
    // A value of two characters takes some fifty bytes here, so a line's length is too weak a
    // bound.
    constexpr std::size_t kMostValues = 2'000'000;
    if (++values_ > kMostValues) {
      fail("more than the 2,000,000 values allowed on a line");
    }
    to.line = line_;
    using enum simdjson::dom::element_type;
    switch (from.type()) {
      case ARRAY: {
        const simdjson::dom::array items = from.get_array().value();
        auto& array = to.value.emplace<Tree::Array>();
        array.reserve(std::min(items.size(), kMostValues));
        for (const simdjson::dom::element item : items) {
          copy(item, array.emplace_back());
        }
        break;
      }
      case OBJECT: {
        const simdjson::dom::object members = from.get_object().value();
        if (members.size() > kMostKeys) {
          fail(fmt::format("an object has more than the {} keys allowed", kMostKeys));
        }
        auto& object = to.value.emplace<Tree::Object>();
        object.reserve(members.size());
        for (const auto [key, member] : members) {
          copy(member, object.emplace_back(Tree::Member{std::string(key)}).value);
        }
        break;
      }
      case INT64:
        to.value = from.get_int64().value();
        break;
      case UINT64:
      case DOUBLE:
        to.value = from.get_double().value();
        break;
      case STRING:
        to.value = std::string(from.get_string().value());
        break;
      case BOOL:
        to.value = from.get_bool().value();
        break;
      default:
        break;
    }
  }

 private:
  const std::string* file_;
  std::size_t line_;
  std::size_t values_ = 0;
};

}  // namespace

Tree parse_json(std::string_view text, const std::string& file, std::size_t line) {
  JsonCopier copier(file, line);
  simdjson::dom::parser parser;
  simdjson::dom::element root;
  simdjson::error_code error = parser.allocate(text.size() + 1, kDeepestNesting + 1);
  if (error == simdjson::SUCCESS) {
    error = parser.parse(text.data(), text.size()).get(root);
  }
  if (error == simdjson::DEPTH_ERROR) {
    copier.fail(fmt::format("nested deeper than the {} levels allowed", kDeepestNesting));
  }
  if (error == simdjson::UTF8_ERROR) {
    copier.fail("not text; save it as UTF-8");
  }
  if (error != simdjson::SUCCESS) {
    copier.fail("not valid JSON; each line must hold one JSON object");
  }
  Tree tree;
  copier.copy(root, tree);
  return tree;
}

}  // namespace pqledger
