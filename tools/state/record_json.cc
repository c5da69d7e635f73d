#include "tools/state/record_json.h"

namespace origo {
namespace {

Json ToJson(const Stack& stack) {
  Json frames = Json::array();
  for (const SourceFrame& frame : stack) {
    frames.push_back({{"function", frame.function},
                      {"file", frame.file},
                      {"line", frame.line},
                      {"column", frame.column},
                      {"module", frame.module}});
  }
  return frames;
}

Stack StackFromJson(const Json& frames) {
  Stack stack;
  for (const Json& frame : frames) {
    stack.push_back({frame.at("function"), frame.at("file"), frame.at("line"),
                     frame.at("column"), frame.at("module")});
  }
  return stack;
}

}  // namespace

Json ToJson(const Record& record) {
  const Sighting& sighting = record.sighting;
  Json copies = Json::array();
  for (const Stack& copy : sighting.copies) copies.push_back(ToJson(copy));
  Json followers = Json::array();
  for (const Follower& follower : record.followers) {
    followers.push_back({{"relation", follower.relation},
                         {"kind", follower.kind},
                         {"function", follower.function},
                         {"place", follower.place}});
  }
  return {{"id", sighting.id},
          {"kind", sighting.kind},
          {"sanitizer", sighting.sanitizer},
          {"replayed", record.replayed},
          {"use", ToJson(sighting.use)},
          {"copies", copies},
          {"freed", ToJson(sighting.freed)},
          {"origin", ToJson(sighting.origin)},
          {"origin_kind", sighting.origin_kind},
          {"variable", sighting.variable},
          {"followers", followers}};
}

Record RecordFromJson(const Json& json) {
  Record record;
  Sighting& sighting = record.sighting;
  sighting.id = json.at("id");
  sighting.kind = json.at("kind");
  sighting.sanitizer = json.at("sanitizer");
  record.replayed = json.at("replayed");
  sighting.use = StackFromJson(json.at("use"));
  for (const Json& copy : json.at("copies")) {
    sighting.copies.push_back(StackFromJson(copy));
  }
  sighting.freed = StackFromJson(json.at("freed"));
  sighting.origin = StackFromJson(json.at("origin"));
  sighting.origin_kind = json.at("origin_kind");
  sighting.variable = json.at("variable");
  for (const Json& follower : json.at("followers")) {
    record.followers.push_back({follower.at("relation"), follower.at("kind"),
                                follower.at("function"), follower.at("place")});
  }
  return record;
}

}  // namespace origo
