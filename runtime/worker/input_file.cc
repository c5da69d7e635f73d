#include "runtime/worker/input_file.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "runtime/sanitizer/process.h"
#include "runtime/worker/coverage.h"
#include "runtime/worker/execution.h"
#include "runtime/worker/worker.h"

namespace origo {
namespace {

// A forked worker goes on from where its server had come to.
constinit InputFile corpus_log(kCorpusLogDescriptor);

bool ReadAt(int descriptor, void* to, size_t size, uint64_t offset) {
  return syscall(SYS_pread64, descriptor, to, size, offset) ==
         static_cast<int64_t>(size);
}

}  // namespace

std::optional<InputFile::Item> InputFile::Next() {
  const size_t capacity = ProcessTables().segment.geometry().max_input_bytes;
  static auto* buffer = static_cast<uint8_t*>(MapPrivate(capacity + 1));
  InputRecord record;
  if (!ReadAt(descriptor_, &record, sizeof(record), offset_)) return {};
  const size_t size = std::min<size_t>(record.size, capacity);
  if (!ReadAt(descriptor_, buffer, size, offset_ + sizeof(record))) return {};
  offset_ += sizeof(record) + record.size;
  return Item{record, position_++, {buffer, size}};
}

bool LearnFromCorpusLog() {
  const Control& control = ProcessTables().segment.control();
  while (corpus_log.offset() <
         control.corpus_log_bytes.load(std::memory_order_acquire)) {
    const auto item = corpus_log.Next();
    if (!item) break;
    if (item->record.author == worker.job.id || item->record.banned != 0) {
      continue;
    }
    // Its finder has reported its edges.
    if (LearnInput(item->input, item->position)) TakeNovelty();
    return true;
  }
  return false;
}

}  // namespace origo
