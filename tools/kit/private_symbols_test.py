"""The runtime names exactly the symbols of compiler-rt and libFuzzer in private_symbols.txt, and each LLVM has them.

The arguments are Origo's archives. A replacement for a symbol that LLVM has renamed would link, and never run.
"""

import os
import pathlib
import sys
import unittest

from tools.kit.patch_runtime import STOCK, symbols

ARCHIVES = [pathlib.Path(name) for name in sys.argv[1:] if name.endswith(".a")]
LISTED = set(pathlib.Path(__file__).with_name("private_symbols.txt").read_text().split())
PRIVATE = ("_ZN11__sanitizer", "_ZNK11__sanitizer", "_ZN14__interception", "_ZN6__", "_ZNK6__", "_ZN6fuzzer",
           "_ZNK6fuzzer", "__asan_", "__interceptor_", "__msan_", "__sanitizer_")


class PrivateSymbolsTest(unittest.TestCase):
    def test_list_is_what_the_runtime_names(self):
        named = {name.removeprefix(STOCK) for archive in ARCHIVES for name in symbols(archive, "BDTU")}
        self.assertEqual(sorted(name for name in named if name.startswith(PRIVATE)), sorted(LISTED))

    def test_each_llvm_has_them(self):
        for version in os.environ["LLVM_VERSIONS"].split():
            folder = pathlib.Path(f"/usr/lib/llvm-{version}/lib/clang/{version}/lib/linux")
            installed = set().union(*(symbols(folder / f"libclang_rt.{runtime}-x86_64.a", "BDTWb")
                                      for runtime in ("asan", "fuzzer", "msan")))
            self.assertEqual(LISTED - installed, set(), f"LLVM {version}")


if __name__ == "__main__":
    unittest.TestCase.maxDiff = None
    unittest.main(argv=sys.argv[:1])
