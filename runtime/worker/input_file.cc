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

// Most inputs are no longer, and come with their record in one read.
constexpr size_t kFirstReadBytes = 1024;

}  // namespace

std::optional<InputFile::Item> InputFile::Next() {
  const size_t capacity = ProcessTables().segment.geometry().max_input_bytes;
  static auto* buffer =
      static_cast<uint8_t*>(MapPrivate(capacity + kFirstReadBytes));
  const auto read = [&](size_t bytes) -> size_t {
    return std::max<int64_t>(
        syscall(SYS_pread64, descriptor_, buffer, bytes, offset_), 0);
  };
  const size_t first = read(kFirstReadBytes);
  if (first < sizeof(InputRecord)) return {};
  const InputRecord record = *reinterpret_cast<const InputRecord*>(buffer);
  const size_t size = std::min<size_t>(record.size, capacity);
  const size_t whole = sizeof(record) + size;
  if (first < whole && read(whole) < whole) return {};
  offset_ += sizeof(record) + record.size;
  return Item{record, position_++, {buffer + sizeof(record), size}};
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
