#include "tools/profile/function_profile.h"

#include <llvm/Support/MD5.h>
#include <llvm/Support/MathExtras.h>

#include <vector>

namespace origo {

Guid GuidOf(std::string_view symbol) { return Guid{llvm::MD5Hash(symbol)}; }

void AddCount(uint64_t& sum, uint64_t count) {
  sum = llvm::SaturatingAdd(sum, count);
}

void FunctionProfile::Merge(const FunctionProfile& other) {
  AddCount(calls, other.calls);
  for (const auto& [line, count] : other.lines) AddCount(lines[line], count);
  for (const auto& [call, callee] : other.inlined) inlined[call].Merge(callee);
}

uint64_t FunctionProfile::Total() const {
  uint64_t total = 0;
  for (const auto& [line, count] : lines) AddCount(total, count);
  for (const auto& [call, callee] : inlined) AddCount(total, callee.Total());
  return total;
}

Guid ProfileSet::AddName(std::string_view symbol) {
  return names_.try_emplace(GuidOf(symbol), symbol).first->first;
}

std::string_view ProfileSet::NameOf(Guid guid) {
  if (HasName(guid)) return names_.at(guid);
  return decimal_names_
      .try_emplace(guid, std::to_string(static_cast<uint64_t>(guid)))
      .first->second;
}

void ProfileSet::Merge(const ProfileSet& other) {
  names_.insert(other.names_.begin(), other.names_.end());
  for (const auto& [guid, profile] : other.functions_) {
    functions_[guid].Merge(profile);
  }
}

void ProfileSet::Flatten() {
  std::vector<std::pair<Guid, FunctionProfile>> pending;
  const auto detach_callees = [&](FunctionProfile& caller) {
    for (auto& [call, callee] : std::exchange(caller.inlined, {})) {
      pending.emplace_back(call.second, std::move(callee));
    }
  };
  for (auto& [guid, profile] : functions_) detach_callees(profile);
  while (!pending.empty()) {
    auto [guid, profile] = std::move(pending.back());
    pending.pop_back();
    detach_callees(profile);
    functions_[guid].Merge(profile);
  }
}

}  // namespace origo
