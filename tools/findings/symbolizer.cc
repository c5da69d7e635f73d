#include "tools/findings/symbolizer.h"

#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <llvm/Demangle/Demangle.h>

#include <algorithm>

#include "runtime/segment/protocol.h"
#include "tools/findings/names.h"

namespace origo {
namespace {

llvm::symbolize::LLVMSymbolizer::Options LlvmOptions() {
  llvm::symbolize::LLVMSymbolizer::Options options;
  options.Demangle = false;
  return options;
}

std::string OrEmpty(const std::string& text) {
  return text == llvm::DILineInfo::BadString ? "" : text;
}

bool InSection(const std::optional<ElfFile>& file, const char* name,
               uint64_t offset) {
  const auto section = file ? file->Section(name) : std::nullopt;
  return section && section->Holds(offset);
}

}  // namespace

Symbolizer::Symbolizer(const std::vector<std::string>& allocators)
    : allocators_(allocators.begin(), allocators.end()),
      llvm_(std::make_unique<llvm::symbolize::LLVMSymbolizer>(LlvmOptions())) {}

Symbolizer::~Symbolizer() = default;

const std::optional<ElfFile>& Symbolizer::File(const std::string& module) {
  const auto [entry, is_new] = files_.try_emplace(module);
  if (is_new) entry->second = ElfFile::Open(module);
  return entry->second;
}

std::vector<Symbol> Symbolizer::Look(const CodeAddress& instruction) {
  const auto& [module, offset] = instruction;
  const std::optional<ElfFile>& file = File(module);
  const bool is_runtime = module.empty() || IsSystemLibrary(module) ||
                          InSection(file, kRuntimeSection, offset) ||
                          InSection(file, kWorkerSection, offset);
  llvm::DIInliningInfo lines;
  if (file) {
    lines =
        llvm::expectedToOptional(
            llvm_->symbolizeInlinedCode(
                module, {offset, llvm::object::SectionedAddress::UndefSection}))
            .value_or(lines);
  }
  if (lines.getNumberOfFrames() == 0) lines.addFrame({});

  std::vector<Symbol> symbols;
  for (uint32_t i = 0; i < lines.getNumberOfFrames(); ++i) {
    const llvm::DILineInfo& line = lines.getFrame(i);
    const std::string name = OrEmpty(line.FunctionName);
    Symbol symbol{
        .frame = {FunctionName(name), "", line.Line, line.Column, module},
        .signature = llvm::demangle(name),
        .function_line = line.StartLine};
    SourceFrame& frame = symbol.frame;
    if (line.Line != 0 || lines.getNumberOfFrames() > 1) {
      frame.file = fs::path(OrEmpty(line.FileName)).lexically_normal();
    }
    if (name.empty()) frame.function = frame.Place();
    if (is_runtime || IsRuntimeFunction(frame.function, frame.file)) {
      symbol.owner = Symbol::Owner::kRuntime;
    } else if (IsStandardLibrary(frame.function, frame.file)) {
      symbol.owner = Symbol::Owner::kStandardLibrary;
    }
    symbols.push_back(std::move(symbol));
  }
  return symbols;
}

const std::vector<Symbol>& Symbolizer::At(const CodeAddress& instruction) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = symbols_.try_emplace(instruction);
  if (is_new) entry->second = Look(instruction);
  return entry->second;
}

std::vector<Symbol> Symbolizer::AtOnce(const CodeAddress& instruction) {
  const std::lock_guard lock(mutex_);
  return Look(instruction);
}

const std::vector<Symbol>& Symbolizer::AtCall(const CodeAddress& frame) {
  // Garbage at the end of a stack is outside any module, and all one to us.
  return At({frame.module, frame.module.empty() ? 0 : frame.offset - 1});
}

Stack Symbolizer::UserStack(const RawStack& stack) {
  for (const auto owner :
       {Symbol::Owner::kUser, Symbol::Owner::kStandardLibrary}) {
    Stack frames;
    for (const CodeAddress& address : stack) {
      for (const Symbol& symbol : AtCall(address)) {
        if (symbol.owner == owner) frames.push_back(symbol.frame);
      }
    }
    if (!frames.empty()) return frames;
  }
  return {};
}

Stack Symbolizer::AllocationStack(const RawStack& stack) {
  Stack frames = UserStack(stack);
  const auto creator =
      std::ranges::find_if(frames, [&](const SourceFrame& frame) {
        return !IsAllocatorWrapper(frame.function, allocators_);
      });
  if (creator != frames.end()) frames.erase(frames.begin(), creator);
  return frames;
}

bool Symbolizer::LacksMemorySanitizer(const std::string& module) {
  const std::lock_guard lock(mutex_);
  const std::optional<ElfFile>& file = File(module);
  return file && !IsSystemLibrary(module) && !file->built_with_msan() &&
         !file->Section(kRuntimeSection);
}

}  // namespace origo
