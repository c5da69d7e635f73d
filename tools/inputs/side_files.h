// The files that OSS-Fuzz keeps beside a target.

#ifndef ORIGO_TOOLS_INPUTS_SIDE_FILES_H_
#define ORIGO_TOOLS_INPUTS_SIDE_FILES_H_

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/base/files.h"

namespace origo {

struct SideFiles {
  // The `dict` of NAME.options, or else NAME.dict.
  std::optional<fs::path> dictionary;
  // NAME_seed_corpus.zip.
  std::optional<fs::path> seed_corpus;
  // The rest of [libfuzzer], in order: {"max_len", "100"}.
  std::vector<std::pair<std::string, std::string>> libfuzzer_flags;
  // From [msan], [asan] and [ubsan]: {"MSAN_OPTIONS", "a=b:c=d"}.
  std::map<std::string, std::string> sanitizer_options;
  // From [env].
  std::map<std::string, std::string> environment;
};

// Sections for other engines are ignored. Throws an Error if NAME.options has a
// bad line or names a dictionary that does not exist.
SideFiles ReadSideFiles(const fs::path& target);

}  // namespace origo

#endif  // ORIGO_TOOLS_INPUTS_SIDE_FILES_H_
