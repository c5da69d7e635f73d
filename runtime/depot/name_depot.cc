#include "runtime/depot/name_depot.h"

#include <algorithm>

#include "runtime/depot/hash.h"
#include "runtime/depot/origin.h"

namespace origo {
namespace {

uint64_t BucketBytes(const Segment& segment) {
  return std::min<uint64_t>(segment.geometry().depot_limit_bytes / 128,
                            256 << 10);
}

template <typename Id, typename Entry>
Id PutValue(InternTable<Id, Entry>& table, uint64_t hash, Entry value) {
  const auto interned = table.Intern(
      hash, [&](const Entry& other) { return other == value; },
      [&] { return std::optional(value); });
  return interned ? interned->id : Id::kNone;
}

}  // namespace

NameDepot::NameDepot(Segment& segment)
    : budget_(segment),
      used_(segment.Carve<std::atomic<uint64_t>>(1)[0]),
      characters_(
          segment.Carve<char>(std::min<uint64_t>(budget_.limit(), UINT32_MAX))),
      names_(segment, BucketBytes(segment), UINT32_MAX),
      modules_(segment, 1024, UINT16_MAX),
      variables_(segment, BucketBytes(segment), kOriginIndexEnd) {}

std::string_view NameDepot::TextOf(Extent extent) const {
  if (uint64_t{extent.start} + extent.size >= characters_.size()) return "";
  return {&characters_[extent.start], extent.size};
}

NameId NameDepot::PutName(std::string_view text) {
  uint64_t hash = 0;
  for (const char character : text) {
    hash = Combine(hash, static_cast<uint8_t>(character));
  }
  const auto interned = names_.Intern(
      hash, [&](Extent extent) { return TextOf(extent) == text; },
      [&]() -> std::optional<Extent> {
        const size_t size = text.size() + 1;
        if (!budget_.Charge(size)) return std::nullopt;
        const uint64_t start = used_.fetch_add(size, std::memory_order_relaxed);
        if (start >= characters_.size() || size > characters_.size() - start) {
          budget_.MarkFull();
          return std::nullopt;
        }
        std::ranges::copy(text, &characters_[start]);
        return Extent{static_cast<uint32_t>(start),
                      static_cast<uint32_t>(text.size())};
      });
  return interned ? interned->id : NameId::kNone;
}

std::string_view NameDepot::GetName(NameId id) const {
  const Extent* extent = names_.Get(id);
  return extent == nullptr ? "" : TextOf(*extent);
}

ModuleId NameDepot::PutModule(std::string_view path) {
  const NameId name = PutName(path);
  if (name == NameId::kNone) return ModuleId::kNone;
  return PutValue(modules_, Mix(Raw(name)), name);
}

std::string_view NameDepot::GetModule(ModuleId id) const {
  const NameId* name = modules_.Get(id);
  return name == nullptr ? "" : GetName(*name);
}

VariableId NameDepot::PutVariable(Variable variable) {
  return PutValue(variables_,
                  Combine(Mix(Raw(variable.frame)), Raw(variable.name)),
                  variable);
}

std::optional<Variable> NameDepot::GetVariable(VariableId id) const {
  const Variable* variable = variables_.Get(id);
  return variable == nullptr ? std::nullopt : std::optional(*variable);
}

}  // namespace origo
