"""The runtime in programs that run by themselves."""

import unittest

from tests import harness, twins


class RuntimeTest(harness.TestCase):
    def test_forked_children_agree_on_ids_and_read_each_others(self):
        plugins = [harness.build("plugin.c", "-O1", "-fPIC", "-shared", f"-DINNER={name}") for name in "ab"]
        result = harness.run(harness.build("shared_ids.c", "-O0"), *plugins, env={"ORIGO_VERIFY": "1"})
        first, second = (line.split() for line in result.stdout.splitlines())
        self.assertEqual(first, second)
        self.assertEqual(len(set(first) - {"0"}), 5)
        self.assertRegex(result.stderr, r"stored to memory at\n.* in only_in_first_child ")
        self.assertIn("an allocation of 'private_local'", result.stderr)
        self.assertNotIn("verify", result.stderr)

    def test_misaligned_copy_blames_the_right_allocation(self):
        self.assertNotEqual(harness.run(twins.build("misaligned.c", "-O0", stock=True)).returncode, 0)
        harness.run(twins.build("misaligned.c", "-O0", stock=False), check=True)

    def test_allocator_agrees_with_the_sanitizers_own(self):
        for llvm in ("19", "22"):
            harness.run(harness.build("allocator.c", "-O0", llvm=llvm), check=True)

    def test_hooks_that_a_program_defines_hear_of_every_block(self):
        harness.run(harness.build("allocator.c", "-O0", "-DDEFINES_HOOKS"), check=True)

    def test_exceptions_take_the_same_course_as_without_origo(self):
        expected = harness.run(harness.build("exceptions.cc", "-O1", stock=True))
        self.assertEqual(expected.returncode, 7)
        for llvm in ("19", "22"):
            for flags in (["-fsanitize=memory"], ["-fsanitize=address"], ["-fsanitize=address", "-static-libgcc"]):
                result = harness.run(harness.build("exceptions.cc", "-O1", *flags, llvm=llvm))
                self.assertEqual((result.returncode, result.stdout, result.stderr), (7, expected.stdout, ""))

    def test_frames_that_a_jump_left_go_back_to_the_fake_stack(self):
        for llvm in ("19", "22"):
            harness.run(harness.build("fake_stack.c", "-O0", "-fsanitize=address", llvm=llvm), check=True)

    def test_full_depot_is_said_once_and_no_stack_is_wrong(self):
        program = harness.build("many_stacks.c", "-O1", "-DBUG", "-DWITH_MAIN")
        roomy = harness.run(program).stderr
        self.assertIn("in create ", roomy)
        self.assertNotIn("depot is full", roomy)
        full = harness.run(program, env={"ORIGO_DEPOT_LIMIT_MB": "1"}).stderr
        self.assertEqual(full.count("depot is full"), 1)
        self.assertIn("in late_bug ", full)
        frames = [line for line in twins.comparable(full) if line.startswith("    #")]
        self.assertLessEqual(set(frames), set(twins.comparable(roomy)))


if __name__ == "__main__":
    unittest.main()
