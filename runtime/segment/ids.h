// The names that mean the same in every process on one segment.

#ifndef ORIGO_RUNTIME_SEGMENT_IDS_H_
#define ORIGO_RUNTIME_SEGMENT_IDS_H_

#include <cstdint>

namespace origo {

enum class NameId : uint32_t { kNone = 0 };      // A path or a variable's name.
enum class ModuleId : uint16_t { kNone = 0 };    // An executable or a library.
enum class TraceId : uint32_t { kEmpty = 0 };    // A place in the stack store.
enum class StackId : uint32_t { kEmpty = 0 };    // A distinct trace.
enum class VariableId : uint32_t { kNone = 0 };  // A stack variable.
enum class EdgeId : uint32_t { kNone = 0 };      // One link of an origin chain.
enum class OriginId : uint32_t { kNone = 0 };    // MemorySanitizer's origin.

// A place in code: a module in the top 16 bits, and an address in that module's
// file below them. Code outside any module keeps its own address.
enum class Frame : uint64_t {};

inline constexpr int kFrameOffsetBits = 48;

constexpr uint64_t OffsetOf(Frame frame) {
  return static_cast<uint64_t>(frame) & ((uint64_t{1} << kFrameOffsetBits) - 1);
}

constexpr ModuleId ModuleOf(Frame frame) {
  return static_cast<ModuleId>(static_cast<uint64_t>(frame) >>
                               kFrameOffsetBits);
}

constexpr Frame MakeFrame(ModuleId module, uint64_t offset) {
  return Frame{static_cast<uint64_t>(module) << kFrameOffsetBits |
               OffsetOf(Frame{offset})};
}

template <typename Id>
constexpr auto Raw(Id id) {
  return static_cast<__underlying_type(Id)>(id);
}

}  // namespace origo

#endif  // ORIGO_RUNTIME_SEGMENT_IDS_H_
