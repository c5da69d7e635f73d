#ifndef ORIGO_RUNTIME_WORKER_INPUT_FILE_H_
#define ORIGO_RUNTIME_WORKER_INPUT_FILE_H_

#include <cstdint>
#include <optional>

#include "runtime/segment/protocol.h"
#include "runtime/worker/engine.h"

namespace origo {

// Reads a batch or the corpus log from its start, without mapping it.
class InputFile {
 public:
  struct Item {
    InputRecord record;
    uint32_t position;
    Bytes input;  // Valid until any InputFile is read again.
  };

  explicit constexpr InputFile(int descriptor) : descriptor_(descriptor) {}

  // Nothing at the end of the file.
  std::optional<Item> Next();

  uint64_t offset() const { return offset_; }

 private:
  int descriptor_;
  uint64_t offset_ = 0;
  uint32_t position_ = 0;
};

// Executes one input that another job found, if there is one. False if this
// process is up to date with the corpus log.
bool LearnFromCorpusLog();

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_INPUT_FILE_H_
