// The first page of a segment.
//
// The Header is written once, before any other process maps the segment. The
// counters are independent relaxed atomics: a writer that dies loses at most
// the counts that it had not added yet.

#ifndef ORIGO_RUNTIME_SEGMENT_CONTROL_H_
#define ORIGO_RUNTIME_SEGMENT_CONTROL_H_

#include <atomic>
#include <cstdint>

namespace origo {

// Decides the size and place of every part of a segment.
struct Geometry {
  uint64_t depot_limit_bytes = uint64_t{256} << 20;
  uint64_t slots = 0;  // Processes that a supervisor watches at one time.
  uint64_t max_input_bytes = 0;
  uint64_t ledgers = 0;  // One for each worker, if they are profiled.

  bool operator==(const Geometry&) const = default;
};

// What a supervisor asks of every process on its segment.
struct Settings {
  uint64_t rss_limit_bytes = 0;  // Zero for no limit.
  bool supervised = false;
  bool verify = false;         // Unwind on every cache hit, and compare.
  bool shortcuts = false;      // No flag needs every comparison or feature.
  bool print_reports = false;  // Print reports, and tell of known reads too.
  bool leaks = true;           // Look for leaks, where the sanitizer can.
  bool start_leaks = false;    // Report memory leaked before the first input.
  bool fill = false;           // Set uninitialised memory to `fill_byte`.
  uint8_t fill_byte = 0;

  // Nothing of what such a process prints is kept, so it may take short cuts
  // that would show in a report.
  bool IsQuick() const { return shortcuts && !print_reports; }

  bool operator==(const Settings&) const = default;
};

struct Header {
  // "origo" and a version, to be raised with any change to the layout or the
  // protocol.
  uint64_t magic = 0x6f7269676f000003;
  Geometry geometry;
  Settings settings;

  bool operator==(const Header&) const = default;
};

struct SharedCacheCounts {
  std::atomic<uint64_t> l1_hits;
  std::atomic<uint64_t> l2_hits;
  std::atomic<uint64_t> misses;
  std::atomic<uint64_t> disagreements;  // Counted in verify mode.
};

struct Control {
  Header header;
  // The bytes of the corpus log that hold whole inputs. Workers poll it.
  alignas(64) std::atomic<uint64_t> corpus_log_bytes;
  std::atomic<uint32_t> full;  // A depot has refused something.
  std::atomic<uint32_t> stop;  // Workers are to end after this execution.
  alignas(64) std::atomic<uint64_t> held_bytes;
  alignas(64) SharedCacheCounts cache;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_SEGMENT_CONTROL_H_
