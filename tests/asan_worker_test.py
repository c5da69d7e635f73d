"""The short paths that a worker takes under AddressSanitizer."""

import unittest

from tests import harness

SMALL_QUARANTINE = {"ASAN_OPTIONS": "quarantine_size_mb=4:thread_local_quarantine_size_kb=256"}


class AsanWorkerTest(harness.TestCase):
    def replay(self, llvm, *inputs, expect):
        target = harness.fuzzer("quarantine.c", "-fsanitize=address", "-fno-builtin", llvm=llvm)
        return self.origo("replay", target, self.inputs(*inputs), "--jobs", 1, "--state", llvm, env=SMALL_QUARANTINE,
                          expect=expect)

    def test_reused_blocks_are_as_the_sanitizer_would_make_them(self):
        for llvm in ("19", "22"):
            self.replay(llvm, b"a", b"b", expect=0)

    def test_bugs_show_in_reused_blocks(self):
        for llvm in ("19", "22"):
            findings = self.replay(llvm, b"o", b"c", b"d", b"u", b"t", b"l", expect=1).findings
            self.assertEqual({finding["use"][0]: finding["kind"] for finding in findings},
                             {"overflows": "heap-buffer-overflow", "copies_too_much": "heap-buffer-overflow",
                              "frees_twice": "double-free", "uses_after_free": "heap-use-after-free",
                              "uses_after_a_thread_ran": "heap-use-after-free", "leaks": "memory-leak"})


if __name__ == "__main__":
    unittest.main()
