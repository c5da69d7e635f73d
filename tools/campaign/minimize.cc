#include "tools/campaign/minimize.h"

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/interrupt.h"
#include "tools/findings/judge.h"
#include "tools/findings/replayer.h"

namespace origo {
namespace {

constexpr Seconds kDefaultTime{300};
// Up to here, pieces of every size are tried at every offset.
constexpr size_t kThoroughBytes = 64;

class Minimizer {
 public:
  Minimizer(const Target& target, Symbolizer& symbolizer, const Record& record,
            const std::function<void(uint64_t, size_t)>& on_progress)
      : target_(target),
        symbolizer_(symbolizer),
        replayer_(target, symbolizer, {}),
        best_(record),
        on_progress_(on_progress) {}

  Record Run() {
    if (!Confirm(best_.input) && !Interrupted()) {
      throw Error("the stored input no longer shows finding {} in {}",
                  best_.sighting.id, target_.path().string());
    }
    for (size_t before = SIZE_MAX; best_.input.size() < before;) {
      before = best_.input.size();
      for (size_t piece = std::bit_floor(before); piece > 0;
           piece = best_.input.size() <= kThoroughBytes ? piece - 1
                                                        : piece / 2) {
        CutPieces(piece);
      }
    }
    return best_;
  }

 private:
  bool MustEnd() const {
    return Interrupted() || Clock::now() - start_ >
                                target_.options().time.value_or(kDefaultTime);
  }

  void CutPieces(size_t piece) {
    for (size_t start = 0; start < best_.input.size() && !MustEnd();) {
      const std::string candidate =
          std::string(best_.input).erase(start, piece);
      if (!MayShow(candidate) || !Confirm(candidate)) {
        start += best_.input.size() <= kThoroughBytes ? 1 : piece;
      }
      on_progress_(tries_, best_.input.size());
    }
  }

  // A quick look in a forked worker.
  bool MayShow(const std::string& input) {
    ++tries_;
    return std::ranges::count(
               replayer_.Run(&input).value_or(std::vector<Sighting>{}),
               best_.sighting.id, &Sighting::id) != 0;
  }

  // By a new Judge, which starts the target anew.
  bool Confirm(const std::string& input) {
    const std::vector<Record> records =
        Judge(target_, symbolizer_).Decide(input);
    const auto same =
        std::ranges::find(records, best_.sighting.id,
                          [](const Record& each) { return each.sighting.id; });
    if (same != records.end()) best_ = *same;
    return same != records.end();
  }

  const Target& target_;
  Symbolizer& symbolizer_;
  Replayer replayer_;
  Record best_;
  const std::function<void(uint64_t, size_t)>& on_progress_;
  Clock::time_point start_ = Clock::now();
  uint64_t tries_ = 0;
};

}  // namespace

Record Minimize(const Target& target, Symbolizer& symbolizer,
                const Record& record,
                const std::function<void(uint64_t, size_t)>& on_progress) {
  return Minimizer(target, symbolizer, record, on_progress).Run();
}

}  // namespace origo
