#ifndef ORIGO_TOOLS_FINDINGS_INLINED_OWNER_H_
#define ORIGO_TOOLS_FINDINGS_INLINED_OWNER_H_

#include <optional>

#include "tools/findings/sighting.h"
#include "tools/findings/symbolizer.h"
#include "tools/target/segment_reader.h"

namespace origo {

// The function that declares the stack variable in a report of
// AddressSanitizer, if it was inlined into another and is still running.
std::optional<SourceFrame> InlinedOwner(const RawSighting& raw,
                                        Symbolizer& symbolizer);

}  // namespace origo

#endif  // ORIGO_TOOLS_FINDINGS_INLINED_OWNER_H_
