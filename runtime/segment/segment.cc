#include "runtime/segment/segment.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "runtime/segment/ledger.h"

namespace origo {
namespace {

namespace ipc = boost::interprocess;

constexpr uint64_t kGuard = 0x6f7269676f2d6721;
// A target that could resize the file could kill its supervisor with SIGBUS.
constexpr int kSeals = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL;

constexpr size_t RoundUpToPage(size_t size) {
  return (size + kPageBytes - 1) & ~(kPageBytes - 1);
}

// Address space only. Packed stacks stand for many times their own size.
size_t MappedBytes(const Geometry& geometry) {
  return RoundUpToPage(geometry.depot_limit_bytes * 48 +
                       geometry.slots * (geometry.max_input_bytes + (1 << 16)) +
                       geometry.ledgers * sizeof(Ledger) + (size_t{256} << 20));
}

// What Boost.Interprocess needs to map a descriptor.
struct Mappable {
  int descriptor;
  // NOLINTNEXTLINE(readability-identifier-naming)
  ipc::mapping_handle_t get_mapping_handle() const {
    return {descriptor, false};
  }
};

}  // namespace

std::optional<Segment> Segment::Create(const Geometry& geometry,
                                       const Settings& settings) {
  const int descriptor =
      memfd_create("origo-segment", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (descriptor < 0) return std::nullopt;
  if (ftruncate(descriptor, static_cast<off_t>(MappedBytes(geometry))) != 0 ||
      fcntl(descriptor, F_ADD_SEALS, kSeals) != 0) {
    close(descriptor);
    return std::nullopt;
  }
  Segment segment(descriptor, {.geometry = geometry, .settings = settings},
                  /*creator=*/true);
  segment.control().header = segment.header_;
  return segment;
}

bool Segment::IsSegment(int descriptor) {
  return fcntl(descriptor, F_GET_SEALS) == kSeals;
}

std::optional<Segment> Segment::Attach(int descriptor) {
  Header header;
  // Not pread: a sanitizer's interceptor may be what asked for the segment.
  if (!IsSegment(descriptor) ||
      syscall(SYS_pread64, descriptor, &header, sizeof(header), 0) !=
          sizeof(header) ||
      header.magic != Header{}.magic) {
    return std::nullopt;
  }
  return Segment(descriptor, header, /*creator=*/false);
}

Segment::Segment(int descriptor, const Header& header, bool creator)
    : descriptor_(descriptor),
      header_(header),
      creator_(creator),
      region_(Mappable{descriptor}, ipc::read_write, 0,
              MappedBytes(header.geometry)) {
  // A core dump would commit every page of the sparse file.
  madvise(base(), region_.get_size(), MADV_DONTDUMP);
}

Segment::Segment(Segment&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      header_(other.header_),
      creator_(other.creator_),
      region_(std::move(other.region_)),
      carved_(other.carved_),
      parts_(other.parts_),
      guards_(other.guards_) {}

Segment::~Segment() { CloseDescriptor(); }

void Segment::CloseDescriptor() {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
}

std::byte* Segment::CarveBytes(size_t size) {
  const size_t start = RoundUpToPage(carved_ + sizeof(kGuard));
  carved_ = start + size;
  if (carved_ > region_.get_size() || parts_ == kMaxParts) std::abort();
  uint64_t* guard = reinterpret_cast<uint64_t*>(base() + start) - 1;
  if (creator_) *guard = kGuard;
  guards_[parts_++] = guard;
  return base() + start;
}

bool Segment::Intact() const {
  return control().header == header_ &&
         std::all_of(guards_.begin(), guards_.begin() + parts_,
                     [](const uint64_t* guard) { return *guard == kGuard; });
}

void ReleasePages(std::span<std::byte> bytes) {
  const auto address = reinterpret_cast<uintptr_t>(bytes.data());
  const size_t skipped = RoundUpToPage(address) - address;
  if (bytes.size() <= skipped) return;
  madvise(bytes.data() + skipped, (bytes.size() - skipped) & ~(kPageBytes - 1),
          MADV_REMOVE);
}

}  // namespace origo
