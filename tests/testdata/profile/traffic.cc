// Heap traffic that is known exactly. Each byte of the input asks for one kind.

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#ifndef INLINING
#define INLINING always_inline
#endif
#ifndef BLOCKS
#define BLOCKS 10
#endif
#define WORK [[gnu::INLINING]] static inline void

static void* volatile sink;

// Keeps the optimiser from removing an allocation.
static void* Keep(void* block) {
  sink = block;
  return block;
}

WORK Touch(void* block, int accesses) {
  sink = block;
  auto* bytes = static_cast<volatile char*>(block);
  for (int i = 0; i < accesses; ++i) bytes[i] = 1;
}

WORK ByMalloc() {
  for (int i = 0; i < BLOCKS; ++i) {
    void* block = std::malloc(256);
    Touch(block, 100);
    std::free(block);
  }
}

WORK ByRealloc() {
  void* block = nullptr;
  for (const size_t size : {10, 20, 5000}) {
    block = std::realloc(block, size);
    Touch(block, 10);
  }
  std::free(block);
}

WORK ByNew() {
  struct alignas(256) Wide {
    std::array<char, 256> bytes;
  };
  char* block = new char[24];
  Wide* wide = new Wide;
  if (reinterpret_cast<uintptr_t>(wide) % alignof(Wide) != 0) std::abort();
  Touch(block, 3);
  Touch(wide, 4);
  delete[] block;
  delete wide;
}

WORK ByVector() {
  std::vector<int> numbers;
  numbers.reserve(100);
  Touch(numbers.data(), 7);
}

// Both allocate inside libraries that have no frame pointers.
WORK ByLibraries() {
  static const char* volatile text = "twenty letters long.";
  std::free(Keep(strdup(text)));
  std::string letters;
  letters.reserve(99);
  sink = letters.data();
}

// Neighbours, and never freed.
WORK Hot() { Touch(std::malloc(8), 8); }
WORK Cold() { Touch(std::calloc(1, 8), 0); }

WORK Lazy() {
  static void* table = std::malloc(1000);
  Touch(table, 1);
}

static void* xmalloc(size_t size) { return std::malloc(size); }
WORK Wrapped() { Touch(xmalloc(33), 2); }

WORK AfterThrow() {
  try {
    throw std::runtime_error("");
  } catch (const std::exception&) {
    sink = nullptr;
  }
  Hot();
}

WORK InThread() { Touch(std::malloc(16), 1); }

WORK Shared() {
  auto* count = static_cast<int*>(Keep(std::malloc(sizeof(int))));
  const auto work = [count] {
    for (int i = 0; i < 5000; ++i) {
      std::atomic_ref(*count).fetch_add(1);
      InThread();
    }
  };
  const std::jthread first(work);
  const std::jthread second(work);
}

// A different stack for each `path`.
[[gnu::noinline]] static void Branch(unsigned path, int depth) {
  if (depth == 0) {
    std::free(Keep(std::malloc(1)));
  } else if (path % 2 == 0) {
    Branch(path / 2, depth - 1);
    sink = nullptr;
  } else {
    sink = nullptr;
    Branch(path / 2, depth - 1);
  }
}

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  Touch(std::malloc(64), 5);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    if (data[i] == 'm') ByMalloc();
    if (data[i] == 'r') ByRealloc();
    if (data[i] == 'n') ByNew();
    if (data[i] == 'v') ByVector();
    if (data[i] == 's') ByLibraries();
    if (data[i] == 'h') Hot();
    if (data[i] == 'c') Cold();
    if (data[i] == 'l') Lazy();
    if (data[i] == 'w') Wrapped();
    if (data[i] == 'e') AfterThrow();
    if (data[i] == 't') Shared();
    if (data[i] == '!') std::abort();
    for (unsigned low = 0; data[i] >= 128 && low < 256; ++low) {
      Branch(data[i] * 256U + low, 16);
    }
  }
  return 0;
}
