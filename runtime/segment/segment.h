// The segment: one sparse memfd that every process of a campaign maps.
//
// Layout: a Control page, then the parts that Carve hands out, each after a
// guard word. No offset is stored. Every process carves the same parts in the
// same order from its private copy of the Geometry, so a damaged segment cannot
// redirect anyone. All-zero bytes are the valid empty state of every part.

#ifndef ORIGO_RUNTIME_SEGMENT_SEGMENT_H_
#define ORIGO_RUNTIME_SEGMENT_SEGMENT_H_

#include <array>
#include <boost/interprocess/mapped_region.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "runtime/segment/control.h"

namespace origo {

inline constexpr size_t kPageBytes = 4096;

class Segment {
 public:
  // Makes an empty segment. Returns nothing, with errno set, on failure.
  static std::optional<Segment> Create(const Geometry& geometry,
                                       const Settings& settings = {});

  // Maps the segment behind `descriptor` and takes the descriptor over. Returns
  // nothing, and leaves the descriptor alone, if it is not a segment of this
  // version of Origo.
  static std::optional<Segment> Attach(int descriptor);

  // Whether `descriptor` is a segment, of any version of Origo.
  static bool IsSegment(int descriptor);

  Segment(Segment&& other) noexcept;
  Segment& operator=(Segment&&) = delete;
  ~Segment();

  // The next `count` objects, starting on a page boundary.
  template <typename T>
  std::span<T> Carve(size_t count) {
    return {reinterpret_cast<T*>(CarveBytes(count * sizeof(T))), count};
  }

  // False if something wrote over the control page or a guard word.
  bool Intact() const;

  // The mapping outlives its descriptor.
  void CloseDescriptor();

  int descriptor() const { return descriptor_; }
  const Geometry& geometry() const { return header_.geometry; }
  const Settings& settings() const { return header_.settings; }
  Control& control() const { return *reinterpret_cast<Control*>(base()); }
  std::span<std::byte> bytes() const { return {base(), region_.get_size()}; }

 private:
  static constexpr size_t kMaxParts = 48;

  Segment(int descriptor, const Header& header, bool creator);

  std::byte* base() const {
    return static_cast<std::byte*>(region_.get_address());
  }
  std::byte* CarveBytes(size_t size);

  int descriptor_;
  Header header_;
  bool creator_;
  boost::interprocess::mapped_region region_;
  size_t carved_ = sizeof(Control);
  size_t parts_ = 0;
  std::array<uint64_t*, kMaxParts> guards_{};
};

// Gives the whole pages of `bytes`, which lie in a segment, back to the system.
// They read as zeros afterwards, in every process.
void ReleasePages(std::span<std::byte> bytes);

}  // namespace origo

#endif  // ORIGO_RUNTIME_SEGMENT_SEGMENT_H_
