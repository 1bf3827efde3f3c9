#include <nlohmann/json.hpp>

#include "io/tree.hpp"

namespace pqledger {
namespace {

using Json = nlohmann::ordered_json;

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

std::string to_json(const Tree& tree) {
  return std::visit(ToJson{}, tree.value).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace pqledger
