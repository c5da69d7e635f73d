"""Projects are built and gated with a prefix that was moved, and with the files of the Debian package."""

import os
import re
import shutil
import unittest

from tests import harness
from tests.harness import BIN, ROOT, SCRATCH, run

INSTALL = ROOT / "tools/kit/install.sh"


class Projects:
    prefix = None

    def project(self, name):
        shutil.copytree(ROOT / "examples" / name, self.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)

    def shell(self, line, expect=0):
        result = run("sh", "-c", line, cwd=self.folder, env={"PATH": f"{self.prefix}/bin:/usr/bin:/bin"})
        self.assertEqual(result.returncode, expect, f"{line}\n{result.stdout}{result.stderr}")
        return result.stdout + result.stderr

    def test_the_cmake_guide(self):
        self.project("cmake")
        guide = (ROOT / "docs/cmake.md").read_text()
        transcript = ""
        for block in re.findall(r"```sh\n(.*?)```", guide, re.DOTALL):
            for line in block.splitlines():
                transcript += self.shell(line, expect=int(line.endswith("# fails")))
        shown = "".join(re.findall(r"```text\n(.*?)```", guide, re.DOTALL)).splitlines()
        self.assertGreater(len(shown), 3)
        for line in shown:
            self.assertIn(line, transcript)

    def test_make(self):
        self.project("make")
        self.shell("make CC=origo-cc")
        self.assertIn("use-of-uninitialized-value in checksum, from unpack", self.shell("make gate", expect=2))
        self.shell("make accept")
        self.assertIn("Gate passed: 0 new, 1 known", self.shell("make gate"))

    def test_autoconf(self):
        self.project("make")
        makefile = self.folder / "Makefile"
        (self.folder / "Makefile.in").write_text("CC = @CC@\nCFLAGS = @CFLAGS@ @DEFS@\n" + makefile.read_text())
        makefile.unlink()
        (self.folder / "configure.ac").write_text(
            "AC_INIT([runs], [1])\nAC_PROG_CC\nAC_CHECK_FUNCS([memmove no_such_function])\n"
            "AC_CHECK_SIZEOF([long])\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n")
        checks = self.shell("autoconf && ./configure CC=origo-cc")
        for answer in ["memmove... yes", "no_such_function... no", "size of long... 8"]:
            self.assertIn(answer, checks)
        self.assertIn("Gate failed: 1 new", self.shell("make gate", expect=2))

    def test_needs_nothing_of_the_checkout(self):
        for path in self.prefix.rglob("*"):
            if path.is_symlink():
                self.assertTrue(os.readlink(path).startswith("/usr/lib/llvm-"), path)
        steps = self.shell("touch a.cc && origo-c++ -### -fsanitize=fuzzer a.cc")
        self.assertIn("/lib/origo/libc++/lib/libc++.a", steps)
        self.assertNotIn(str(BIN.parent), steps)


class MovedPrefixTest(Projects, harness.TestCase):
    @classmethod
    def setUpClass(cls):
        run(INSTALL, BIN / "origo", SCRATCH / "first", check=True)
        cls.prefix = (SCRATCH / "first").rename(SCRATCH / "mes outils déplacés")


class DebianPackageTest(Projects, harness.TestCase):
    test_autoconf = None

    @classmethod
    def setUpClass(cls):
        run(ROOT / "tools/package/make_deb.sh", INSTALL, BIN / "origo", ROOT / "MODULE.bazel", ROOT / "CHANGELOG.md",
            SCRATCH / "dé b", check=True)
        cls.package, = (SCRATCH / "dé b").glob("origo_[0-9]*_amd64.deb")
        run("dpkg-deb", "--extract", cls.package, SCRATCH / "root", check=True)
        cls.prefix = SCRATCH / "root/usr"

    def test_has_a_changelog(self):
        changelog, news = (run("zcat", self.prefix / "share/doc/origo" / name, check=True).stdout
                           for name in ("changelog.gz", "NEWS.gz"))
        parsed = run("dpkg-parsechangelog", "--file=-", "--show-field=Version", input=changelog, check=True)
        self.assertEqual((parsed.stdout, parsed.stderr), (run("dpkg-deb", "-f", self.package, "Version").stdout, ""))
        self.assertEqual(news, (ROOT / "CHANGELOG.md").read_text())

    def test_depends_on_what_it_uses(self):
        field = run("dpkg-deb", "--field", self.package, "Depends", check=True).stdout
        depends = {entry.split()[0] for entry in field.split(",")}
        used = ["/usr/lib/llvm-19/bin/clang", "/usr/lib/llvm-19/bin/llvm-symbolizer",
                self.prefix / "lib/origo/llvm-19/lib/linux/libclang_rt.msan_cxx-x86_64.a"]
        needed = re.findall(r"Shared library: \[(.*)\]", run("readelf", "-d", self.prefix / "bin/origo").stdout)
        self.assertIn("libarchive.so.13", needed)
        for file in [*map(os.path.realpath, used), *(f"*/lib/x86_64-linux-gnu/{name}" for name in needed)]:
            owner = run("dpkg-query", "--search", file, check=True).stdout.split(": ")[0]
            names = run("dpkg-query", "--show", "--showformat=${Package} ${Provides}", owner, check=True).stdout
            self.assertTrue(depends.intersection(names.split()), file)
        self.assertEqual([name for name in depends if name.endswith("-22")], [])


if __name__ == "__main__":
    unittest.main()
