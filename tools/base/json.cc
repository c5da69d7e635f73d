#include "tools/base/json.h"

namespace origo {

std::string JsonText(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string CompactJsonText(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json ParseJson(std::string_view text) { return nlohmann::json::parse(text); }

}  // namespace origo
