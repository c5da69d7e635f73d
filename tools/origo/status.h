#ifndef ORIGO_TOOLS_ORIGO_STATUS_H_
#define ORIGO_TOOLS_ORIGO_STATUS_H_

#include <cstddef>

#include "tools/campaign/statistics.h"

namespace origo {

// Shows how a campaign is going.
class Status {
 public:
  void Update(const Statistics& statistics, size_t findings);
  void Finish(const Statistics& statistics, size_t findings);

 private:
  Seconds next_{1};
};

}  // namespace origo

#endif  // ORIGO_TOOLS_ORIGO_STATUS_H_
