#include "tools/pass/line_pass.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <string>
#include <tuple>

#include "runtime/cache/profiling.h"
#include "tools/pass/ir.h"

namespace origo {
namespace {

using namespace llvm;  // NOLINT(google-build-using-namespace)

constexpr char kLineMark[] = "__origo_line";
constexpr char kEntryMark[] = "__origo_entry";

void Mark(const char* name, Instruction* before, const DebugLoc& location) {
  IRBuilder<> builder(before);
  builder.SetCurrentDebugLocation(location);
  CallInst* mark = builder.CreateCall(
      before->getModule()->getOrInsertFunction(name, builder.getVoidTy()));
  Function* callee = mark->getCalledFunction();
  callee->setOnlyAccessesInaccessibleMemory();
  callee->setDoesNotThrow();
  callee->setWillReturn();
  mark->setCannotMerge();
  mark->setNoSanitizeMetadata();
  mark->addFnAttr(Attribute::get(mark->getContext(), "call-inline-cost", "0"));
}

void MarkBlock(BasicBlock& block) {
  DenseSet<std::tuple<const DIFile*, unsigned, unsigned>> marked;
  for (Instruction& instruction :
       make_range(block.getFirstInsertionPt(), block.end())) {
    const DILocation* place = instruction.getDebugLoc();
    // Declarations and the ends of lifetimes are not code.
    if (place != nullptr && place->getLine() != 0 &&
        (!isa<IntrinsicInst>(instruction) || isa<MemIntrinsic>(instruction)) &&
        marked
            .insert({place->getFile(), place->getLine(),
                     place->getBaseDiscriminator()})
            .second) {
      Mark(kLineMark, &instruction, instruction.getDebugLoc());
    }
    if (&instruction == block.getTerminatingMustTailCall()) break;
  }
}

// The JSON of a LineUnit.
class Description {
 public:
  void Add(const CallInst& mark, bool is_entry, int64_t counter) {
    const DILocation* place = mark.getDebugLoc();
    if (place == nullptr || place->getLine() == 0) return;
    (is_entry ? entries_ : lines_)
        .push_back(json::Array{counter, PlaceIndex(place)});
  }

  std::string Take() {
    std::string text;
    raw_string_ostream(text)
        << json::Value(json::Object{{"files", std::move(files_)},
                                    {"functions", std::move(functions_)},
                                    {"places", std::move(places_)},
                                    {"lines", std::move(lines_)},
                                    {"entries", std::move(entries_)}});
    return text;
  }

 private:
  static json::Value Text(StringRef text) {
    return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
  }

  template <typename Describe>
  int64_t Index(const MDNode* node, json::Array& list, Describe describe) {
    if (!indices_.contains(node)) {
      list.push_back(describe());
      indices_[node] = static_cast<int64_t>(list.size()) - 1;
    }
    return indices_[node];
  }

  int64_t FileIndex(const DIFile* file) {
    return Index(file, files_, [&] {
      SmallString<256> path;
      if (!sys::path::is_absolute(file->getFilename())) {
        path = file->getDirectory();
      }
      sys::path::append(path, file->getFilename());
      sys::path::remove_dots(path, /*remove_dot_dot=*/true);
      return Text(path);
    });
  }

  int64_t FunctionIndex(const DISubprogram* function) {
    return Index(function, functions_, [&] {
      const StringRef symbol = function->getLinkageName();
      return json::Array{Text(symbol.empty() ? function->getName() : symbol),
                         FileIndex(function->getFile()), function->getLine()};
    });
  }

  int64_t PlaceIndex(const DILocation* place) {
    if (place == nullptr) return -1;
    return Index(place, places_, [&] {
      return json::Array{FunctionIndex(place->getScope()->getSubprogram()),
                         FileIndex(place->getFile()), place->getLine(),
                         place->getBaseDiscriminator(),
                         PlaceIndex(place->getInlinedAt())};
    });
  }

  DenseMap<const MDNode*, int64_t> indices_;
  json::Array files_;
  json::Array functions_;
  json::Array places_;
  json::Array lines_;
  json::Array entries_;
};

GlobalVariable* Define(Module& module, Constant* value, const char* name) {
  return new GlobalVariable(module, value->getType(), false,
                            GlobalValue::PrivateLinkage, value, name);
}

void AddUnit(Module& module, const std::string& text, GlobalVariable* counters,
             uint64_t size) {
  IRBuilder<> builder(module.getContext());
  GlobalVariable* description =
      Define(module, ConstantDataArray::getString(module.getContext(), text),
             "origo.description");
  description->setConstant(true);
  description->setSection(kLinesSection);
  GlobalVariable* unit = Define(
      module,
      ConstantStruct::getAnon({ConstantPointerNull::get(builder.getPtrTy()),
                               description, counters, builder.getInt64(size)}),
      "origo.unit");
  Function* constructor = createSanitizerCtorAndInitFunctions(
                              module, "origo.lines_ctor", kAddLineUnitFunction,
                              {builder.getPtrTy()}, {unit}, "", /*Weak=*/true)
                              .first;
  appendToGlobalCtors(module, constructor, /*Priority=*/2);
}

}  // namespace

void MarkLines(Module& module) {
  for (Function& function : module) {
    DISubprogram* scope = function.getSubprogram();
    if (scope == nullptr || function.isDeclaration() ||
        function.hasFnAttribute(Attribute::Naked)) {
      continue;
    }
    for (BasicBlock& block : function) MarkBlock(block);
    Mark(kEntryMark, &*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(),
         DILocation::get(module.getContext(), scope->getLine(), 0, scope));
  }
}

void CountLines(Module& module) {
  const Function* line_mark = module.getFunction(kLineMark);
  const Function* entry_mark = module.getFunction(kEntryMark);
  if (entry_mark == nullptr) return;
  Description description;
  std::vector<CallInst*> counted;
  for (Function& function : module) {
    for (BasicBlock& block : function) {
      // Marks share a counter up to a call, which might not return.
      bool has_counter = false;
      for (Instruction& instruction : make_early_inc_range(block)) {
        auto* call = dyn_cast<CallInst>(&instruction);
        if (call == nullptr || isa<IntrinsicInst>(call)) continue;
        const Value* callee = call->getCalledOperand();
        if (callee != line_mark && callee != entry_mark) {
          has_counter = false;
          continue;
        }
        if (!has_counter) counted.push_back(call);
        description.Add(*call, callee == entry_mark,
                        static_cast<int64_t>(counted.size()) - 1);
        if (std::exchange(has_counter, true)) call->eraseFromParent();
      }
    }
  }
  Type* word = Type::getInt64Ty(module.getContext());
  GlobalVariable* counters = Define(
      module, Constant::getNullValue(ArrayType::get(word, counted.size())),
      "origo.counters");
  for (const auto& [index, mark] : enumerate(counted)) {
    IRBuilder<> builder(mark);
    Value* counter = builder.CreateConstGEP1_64(word, counters, index);
    builder.CreateStore(builder.CreateAdd(builder.CreateLoad(word, counter),
                                          builder.getInt64(1)),
                        counter);
    mark->eraseFromParent();
  }
  AddUnit(module, description.Take(), counters, counted.size());
}

}  // namespace origo
