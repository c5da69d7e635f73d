#include "tools/target/elf_file.h"

#include <llvm/Object/ELFObjectFile.h>

namespace origo {

std::optional<ElfFile> ElfFile::Open(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return std::nullopt;
  const auto binary = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile(path.string()));
  const auto* elf =
      binary
          ? llvm::dyn_cast<llvm::object::ELFObjectFileBase>(binary->getBinary())
          : nullptr;
  if (elf == nullptr) return std::nullopt;
  ElfFile file;
  for (const llvm::object::SectionRef& section : elf->sections()) {
    if (const auto name = llvm::expectedToOptional(section.getName())) {
      file.sections_[name->str()] = {
          section.getAddress(), section.getSize(),
          llvm::object::ELFSectionRef(section).getOffset()};
    }
  }
  for (const auto& symbol : elf->getDynamicSymbolIterators()) {
    const auto name = llvm::expectedToOptional(symbol.getName());
    file.built_with_msan_ |= name == "__msan_init";
    file.linked_with_ubsan_ |= name == "__origo_ubsan";
  }
  return file;
}

std::optional<ElfFile::Range> ElfFile::Section(const std::string& name) const {
  const auto found = sections_.find(name);
  return found == sections_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace origo
