#ifndef ORIGO_TOOLS_TARGET_PROCESS_GROUP_H_
#define ORIGO_TOOLS_TARGET_PROCESS_GROUP_H_

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/base/descriptor.h"

namespace origo {

// A program and all that it forks. They end with this object, and the program
// also with the thread that made it, however that ends.
class ProcessGroup {
 public:
  // `descriptors` maps the program's numbers to this process's.
  ProcessGroup(const std::vector<std::string>& command,
               const std::vector<std::string>& environment,
               const std::map<int, int>& descriptors);
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;
  ~ProcessGroup() { Kill(); }

  // The program's wait status, once it has ended. The rest are then gone too.
  std::optional<int> Status();
  void Kill();

  pid_t pid() const { return pid_; }
  // Becomes readable when the program ends.
  int descriptor() const { return ended_.get(); }

 private:
  void Reap(int options);

  pid_t pid_;
  Descriptor ended_;
  std::optional<int> status_;
  bool gone_ = false;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_TARGET_PROCESS_GROUP_H_
