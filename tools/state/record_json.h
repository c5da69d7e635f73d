// A Record as JSON, without its input and its report, which are files.

#ifndef ORIGO_TOOLS_STATE_RECORD_JSON_H_
#define ORIGO_TOOLS_STATE_RECORD_JSON_H_

#include "tools/base/json.h"
#include "tools/findings/sighting.h"

namespace origo {

Json ToJson(const Record& record);
// Throws Json::exception if something is missing.
Record RecordFromJson(const Json& json);

}  // namespace origo

#endif  // ORIGO_TOOLS_STATE_RECORD_JSON_H_
