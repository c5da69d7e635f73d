"""origo-cc and origo-c++: their pass, and their use as any other compiler."""

import unittest

from tests import harness

CC = harness.BIN / "origo-cc"
CXX = harness.BIN / "origo-c++"
BUG = "#include <stdlib.h>\nint main(void) { int* volatile p = malloc(4); return *p == 3 ? puts(\"\") : 0; }\n"


class PassTest(harness.TestCase):
    def check(self, name, *flags, llvm):
        source = harness.TESTDATA / name
        with self.subTest(flags=flags, llvm=llvm):
            code = harness.run(CC, "-S", "-emit-llvm", "-g0", "-o", "-", source, *flags, env={"ORIGO_LLVM": llvm},
                               check=True).stdout
            harness.run("FileCheck-19", source, input=code, check=True)

    def test_calling_context(self):
        for llvm in ("19", "22"):
            for flags in (["-O0"], ["-O1"], ["-O2"], ["-O3"], ["-O2", "-flto=thin"], ["-O0", "-flto=thin"]):
                self.check("pass_context.cc", *flags, llvm=llvm)

    def test_shortcuts(self):
        for llvm in ("19", "22"):
            self.check("pass_shortcuts.c", "-O2", "-fsanitize=fuzzer-no-link", llvm=llvm)

    def test_contexts_hit_after_link_time_optimisation_and_across_libraries(self):
        library = harness.build("many_stacks.c", "-O2", "-fsanitize=fuzzer-no-link", "-fPIC", "-shared")
        (self.folder / "empty.c").write_text("")
        for target in (harness.fuzzer("many_stacks.c", "-O2", "-flto=thin", "-fuse-ld=lld"),
                       harness.fuzzer(self.folder / "empty.c", library)):
            cache = self.origo("replay", target, self.inputs(*[b"ab"] * 500), "--jobs", 1, env={"ORIGO_VERIFY": "1"},
                               expect=0).summary["cache"]
            self.assertGreater(cache["l1_hits"], 100 * cache["misses"])
            self.assertEqual(cache["disagreements"], 0)


class WrapperTest(harness.TestCase):
    def setUp(self):
        super().setUp()
        (self.folder / "a b.c").write_text("#include <stdio.h>\n" + BUG)

    def run_here(self, *command):
        result = harness.run(*command, cwd=self.folder, check=True)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def report(self, *flags):
        self.run_here(CC, "a b.c", "-o", "program", *flags)
        return harness.run(self.folder / "program").stderr

    def test_default_is_memory_with_origins_and_lines(self):
        self.assertRegex(self.report(), r"(?s)use-of-uninitialized-value.*heap allocation.*a b\.c:3")

    def test_users_flags_win(self):
        self.assertNotIn("heap allocation", self.report("-fsanitize-memory-track-origins=0"))
        self.assertNotIn("a b.c:3", self.report("-g0"))
        self.assertIn("1 warnings reported", self.report("-fsanitize-recover=memory"))
        for flag in ("-fno-sanitize=memory", "-fsanitize=undefined", "-fsanitize=thread"):
            self.assertEqual(self.report(flag), "")

    def test_steps_that_do_not_compile_or_link_are_quiet(self):
        (self.folder / "empty.s").write_text("")
        self.assertIn("clang version 19", self.run_here(CC, "--version"))
        self.assertIn("int main", self.run_here(CC, "-Werror", "-E", "a b.c"))
        self.run_here(CC, "-Werror", "-c", "empty.s")
        self.run_here(CXX, "-Werror", "-x", "c", "-c", "a b.c", "-MD", "-o", "a.o")
        self.run_here(CC, "-r", "a.o", "-o", "b.o")
        for linker in ("bfd", "gold", "lld"):
            self.run_here(CXX, "-Werror", "b.o", f"-fuse-ld={linker}", "-Wl,--gc-sections", "-o", "program")
            self.assertIn("heap allocation", harness.run(self.folder / "program").stderr)

    def test_response_files_are_read(self):
        (self.folder / "flags").write_bytes(b'\xef\xbb\xbf-fsanitize=undefined\r\n"a b.c" -o program\r\n')
        self.run_here(CC, "@flags")
        self.run_here(self.folder / "program")

    def test_cxx_library_throws_into_a_program(self):
        (self.folder / "library.cc").write_text(
            "#include <stdexcept>\n#include <string>\n"
            "std::string fail(int n) { throw std::runtime_error(std::to_string(n) + std::string(40, '!')); }\n")
        (self.folder / "main.cc").write_text(
            "#include <iostream>\n#include <string>\nstd::string fail(int);\n"
            "int main() { try { fail(7); } catch (const std::exception& e) { std::cout << e.what(); } }\n")
        self.run_here(CXX, "-shared", "-fPIC", "library.cc", "-o", "library.so")
        self.run_here(CXX, "-stdlib=libc++", "main.cc", self.folder / "library.so", "-o", "program")
        self.assertEqual(self.run_here(self.folder / "program"), "7" + 40 * "!")

    def test_unknown_llvm_is_named(self):
        result = harness.run(CC, "a b.c", env={"ORIGO_LLVM": "5"})
        self.assertEqual(result.returncode, 1)
        self.assertIn("llvm-5 is missing", result.stderr)


if __name__ == "__main__":
    unittest.main()
