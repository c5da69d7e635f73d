// How often each line of each function ran, as LLVM's sample profiles put it.

#ifndef ORIGO_TOOLS_PROFILE_FUNCTION_PROFILE_H_
#define ORIGO_TOOLS_PROFILE_FUNCTION_PROFILE_H_

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace origo {

// LLVM's key for a function: the low half of the MD5 of its symbol.
enum class Guid : uint64_t {};

Guid GuidOf(std::string_view symbol);

// Counts stop at the largest number, and never wrap.
void AddCount(uint64_t& sum, uint64_t count);

struct LineLocation {
  auto operator<=>(const LineLocation&) const = default;

  uint32_t offset = 0;         // From the function's first line.
  uint32_t discriminator = 0;  // Tells apart the blocks of one line.
};

struct FunctionProfile {
  bool operator==(const FunctionProfile&) const = default;

  void Merge(const FunctionProfile& other);
  // Of all lines, the inlined ones too.
  uint64_t Total() const;

  uint64_t calls = 0;
  std::map<LineLocation, uint64_t> lines;
  std::map<std::pair<LineLocation, Guid>, FunctionProfile> inlined;
};

class ProfileSet {
 public:
  // The function's top-level profile, made on demand. It never moves.
  FunctionProfile& operator[](Guid guid) { return functions_[guid]; }
  const std::map<Guid, FunctionProfile>& functions() const {
    return functions_;
  }

  Guid AddName(std::string_view symbol);
  bool HasName(Guid guid) const { return names_.contains(guid); }

  // The symbol if it is known, else the GUID in decimal. The set owns the text,
  // which stays valid and unchanged whatever is added later.
  std::string_view NameOf(Guid guid);

  void Merge(const ProfileSet& other);

  // Moves each inlined profile into its function's top-level one, so that
  // builds that inline differently can be compared.
  void Flatten();

 private:
  std::map<Guid, FunctionProfile> functions_;
  std::map<Guid, std::string> names_;
  std::map<Guid, std::string> decimal_names_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_PROFILE_FUNCTION_PROFILE_H_
