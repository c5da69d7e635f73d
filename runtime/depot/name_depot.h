// The text that frames and variables refer to, and the modules and stack
// variables themselves: three InternTables over one array of characters.
// Characters are written before the node that points at them is published.

#ifndef ORIGO_RUNTIME_DEPOT_NAME_DEPOT_H_
#define ORIGO_RUNTIME_DEPOT_NAME_DEPOT_H_

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/depot/intern_table.h"
#include "runtime/segment/ids.h"

namespace origo {

struct Variable {
  Frame frame;  // Where it comes to life.
  NameId name;  // kNone if the compiler gave it none.

  bool operator==(const Variable&) const = default;
};

// Each Put returns kNone if the segment is full.
class NameDepot {
 public:
  explicit NameDepot(Segment& segment);

  NameId PutName(std::string_view text);
  // A NUL follows the text. Empty if `id` names nothing.
  std::string_view GetName(NameId id) const;

  ModuleId PutModule(std::string_view path);
  std::string_view GetModule(ModuleId id) const;

  VariableId PutVariable(Variable variable);
  std::optional<Variable> GetVariable(VariableId id) const;

 private:
  struct Extent {
    uint32_t start;
    uint32_t size;
  };

  std::string_view TextOf(Extent extent) const;

  Budget budget_;
  std::atomic<uint64_t>& used_;
  std::span<char> characters_;
  InternTable<NameId, Extent> names_;
  InternTable<ModuleId, NameId> modules_;
  InternTable<VariableId, Variable> variables_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_NAME_DEPOT_H_
