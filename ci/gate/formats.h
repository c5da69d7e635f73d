// A verdict for people and for CI systems. In each format, names, paths and
// reports are text, whatever markup they hold.

#ifndef ORIGO_CI_GATE_FORMATS_H_
#define ORIGO_CI_GATE_FORMATS_H_

#include <string>

#include "ci/gate/repository.h"
#include "ci/gate/verdict.h"
#include "tools/base/json.h"

namespace origo {

using Format = std::string(const Verdict& verdict,
                           const Repository& repository);

Format TerminalText;
Format SarifText;
Format JunitText;
Format MarkdownText;

// Adds "findings", "failures" and "update_command" to the JSON summary.
void AddVerdict(Json& summary, const Verdict& verdict);

// The title, and the place of the use if there is one.
std::string Heading(const Result& result, const Repository& repository);

// The note, the details and the command that reproduces it, as plain text.
std::string Explanation(const Result& result);

// Introduces Verdict::update_command.
std::string UpdateAdvice(const Verdict& verdict);

}  // namespace origo

#endif  // ORIGO_CI_GATE_FORMATS_H_
