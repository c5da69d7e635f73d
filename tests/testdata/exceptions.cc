// Throws through frames that pass, clean up, catch, rethrow and terminate,
// several times each, and prints what ran.

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>

namespace {

struct Noisy {
  ~Noisy() { std::printf("left %d\n", level); }
  int level;
};

[[gnu::noinline]] void Throw(int kind) {
  if (kind == 0) throw std::runtime_error("text");
  if (kind == 1) throw 42;
  if (kind == 2) throw 'c';
}

[[gnu::noinline]] void CleanUp(int kind, int level) {
  if (kind == 3) Throw(0);
  const Noisy outer{level};
  if (level == 0) Throw(kind);
  const Noisy inner{-level};
  if (level > 0) CleanUp(kind, level - 1);
}

[[gnu::noinline]] void CatchNumbers(int kind) {
  const Noisy noisy{100};
  try {
    CleanUp(kind, 3);
  } catch (int number) {
    std::printf("number %d\n", number);
    throw;
  }
}

[[gnu::noinline]] void Refuse() noexcept { CatchNumbers(2); }

}  // namespace

int main() {
  for (int round = 0; round < 15; ++round) {
    try {
      CatchNumbers(round % 5);
    } catch (const std::exception& error) {
      std::printf("error %s\n", error.what());
    } catch (...) {
      std::printf("something\n");
    }
  }
  std::set_terminate([] {
    std::printf("terminated\n");
    std::exit(7);
  });
  Refuse();
}
