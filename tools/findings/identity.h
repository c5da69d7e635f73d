// Decides what a sighting is, and which finding it belongs to.

#ifndef ORIGO_TOOLS_FINDINGS_IDENTITY_H_
#define ORIGO_TOOLS_FINDINGS_IDENTITY_H_

#include <string>

#include "tools/findings/sighting.h"
#include "tools/findings/symbolizer.h"
#include "tools/target/segment_reader.h"

namespace origo {

inline constexpr size_t kIdDigits = 8;

// By ID, but by kind for a limit: where that strikes varies from run to run.
bool IsSameFault(const Sighting& left, const Sighting& right);

// The same, for what a worker saw. It prints no report, and without one the
// function that declares a variable is uncertain.
bool MayBeSameFault(const Sighting& replayed, const Sighting& seen);

// The ID, the names that it is made of, and the sanitizer.
Sighting Essence(const Sighting& sighting);

// Everything but the report. `sanitizer` is the one that the target was built
// with; it stands for faults that libFuzzer or the supervisor noticed.
Sighting Identify(const RawSighting& raw, const std::string& sanitizer,
                  Symbolizer& symbolizer);

}  // namespace origo

#endif  // ORIGO_TOOLS_FINDINGS_IDENTITY_H_
