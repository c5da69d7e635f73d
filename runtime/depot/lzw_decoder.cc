#include <cstdint>

#include "runtime/depot/decoders.h"

namespace origo {
namespace {

// The codes are their own dictionary: entry N is the phrase of code N and the
// first frame of the phrase of code N + 1.
class Dictionary {
 public:
  explicit Dictionary(ByteReader tables)
      : alphabet_(tables.Array()), codes_(tables.Array()) {}

  struct Phrase {
    size_t size;  // More than kMaxFrames only if the codes are damaged.
    Frame first;
  };

  Phrase PhraseAt(uint64_t position) const {
    uint64_t code = codes_[position];
    size_t size = 1;
    for (; code >= alphabet_.size() && size <= kMaxFrames; ++size) {
      code = codes_[code - alphabet_.size()];
    }
    return {size, Frame{alphabet_[code]}};
  }

  void Spell(uint64_t position, std::span<Frame> frames) const {
    for (size_t i = frames.size() - 1; i > 0; --i) {
      position = codes_[position] - alphabet_.size();
      frames[i] = PhraseAt(position + 1).first;
    }
    frames[0] = PhraseAt(position).first;
  }

 private:
  BitArray alphabet_;
  BitArray codes_;
};

}  // namespace

bool DecodeLzw(ByteReader tables, ByteReader chunk, size_t skip, Trace& trace) {
  const Dictionary dictionary(tables);
  uint64_t position = chunk.Number();
  return SeekTrace(skip, trace, [&](bool wanted) {
    trace.size = chunk.Byte();
    trace.tag = chunk.Byte();
    for (size_t done = 0; done < trace.size; ++position) {
      const size_t size = dictionary.PhraseAt(position).size;
      if (done + size > trace.size) return false;
      if (wanted) dictionary.Spell(position, {&trace.buffer[done], size});
      done += size;
    }
    return true;
  });
}

}  // namespace origo
