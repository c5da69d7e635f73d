#include "tools/profile/sample_profile.h"

#include <llvm/ProfileData/SampleProfWriter.h>

#include "tools/base/error.h"
#include "tools/base/files.h"
#include "tools/target/memory_file.h"

namespace origo {
namespace {

namespace samples = llvm::sampleprof;

// A FunctionId only points at its text, which the set keeps alive.
samples::FunctionId IdOf(ProfileSet& set, Naming naming, Guid guid) {
  return naming == Naming::kGuids
             ? samples::FunctionId(static_cast<uint64_t>(guid))
             : samples::FunctionId(llvm::StringRef(set.NameOf(guid)));
}

void Convert(ProfileSet& set, Naming naming, Guid guid,
             const FunctionProfile& from, samples::FunctionSamples& to) {
  to.setFunction(IdOf(set, naming, guid));
  to.addHeadSamples(from.calls);
  to.addTotalSamples(from.Total());
  for (const auto& [line, count] : from.lines) {
    to.addBodySamples(line.offset, line.discriminator, count);
  }
  for (const auto& [call, callee] : from.inlined) {
    const auto& [line, callee_guid] = call;
    Convert(
        set, naming, callee_guid, callee,
        to.functionSamplesAt(
            {line.offset, line.discriminator})[IdOf(set, naming, callee_guid)]);
  }
}

}  // namespace

std::string SampleProfile(ProfileSet& set, Naming naming) {
  samples::SampleProfileMap profiles;
  for (const auto& [guid, profile] : set.functions()) {
    if (profile.Total() == 0) continue;
    Convert(set, naming, guid, profile,
            profiles.create(samples::SampleContext(IdOf(set, naming, guid))));
  }
  // The binary writer seeks in its output, which must be a file's stream.
  const Descriptor file = MemoryFile();
  const std::string path = fmt::format("/proc/self/fd/{}", file.get());
  auto writer = samples::SampleProfileWriter::create(
      path,
      naming == Naming::kGuids ? samples::SPF_Ext_Binary : samples::SPF_Text);
  std::error_code error = writer.getError();
  if (!error) {
    if (naming == Naming::kGuids) (*writer)->setUseMD5();
    error = (*writer)->write(profiles);
    writer.get().reset();
  }
  if (error) throw Error("cannot make a sample profile: {}", error.message());
  return ReadFile(path);
}

}  // namespace origo
