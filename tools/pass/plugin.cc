// The LLVM plugin that origo-cc loads into clang.

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>

#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

#include "tools/pass/context_pass.h"
#include "tools/pass/heap_pass.h"
#include "tools/pass/hook_guards.h"
#include "tools/pass/line_pass.h"
#include "tools/pass/msan_addresses.h"
#include "tools/pass/msan_calls.h"
#include "tools/pass/msan_checks.h"
#include "tools/pass/runtime_symbols.h"

namespace origo {
namespace {

using namespace llvm;  // NOLINT(google-build-using-namespace)

cl::opt<bool> halt_at_reads(
    "origo-halt-at-reads",
    cl::desc("The user did not ask for -fsanitize-recover=memory"));
cl::opt<bool> heap_profile("origo-heap-profile", cl::desc("-fmemory-profile"));
cl::opt<bool> stack_profile("origo-stack-profile",
                            cl::desc("-fmemory-profile-stack"));
cl::opt<bool> line_profile("origo-line-profile", cl::desc("-fline-profile"));

// An alloca that a split moved out of the entry block would become dynamic.
void HoistFixedAllocas(Function& function) {
  BasicBlock& entry = function.getEntryBlock();
  const BasicBlock::iterator start = entry.getFirstNonPHIOrDbgOrAlloca();
  for (Instruction& instruction :
       make_early_inc_range(make_range(start, entry.end()))) {
    auto* variable = dyn_cast<AllocaInst>(&instruction);
    if (variable != nullptr && variable->isStaticAlloca()) {
      variable->moveBefore(entry, start);
    }
  }
}

bool ChainsOrigins(const Module& module) {
  const GlobalVariable* level = module.getNamedGlobal("__msan_track_origins");
  return level != nullptr && level->hasInitializer() &&
         level->getInitializer()->getUniqueInteger() == 2;
}

bool IsOptimizedUnderMsan(const Function& function) {
  return !function.isDeclaration() && !function.hasOptNone() &&
         function.hasFnAttribute(Attribute::SanitizeMemory);
}

// clang tidies MemorySanitizer's code before any extension point, and copies
// blocks for each check that can return. So this runs as an observer of that
// pass, at a moment when no analysis of the module is alive.
void AfterMemorySanitizer(StringRef pass, const Any& unit,
                          const PreservedAnalyses&) {
  if (!halt_at_reads || pass != "MemorySanitizerPass") return;
  Module& module = *const_cast<Module*>(any_cast<const Module*>(unit));
  HaltAtReadsUnlessSupervised(module);
  for (Function& function : module) {
    if (!IsOptimizedUnderMsan(function)) continue;
    DropRepeatedChecks(function);
    SkipExactChecks(function);
  }
}

struct AfterSanitizers : PassInfoMixin<AfterSanitizers> {
  // NOLINTBEGIN(readability-identifier-naming)
  static PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
    for (Function& function : module) {
      if (!function.isDeclaration()) HoistFixedAllocas(function);
    }
    if (heap_profile) CountAccesses(module, stack_profile);
    GuardComparisonHooks(module);
    for (Function& function : module) {
      if (!IsOptimizedUnderMsan(function) || !ChainsOrigins(module)) continue;
      ShareShadowAddresses(function);
      LoadOriginsLate(function);
    }
    InlineVariableOrigins(module);
    if (line_profile) CountLines(module);
    KeepCallingContext(module);
    UseCachingPersonality(module);
    AddressThreadVariablesDirectly(module);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
  // NOLINTEND(readability-identifier-naming)
};

// Merged calls to abort or __assert_fail would share one line, and one finding.
struct KeepFailuresApart : PassInfoMixin<KeepFailuresApart> {
  // NOLINTNEXTLINE(readability-identifier-naming)
  static PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
    if (function.hasFnAttribute(Attribute::OptForFuzzing)) {
      for (Instruction& instruction : instructions(function)) {
        auto* call = dyn_cast<CallBase>(&instruction);
        if (call != nullptr && call->doesNotReturn()) call->setCannotMerge();
      }
    }
    return PreservedAnalyses::all();
  }
};

struct PrepareProfiles : PassInfoMixin<PrepareProfiles> {
  // NOLINTBEGIN(readability-identifier-naming)
  static PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
    if (heap_profile) PrepareHeapProfile(module);
    if (line_profile) MarkLines(module);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
  // NOLINTEND(readability-identifier-naming)
};

void Register(PassBuilder& builder) {
  builder.getPassInstrumentationCallbacks()->registerAfterPassCallback(
      AfterMemorySanitizer);
  builder.registerPipelineStartEPCallback(
      [&builder](ModulePassManager& first, OptimizationLevel) {
        first.addPass(createModuleToFunctionPassAdaptor(KeepFailuresApart()));
        if (heap_profile || line_profile) first.addPass(PrepareProfiles());
        // clang adds the sanitizers after it has loaded plugins. A callback
        // that is added while the pipeline is being built comes after theirs.
        builder.registerOptimizerLastEPCallback(
            [](ModulePassManager& passes, auto&&...) {
              passes.addPass(AfterSanitizers());
            });
      });
}

}  // namespace
}  // namespace origo

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "origo", LLVM_VERSION_STRING,
          origo::Register};
}
