// The commands that a verdict gives people to copy.

#ifndef ORIGO_TOOLS_ORIGO_GATE_COMMANDS_H_
#define ORIGO_TOOLS_ORIGO_GATE_COMMANDS_H_

#include "ci/gate/verdict.h"
#include "tools/origo/arguments.h"

namespace origo {

// A gate only replays, unless it is given time or runs.
bool GateFuzzes(const Target& target);

// Shows the profile of one input.
std::string ProfileLine(const Arguments& arguments, const std::string& input);

// Gives each site that was shown its command, and the verdict its own.
void AddCommands(Verdict& verdict, const Arguments& arguments,
                 const Target& target);

}  // namespace origo

#endif  // ORIGO_TOOLS_ORIGO_GATE_COMMANDS_H_
