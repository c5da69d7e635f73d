#include "tools/report/module_edges.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/BuildID.h>
#include <llvm/Object/ELFObjectFile.h>

#include <cstring>
#include <map>
#include <utility>
#include <vector>

#include "tools/base/interrupt.h"
#include "tools/findings/symbolizer.h"

namespace origo {
namespace {

namespace object = llvm::object;

// An entry of the table that -fsanitize-coverage=pc-table leaves.
struct TableEntry {
  uint64_t offset;
  uint64_t starts_function;
};

class Module {
 public:
  explicit Module(const std::string& path) : path_(path) {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) return;
    binary_ =
        llvm::expectedToOptional(object::ObjectFile::createObjectFile(path));
    if (binary_)
      elf_ = llvm::dyn_cast<object::ELF64LEObjectFile>(binary_->getBinary());
    if (elf_ == nullptr) return;
    for (const object::SectionRef& section : elf_->sections()) {
      if (llvm::expectedToOptional(section.getName()) != "__sancov_pcs")
        continue;
      table_ = llvm::expectedToOptional(section.getContents()).value_or("");
      table_address_ = section.getAddress();
    }
  }

  std::optional<ModuleBuild> Build() const {
    if (elf_ == nullptr) return std::nullopt;
    std::string id = llvm::toHex(object::getBuildID(elf_), /*LowerCase=*/true);
    if (id.empty()) {
      id = fmt::format(
          "{:x}-{:x}", fs::file_size(path_),
          static_cast<uint64_t>(
              fs::last_write_time(path_).time_since_epoch().count()));
    }
    return ModuleBuild{id, table_.size() / sizeof(TableEntry)};
  }

  // As the loader would leave it, were the module loaded at address zero.
  std::vector<TableEntry> Table() const {
    std::vector<TableEntry> table(table_.size() / sizeof(TableEntry));
    std::memcpy(table.data(), table_.data(), table.size() * sizeof(TableEntry));
    for (const object::SectionRef& section : elf_->sections()) {
      if (llvm::expectedToOptional(section.getName()) != ".rela.dyn") continue;
      for (const object::ELFRelocationRef relocation : section.relocations()) {
        const uint64_t index =
            (relocation.getOffset() - table_address_) / sizeof(TableEntry);
        if (index >= table.size()) continue;
        table[index].offset =
            llvm::expectedToOptional(relocation.getAddend()).value_or(0);
        if (const auto symbol = relocation.getSymbol();
            symbol != elf_->symbol_end()) {
          table[index].offset +=
              llvm::expectedToOptional(symbol->getValue()).value_or(0);
        }
      }
    }
    return table;
  }

 private:
  std::string path_;
  std::optional<object::OwningBinary<object::ObjectFile>> binary_;
  const object::ELF64LEObjectFile* elf_ = nullptr;
  llvm::StringRef table_;
  uint64_t table_address_ = 0;
};

class MapBuilder {
 public:
  void Add(const TableEntry& entry, std::vector<Symbol> symbols) {
    // Only a function's first instruction is sure to have its file and line.
    if (entry.starts_function != 0) outermost_ = symbols.back();
    symbols.back() = outermost_;
    EdgeMap::Edge edge{entry.offset, {}};
    for (const Symbol& symbol : symbols) {
      if (symbol.owner != Symbol::Owner::kUser) continue;
      edge.functions.push_back(IndexOf(symbol.frame));
      map_.functions[edge.functions.back()].always_inlined &=
          &symbol != &symbols.back();
    }
    if (!edge.functions.empty()) map_.edges.push_back(std::move(edge));
  }

  EdgeMap Take() { return std::move(map_); }

 private:
  uint32_t IndexOf(const SourceFrame& frame) {
    const auto [known, is_new] =
        indices_.try_emplace({frame.function, frame.file}, indices_.size());
    if (is_new)
      map_.functions.push_back({frame.function, frame.file, frame.line});
    uint32_t& line = map_.functions[known->second].line;
    if (line == 0 || (frame.line != 0 && frame.line < line)) line = frame.line;
    return known->second;
  }

  EdgeMap map_;
  std::map<std::pair<std::string, std::string>, uint32_t> indices_;
  Symbol outermost_;
};

}  // namespace

std::optional<ModuleBuild> BuildOf(const std::string& module) {
  return Module(module).Build();
}

std::optional<EdgeMap> MapEdges(const std::string& module,
                                const std::string& build,
                                const std::stop_token& stop) {
  const Module file(module);
  const std::optional<ModuleBuild> found = file.Build();
  if (!found || found->id != build) return std::nullopt;
  Symbolizer symbolizer;
  MapBuilder builder;
  for (const TableEntry& entry : file.Table()) {
    if (stop.stop_requested() || Interrupted()) return std::nullopt;
    builder.Add(entry, symbolizer.AtOnce({module, entry.offset}));
  }
  return builder.Take();
}

}  // namespace origo
