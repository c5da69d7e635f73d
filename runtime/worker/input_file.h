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
    Bytes input;  // Valid until the next one is read.
  };

  // A `sealed` file no longer changes, so it can be read far ahead.
  constexpr InputFile(int descriptor, bool sealed)
      : descriptor_(descriptor), sealed_(sealed) {}

  // Nothing at the end of the file.
  std::optional<Item> Next();

  uint64_t offset() const { return offset_; }

 private:
  // Whether `unread_` now holds at least this many.
  bool Buffer(size_t bytes);

  int descriptor_;
  bool sealed_;
  uint8_t* buffer_ = nullptr;
  Bytes unread_;  // The part of the buffer from `offset_` on.
  uint64_t offset_ = 0;
  uint32_t position_ = 0;
};

// Executes one input that another job found, if there is one. False if this
// process is up to date with the corpus log.
bool LearnFromCorpusLog();

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_INPUT_FILE_H_
