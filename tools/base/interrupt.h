// SIGINT, SIGTERM and SIGHUP ask a command to end early and tidily.

#ifndef ORIGO_TOOLS_BASE_INTERRUPT_H_
#define ORIGO_TOOLS_BASE_INTERRUPT_H_

namespace origo {

void CatchInterrupts();
bool Interrupted();

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_INTERRUPT_H_
