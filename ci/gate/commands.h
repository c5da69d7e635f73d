// The commands that a verdict gives people to copy.

#ifndef ORIGO_CI_GATE_COMMANDS_H_
#define ORIGO_CI_GATE_COMMANDS_H_

#include <string>

#include "ci/gate/options.h"
#include "ci/gate/verdict.h"
#include "tools/workbench/run_options.h"

namespace origo {

// Shows the profile of one input.
std::string ProfileLine(const RunOptions& run, const GateOptions& gate,
                        const std::string& input);

// Gives each site that was shown its command, and the verdict its own.
void AddCommands(Verdict& verdict, const RunOptions& run,
                 const GateOptions& gate, const Target& target);

}  // namespace origo

#endif  // ORIGO_CI_GATE_COMMANDS_H_
