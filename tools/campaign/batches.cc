#include "tools/campaign/batches.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "tools/base/error.h"

namespace origo {
namespace {

constexpr uint64_t kMaxBatchBytes = 32 << 20;
constexpr int kMaxDamages = 2;
constexpr int kMaxKills = 100;

}  // namespace

Batches::Batches(std::span<const Input> inputs, size_t workers,
                 uint64_t max_length, bool alone)
    : max_length_(max_length),
      batch_size_(inputs.size() / (workers == 1 ? 1 : workers * 4) + 1) {
  if (alone) batch_size_ = 1;
  if (!inputs.empty()) waiting_.push_back({inputs});
}

InputLog Batches::Take(uint32_t job, size_t max_inputs) {
  max_inputs = std::min(max_inputs, batch_size_);
  Batch batch = waiting_.front();
  waiting_.pop_front();
  std::vector<std::string_view> taken;
  uint64_t bytes = 0;
  for (const Input& input : batch.inputs) {
    if (taken.size() == max_inputs || bytes > kMaxBatchBytes) {
      waiting_.push_front({batch.inputs.subspan(taken.size())});
      batch.inputs = batch.inputs.first(taken.size());
      break;
    }
    taken.push_back(std::string_view(input.bytes).substr(0, max_length_));
    bytes += taken.back().size();
  }
  running_[job] = batch;
  InputLog log;
  log.AppendAll(taken);
  return log;
}

Batches::Outcome Batches::End(const JobEnd& end) {
  const auto [inputs, failures] = running_.extract(end.job).mapped();
  if (end.cause == JobEnd::Cause::kDamaged) {
    if (inputs.size() > 1) {
      waiting_.push_front({inputs.subspan(inputs.size() / 2)});
      waiting_.push_front({inputs.first(inputs.size() / 2)});
    } else if (failures < kMaxDamages) {
      waiting_.push_front({inputs, failures + 1});
    } else {
      return {1, inputs.data()};
    }
    return {};
  }
  size_t completed = std::min<size_t>(end.executions, inputs.size());
  if (end.cause == JobEnd::Cause::kKilled && completed > 0) --completed;
  const bool stuck = completed == 0 && end.cause != JobEnd::Cause::kFinished;
  if (stuck && failures == kMaxKills) {
    throw Error(
        "the target is killed whenever it runs {}. If the system is short of "
        "memory, lower --jobs or --rss-limit-mb",
        inputs.front().name);
  }
  if (completed < inputs.size()) {
    waiting_.push_front({inputs.subspan(completed), stuck ? failures + 1 : 0});
  }
  return {completed, nullptr, inputs.data()};
}

}  // namespace origo
