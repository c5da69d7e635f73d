#include "runtime/worker/input_file.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "runtime/sanitizer/process.h"
#include "runtime/worker/coverage.h"
#include "runtime/worker/execution.h"
#include "runtime/worker/worker.h"

namespace origo {
namespace {

// A forked worker goes on from where its server had come to.
constinit InputFile corpus_log(kCorpusLogDescriptor, /*sealed=*/false);

// Most inputs are no longer, and come with their record in one read.
constexpr size_t kFirstReadBytes = 1024;
constexpr size_t kReadAheadBytes = 32 << 10;

size_t MaxInputBytes() {
  return ProcessTables().segment.geometry().max_input_bytes;
}

}  // namespace

bool InputFile::Buffer(size_t bytes) {
  if (unread_.size() >= bytes) return true;
  if (buffer_ == nullptr) {
    buffer_ =
        static_cast<uint8_t*>(MapPrivate(MaxInputBytes() + kReadAheadBytes));
  }
  const int64_t size = syscall(
      SYS_pread64, descriptor_, buffer_,
      std::max(bytes, sealed_ ? kReadAheadBytes : kFirstReadBytes), offset_);
  unread_ = {buffer_, static_cast<size_t>(std::max<int64_t>(size, 0))};
  return unread_.size() >= bytes;
}

std::optional<InputFile::Item> InputFile::Next() {
  if (!sealed_) unread_ = {};
  InputRecord record;
  if (!Buffer(sizeof(record))) return {};
  std::memcpy(&record, unread_.data(), sizeof(record));
  const size_t size = std::min<size_t>(record.size, MaxInputBytes());
  if (!Buffer(sizeof(record) + size)) return {};
  const Bytes input = unread_.subspan(sizeof(record), size);
  const size_t whole = sizeof(record) + record.size;
  offset_ += whole;
  unread_ = unread_.subspan(std::min(whole, unread_.size()));
  return Item{record, position_++, input};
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
