#ifndef ORIGO_TOOLS_BASE_JSON_H_
#define ORIGO_TOOLS_BASE_JSON_H_

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace origo {

// Keeps its keys in the order in which they were added, and finds one by a
// scan.
using Json = nlohmann::ordered_json;

// Indented, with a final line end. Bytes that are not UTF-8 are replaced.
std::string JsonText(const Json& json);
std::string CompactJsonText(const Json& json);

// Unlike Json::parse, it is quick on an object with many keys, and sorts them.
// Throws Json::exception if `text` is not JSON.
Json ParseJson(std::string_view text);

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_JSON_H_
