"""A program that runs by itself reports what its clang-built twin reports."""

import unittest

from tests import harness, twins

SCENARIOS = ["recursion", "threads", "fork", "exceptions", "longjmp", "signals", "qsort", "uninstrumented", "dlopen",
             "fibers", "origins"]
RECOVER = "-fsanitize-recover=memory"


class StockReportsTest(harness.TestCase):
    def report(self, scenario, level, *, stock, llvm="19", frames="-fno-omit-frame-pointer", options=""):
        library = harness.build("uninstrumented.c", "-O2", "-fPIC", "-shared", frames, stock=True)
        program = twins.build("contexts.cc", level, RECOVER, library, stock=stock, llvm=llvm)
        plugins = [twins.build("plugin.c", level, RECOVER, "-fPIC", "-shared", f"-DINNER={name}", stock=stock,
                               llvm=llvm) for name in ("alpha", "omega")]
        result = harness.run(program, scenario, *plugins, env={"ORIGO_VERIFY": "1", "MSAN_OPTIONS": options})
        self.assertIn("use-of-uninitialized-value", result.stderr)
        if not stock:
            unverified = harness.run(program, scenario, *plugins, env={"MSAN_OPTIONS": options})
            self.assertEqual(twins.comparable(unverified.stderr), twins.comparable(result.stderr))
        return result.returncode, twins.comparable(result.stderr)

    def compare(self, scenarios, level, **options):
        for scenario in scenarios:
            with self.subTest(scenario=scenario, level=level, **options):
                self.assertEqual(self.report(scenario, level, stock=False, **options),
                                 self.report(scenario, level, stock=True, **options))

    def test_every_context(self):
        self.compare(SCENARIOS, "-O2")

    def test_unoptimised(self):
        self.compare(["exceptions", "origins"], "-O0")

    def test_llvm_22(self):
        self.compare(["recursion", "dlopen", "origins", "signals"], "-O1", llvm="22")

    def test_library_without_frame_pointers(self):
        self.compare(["uninstrumented"], "-O2", frames="-fomit-frame-pointer")

    def test_options_that_change_stacks(self):
        for options in ["malloc_context_size=2:store_context_size=1", "malloc_context_size=50:origin_history_size=2",
                        "fast_unwind_on_malloc=0"]:
            self.compare(["longjmp"], "-O2", options=options)

    def test_halts_at_the_first_read_even_if_asked_not_to(self):
        library = harness.build("uninstrumented.c", "-fPIC", "-shared", stock=True)
        results = [harness.run(twins.build("contexts.cc", "-O1", library, stock=stock), "threads",
                               env={"MSAN_OPTIONS": "halt_on_error=0:exitcode=9"}) for stock in (False, True)]
        self.assertEqual([result.returncode for result in results], [9, 9])
        self.assertEqual(twins.comparable(results[0].stderr), twins.comparable(results[1].stderr))

    def test_address_sanitizer(self):
        for kind in (b"f", b"l"):
            reports = []
            for stock in (False, True):
                program = harness.build("faults.cc", "-O1", "-g", "-fsanitize=address,fuzzer",
                                        "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls", stock=stock)
                result = harness.run(program, self.inputs(kind) / "000000", env={"ORIGO_VERIFY": "1"})
                reports.append((result.returncode, [line.split(" in ")[1].split("(")[0].split()[0]
                                                    for line in result.stderr.splitlines()
                                                    if line.startswith("    #") and " in " in line]))
                self.assertNotIn("verify", result.stderr)
            self.assertIn("LLVMFuzzerTestOneInput", reports[0][1])
            self.assertEqual(reports[0], reports[1])


if __name__ == "__main__":
    unittest.main()
