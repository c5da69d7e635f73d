// A Record as JSON, without its input and its report, which are files.

#ifndef ORIGO_TOOLS_STATE_RECORD_JSON_H_
#define ORIGO_TOOLS_STATE_RECORD_JSON_H_

#include <nlohmann/json.hpp>
#include <string>

#include "tools/findings/sighting.h"

namespace origo {

using Json = nlohmann::ordered_json;

// Indented, with a final line end. Bytes that are not UTF-8 are replaced.
std::string JsonText(const Json& json);
std::string CompactJsonText(const Json& json);

Json ToJson(const Record& record);
// Throws Json::exception if something is missing.
Record RecordFromJson(const Json& json);

}  // namespace origo

#endif  // ORIGO_TOOLS_STATE_RECORD_JSON_H_
