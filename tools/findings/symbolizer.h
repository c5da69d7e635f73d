#ifndef ORIGO_TOOLS_FINDINGS_SYMBOLIZER_H_
#define ORIGO_TOOLS_FINDINGS_SYMBOLIZER_H_

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/findings/sighting.h"
#include "tools/target/elf_file.h"
#include "tools/target/segment_reader.h"

namespace llvm::symbolize {
class LLVMSymbolizer;
}  // namespace llvm::symbolize

namespace origo {

struct Symbol {
  enum class Owner {
    kUser,
    kStandardLibrary,  // C++'s, also where it is inlined.
    kRuntime,          // A sanitizer, libFuzzer, libc or the loader.
  };

  SourceFrame frame;
  std::string signature;       // The name as a sanitizer prints it.
  uint32_t function_line = 0;  // Where the function is declared, if known.
  Owner owner = Owner::kUser;
};

// Turns code addresses into source frames. Threads may share one.
class Symbolizer {
 public:
  // `allocators` names the user's own allocator wrappers.
  explicit Symbolizer(const std::vector<std::string>& allocators = {});
  ~Symbolizer();

  // The functions at an instruction, innermost inlined one first. Never empty.
  const std::vector<Symbol>& At(const CodeAddress& instruction);
  // The same, for an instruction that is not worth remembering.
  std::vector<Symbol> AtOnce(const CodeAddress& instruction);
  // The same for the call that a frame of a stack returns from.
  const std::vector<Symbol>& AtCall(const CodeAddress& frame);

  // The user's frames; the standard library's if the user has none.
  Stack UserStack(const RawStack& stack);
  // The same, starting at the caller of any allocator wrappers.
  Stack AllocationStack(const RawStack& stack);

  // Whether `module` is a library, not the system's, built without MSan.
  bool LacksMemorySanitizer(const std::string& module);

 private:
  const std::optional<ElfFile>& File(const std::string& module);
  std::vector<Symbol> Look(const CodeAddress& instruction);

  std::set<std::string> allocators_;
  std::mutex mutex_;
  std::unique_ptr<llvm::symbolize::LLVMSymbolizer> llvm_;
  std::map<std::string, std::optional<ElfFile>> files_;
  std::map<CodeAddress, std::vector<Symbol>> symbols_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_FINDINGS_SYMBOLIZER_H_
