// How the runtime attaches itself to compiler-rt and libFuzzer. See
// tools/kit/patch_runtime.py, which acts on the symbols that these leave.

#ifndef ORIGO_RUNTIME_SANITIZER_LINK_H_
#define ORIGO_RUNTIME_SANITIZER_LINK_H_

// The declared function or variable is `symbol`. A definition replaces the
// installed one.
#define ORIGO_SYMBOL(symbol) __asm__(symbol)

// The declared function is the installed `symbol`, even if Origo replaces it.
#define ORIGO_STOCK(symbol) __asm__("origo_stock." symbol)

// Declares Name, to replace `symbol`, and StockName, the function it replaces.
#define ORIGO_WRAP(symbol, Result, Name, ...)    \
  Result Name(__VA_ARGS__) ORIGO_SYMBOL(symbol); \
  Result Stock##Name(__VA_ARGS__) ORIGO_STOCK(symbol)

// Visible to instrumented shared libraries.
#define ORIGO_EXPORT __attribute__((visibility("default")))

// The runtime is always part of the executable.
#define ORIGO_THREAD_LOCAL \
  constinit thread_local __attribute__((tls_model("local-exec")))

#endif  // ORIGO_RUNTIME_SANITIZER_LINK_H_
