#include "tools/target/report_stream.h"

#include <array>

namespace origo {
namespace {

size_t ItemBytes(Report::Kind kind) {
  switch (kind) {
    case Report::Kind::kNewInput:
      return sizeof(Frame);
    case Report::Kind::kObservations:
      return sizeof(Observation);
    default:
      return 0;
  }
}

}  // namespace

std::vector<ReportStream::Message> ReportStream::Read() {
  // As much as a pipe holds, so one read leaves nothing of a dead writer's.
  std::array<char, 1 << 16> chunk;
  const ssize_t size =
      pipe_ ? read(pipe_.get(), chunk.data(), chunk.size()) : -1;
  if (size == 0) pipe_ = Descriptor();
  if (size > 0) buffer_.append(chunk.data(), size);

  std::vector<Message> messages;
  std::string_view rest = buffer_;
  for (Report report; rest.size() >= sizeof(report);) {
    std::memcpy(&report, rest.data(), sizeof(report));
    const std::string_view body = rest.substr(sizeof(report));
    const size_t items = report.count * ItemBytes(report.kind);
    if (body.size() < items + report.input_size) break;
    messages.push_back({report.kind, report.position,
                        std::string(body.substr(0, items)),
                        std::string(body.substr(items, report.input_size))});
    rest = body.substr(items + report.input_size);
  }
  buffer_.erase(0, buffer_.size() - rest.size());
  return messages;
}

}  // namespace origo
