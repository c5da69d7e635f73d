// One function for each command. It fills in the JSON summary and returns the
// exit code, or throws if the job cannot be done.

#ifndef ORIGO_TOOLS_ORIGO_COMMANDS_H_
#define ORIGO_TOOLS_ORIGO_COMMANDS_H_

#include <nlohmann/json_fwd.hpp>

#include "tools/base/exit_code.h"
#include "tools/origo/arguments.h"

namespace origo {

using Command = ExitCode(const Arguments& arguments,
                         nlohmann::ordered_json& summary);

Command FuzzCommand;
Command ReplayCommand;
Command FindingsCommand;
Command MinimizeCommand;
Command GateCommand;
Command ProfileCommand;
Command PruneCommand;
Command MergeCommand;
Command ReportCommand;
Command DoctorCommand;

// Removes the files of a gate's verdict, so that none outlives an error.
void DiscardVerdict(const Arguments& arguments);

// Runs `command`, writes its summary, and turns an exception into a message.
ExitCode Execute(Command& command, const Arguments& arguments);

}  // namespace origo

#endif  // ORIGO_TOOLS_ORIGO_COMMANDS_H_
