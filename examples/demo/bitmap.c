// A decoder for a small run-length bitmap format, with one bug.
//
//   "BMAP", width, height, then chunks: a type, a length, and that many bytes.
//   'P' holds the palette, three bytes for each colour.
//   'R' holds runs: a count and a colour's index.

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { kMaxColors = 16, kHeaderBytes = 6 };

struct color {
  uint8_t red, green, blue, alpha;
};

struct bitmap {
  struct color* palette;
  struct color* pixels;
  size_t size;
  size_t filled;
};

static struct color* read_palette(const uint8_t* bytes, size_t size) {
  struct color* palette = malloc(kMaxColors * sizeof(*palette));
  for (size_t i = 0; i < kMaxColors && 3 * i + 2 < size; ++i) {
    const uint8_t* rgb = bytes + 3 * i;
    palette[i] = (struct color){rgb[0], rgb[1], rgb[2], 255};
  }
  return palette;
}

static void paint_runs(struct bitmap* bitmap, const uint8_t* runs,
                       size_t size) {
  for (size_t i = 0; i + 1 < size; i += 2) {
    // The bug: the palette may have fewer colours than it has room for.
    const size_t index = runs[i + 1] % kMaxColors;
    for (size_t n = runs[i]; n > 0 && bitmap->filled < bitmap->size; --n) {
      bitmap->pixels[bitmap->filled++] = bitmap->palette[index];
    }
  }
}

static struct color* mirror(const struct bitmap* bitmap) {
  struct color* mirrored = calloc(bitmap->size + 1, sizeof(*mirrored));
  for (size_t i = 0; i < bitmap->size; ++i) {
    mirrored[i] = bitmap->pixels[bitmap->size - 1 - i];
  }
  return mirrored;
}

static size_t first_opaque(const struct color* pixels, size_t size) {
  size_t i = 0;
  while (i < size && pixels[i].alpha != 255) ++i;
  return i;
}

static size_t decode(const uint8_t* data, size_t size) {
  if (size < kHeaderBytes || memcmp(data, "BMAP", 4) != 0) return 0;
  struct bitmap bitmap = {.size = (size_t)(data[4] % 32) * (data[5] % 32)};
  bitmap.pixels = calloc(bitmap.size + 1, sizeof(*bitmap.pixels));
  for (size_t at = kHeaderBytes; at + 2 <= size; at += 2 + data[at + 1]) {
    const size_t length = data[at + 1];
    if (length > size - at - 2) break;
    if (data[at] == 'P' && bitmap.palette == NULL) {
      bitmap.palette = read_palette(data + at + 2, length);
    } else if (data[at] == 'R' && bitmap.palette != NULL) {
      paint_runs(&bitmap, data + at + 2, length);
    }
  }
  struct color* mirrored = mirror(&bitmap);
  const size_t result = first_opaque(mirrored, bitmap.size);
  free(mirrored);
  free(bitmap.pixels);
  free(bitmap.palette);
  return result;
}

volatile size_t last_result;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  last_result = decode(data, size);
  return 0;
}
