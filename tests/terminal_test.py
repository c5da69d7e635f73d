"""What `origo` shows on a terminal and in a log: status, help, completion and the doctor."""

import hashlib
import os
import re
import shlex
import shutil
import time
import unittest

from tests import harness

ORIGO = harness.BIN / "origo"
ON_PATH = {"PATH": f"{harness.BIN}:{os.environ['PATH']}"}


def commands():
    listing = harness.run(ORIGO, "--help", check=True).stdout.split("Subcommands:")[1].split("Example:")[0]
    return re.findall(r"^  (\w+)", listing, re.M)


class WindowCase(harness.TestCase):
    def tmux(self, *arguments):
        return harness.run("tmux", "-S", "socket", "-f", "/dev/null", *arguments, cwd=self.folder, check=True).stdout

    def start_in_window(self, columns, *command):
        self.tmux("new-session", "-d", "-x", columns, "-y", 50, "-c", self.folder,
                  "sh", "-c", 'trap : INT; "$@"; echo "ended with $?"; exec sleep 600',
                  "sh", "env", "-u", "CI", *command)
        self.addCleanup(self.tmux, "kill-server")

    def screen(self, *flags):
        return self.tmux("capture-pane", "-p", "-J", "-S", "-", *flags)


class StatusTest(WindowCase):
    def fuzz_in_window(self, columns, *variables):
        self.start_in_window(columns, *variables, ORIGO, "fuzz", harness.fuzzer("ladder.c", "-DSHALLOW"), "--jobs", 1)
        self.wait_until(lambda: re.search(r"findings +[1-9]", self.screen()))

    def end(self):
        self.tmux("send-keys", "C-c")
        self.wait_until(lambda: "To see how" in self.screen())
        return self.screen()

    def test_one_block_stays_below_the_messages(self):
        self.fuzz_in_window(100, "NO_COLOR=")
        self.wait_until(lambda: "\x1b[31m" in self.screen("-e"))
        screen = self.end()
        self.assertRegex(screen, r"\A(origo: new finding \w+: SEGV in \w+_bug *\n)+"
                                 r"  time +\w+ +executions \S+, \S+/s *\n  edges +\d+, grew \w+ ago +corpus +\d+ *\n"
                                 r"  findings +\d +workers +1 *\n  depots +[\d.]+ \w+ +cache hits \S+ *\n\w{8}  SEGV")

    def test_narrow_window_without_colour(self):
        self.fuzz_in_window(24, "NO_COLOR=1")
        self.end()
        self.assertNotIn("\x1b[", self.screen("-e"))
        block = re.findall(r"^  (?:time|executions|edges|corpus|findings|workers|depots|cache hits) .*",
                           self.screen(), re.M)
        self.assertEqual(len(block), 8)
        self.assertLess(max(len(line.rstrip()) for line in block), 24)

    def test_ci_gets_lines_even_on_a_terminal(self):
        target = harness.fuzzer("ladder.c", "-DSHALLOW")
        self.start_in_window(200, "CI=true", ORIGO, "replay", target, self.inputs(b"a"))
        self.wait_until(lambda: "ended with 0" in self.screen())
        self.assertIn(" executions=1 ", self.screen())

    def test_a_pipe_gets_lines_with_progress(self):
        target = harness.fuzzer("faults.cc")
        outcome = self.origo("replay", target, self.inputs(b"t", b""), "--timeout", 1.2, "--jobs", 1)
        self.assertRegex(outcome.stderr, r"(?m)^origo: time=\d+s inputs=[01]/2 ")
        last = dict(pair.split("=") for pair in outcome.stderr.splitlines()[-1].split()[1:])
        self.assertEqual(list(last), ["time", "executions", "per_second", "edges", "last_growth", "corpus", "findings",
                                      "workers", "depot_bytes", "cache_hits"])
        self.assertEqual((last["executions"], last["findings"], int(last["edges"])),
                         ("2", "1", outcome.summary["edges"]))
        self.assertNotIn("\x1b", outcome.stdout + outcome.stderr)


class ProgressTest(harness.TestCase):
    """Each command is kept busy for longer than the second after which its first line is due."""

    def setUp(self):
        super().setUp()
        self.target = harness.fuzzer("slow.c", "-fmemory-profile")
        self.corpus = self.inputs(*(b"%d" % n for n in range(12)))

    def test_minimize(self):
        [finding] = self.origo("replay", self.target, self.inputs(b"!" + b"." * 15), expect=1).findings
        self.assertRegex(self.origo("minimize", self.target, finding["id"], expect=0).stderr,
                         r"(?m)^origo: time=\d+s executions=\d+ bytes=\d+$")

    def test_prune(self):
        shutil.copytree(self.corpus, self.state / "slow/corpus")
        self.assertRegex(self.origo("prune", self.target, expect=0).stderr, r" inputs=\d+/12 ")

    def test_profile(self):
        self.assertRegex(self.origo("profile", self.target, self.corpus, "--jobs", 1, expect=0).stderr,
                         r" inputs=\d+/12 ")

    def test_gate(self):
        gate = ["gate", harness.fuzzer("slow.c"), "--baseline", "baseline", "--jobs", 1]
        self.assertRegex(self.origo(*gate, self.corpus, self.inputs(b"!"), "--update", expect=0).stderr,
                         r" inputs=\d+/13 ")
        [finding] = (path.parent for path in self.folder.glob("baseline/*/finding.json"))
        for content in (b"!%d" % n for n in range(7)):
            (finding / f"{hashlib.sha1(content).hexdigest()[:16]}.input").write_bytes(content)
        self.assertRegex(self.origo(*gate, expect=0).stderr, r"(?m)^origo: replayed=\d/8$")

    def test_merge_shows_progress_and_can_be_interrupted(self):
        shutil.copytree(self.corpus, self.folder / "other/slow/corpus")
        os.mkfifo(self.folder / "other/FORMAT")
        for interrupted in (True, False):
            merge = self.start("merge", "other")
            with open(self.folder / "other/FORMAT", "w") as pipe:
                merge.terminate() if interrupted else time.sleep(1)
                pipe.write("origo state 1\n")
            self.assertEqual(merge.wait(harness.PATIENCE), 2 if interrupted else 0)
        self.assertRegex((self.folder / "log.txt").read_text(), r"(?s)interrupted.*origo: copied=\d+\nCopied 12 ")


class HelpTest(WindowCase):
    def test_each_command_has_an_example_and_is_in_the_reference(self):
        reference = (harness.ROOT / "docs/commands.md").read_text()
        self.assertGreaterEqual(len(commands()), 10)
        for command in commands():
            usage, examples = harness.run(ORIGO, command, "--help", check=True).stdout.split("Example:")
            self.assertIn(f"origo {command}", examples)
            self.assertIn(f"origo {command}", reference)
            for option in re.findall(r"(?<= )--[a-z-]+", examples):
                self.assertIn(option, usage)
            if command not in ("gate", "profile"):
                for option in re.findall(r"^  (--[a-z-]+)", usage, re.M):
                    self.assertIn(f"`{option}", reference)

    def test_mistakes_get_suggestions(self):
        for words, advice in [("fuz x", "Did you mean fuzz?"), ("minimise", "Did you mean minimize?"),
                              ("fuzz x --jobz 2", "Did you mean --jobs?"), ("fuzz --rss=1 x", "--rss-limit-mb?"),
                              ("fuzz x -max_len=3", "Did you mean --max-len? Flags for libFuzzer go after --."),
                              ("gate x --baselin b", "Did you mean --baseline?"), ("fuzz x --zebra", "--zebra.\nSee"),
                              ("fuzz x --runs -1", "'-1' is not a count"), ("fuzz", "TARGET is required"),
                              ("", "Subcommands:"), ("-- x", "See origo --help")]:
            result = harness.run(ORIGO, *words.split(), cwd=self.folder)
            self.assertEqual(result.returncode, 2, words)
            self.assertIn(advice, result.stderr)

    def test_version(self):
        version = re.search(r'version = "(.*)"', (harness.ROOT / "MODULE.bazel").read_text())[1]
        self.assertEqual(harness.run(ORIGO, "--version", check=True).stdout, f"origo {version}\n")

    def test_completion(self):
        target = harness.fuzzer("ladder.c", "-DSHALLOW")
        [finding] = self.origo("replay", target, self.inputs(b"\xff"), "--state", "s").findings
        for line, expected in [("", [*commands(), "--help", "--version"]), ("re", ["replay", "report"]),
                               ("gate x --base", ["--baseline", "--base"]), ("fuzz ", []), ("findings --state ", []),
                               ("findings --state s ", [finding["id"]]), ("minimize --state s ", []),
                               ("minimize --state s --verbose x ", [finding["id"]])]:
            words = ["origo", *line.split(" ")]
            script = (f"source <(origo completion); COMP_WORDS=({shlex.join(words)}); COMP_CWORD={len(words) - 1}; "
                      '_origo; echo "${COMPREPLY[@]}"')
            offered = harness.run("bash", "-c", script, env=ON_PATH, cwd=self.folder).stdout.split()
            self.assertEqual(offered, expected, line)

    def check_completion_by_tab(self, shell, start=""):
        [finding] = self.origo("replay", harness.fuzzer("ladder.c", "-DSHALLOW"), self.inputs(b"\xff"),
                               "--state", "s").findings
        (self.folder / "parser").touch()
        self.start_in_window(200, f"PATH={ON_PATH['PATH']}", "HISTFILE=", *shell.split())
        self.tmux("send-keys", start + "source <(origo completion); echo $((6 * 7))", "Enter")
        self.wait_until(lambda: re.search(r"(?m)^42", self.screen()))
        for typed, completed in [("mini", "minimize"), ("gate x --upd", "gate x --update"),
                                 ("fuzz pars", "fuzz parser"),
                                 ("findings --state s ", f"findings --state s {finding['id']}")]:
            self.tmux("send-keys", "C-u", f"origo {typed}", "Tab")
            self.wait_until(lambda: f"origo {completed}" in self.screen())

    def test_tab_in_bash(self):
        self.check_completion_by_tab("bash --norc")

    def test_tab_in_zsh(self):
        self.check_completion_by_tab("zsh -f", "autoload -Uz compinit; compinit -uD; ")


class DoctorTest(harness.TestCase):
    def complaints(self, *arguments, **options):
        checks = self.origo("doctor", *arguments, **options).summary["checks"]
        return {check["check"]: check["message"] for check in checks if check["result"] != "ok"}

    def test_sound_machine_and_target(self):
        self.assertEqual(self.complaints(harness.fuzzer("ladder.c", "-DSHALLOW"), expect=0), {})
        self.assertFalse(self.state.exists())

    def test_warnings_about_a_target(self):
        library = harness.build("uninstrumented.c", "-fPIC", "-shared", stock=True)
        said = self.complaints(harness.fuzzer("uses_library.c", library, "-Wl,--strip-debug"), expect=0)
        self.assertEqual(set(said), {"line tables", "first input", "libraries"})
        self.assertIn(str(library), said["libraries"])

    def test_a_clean_input_does_not_hide_a_library_or_a_thread(self):
        library = harness.build("uninstrumented.c", "-fPIC", "-shared", stock=True)
        (self.folder / "threaded.c").write_text("""#include <pthread.h>
            #include <unistd.h>
            static void* wait(void* none) { for (;;) pause(); }
            int LLVMFuzzerInitialize() { pthread_t thread; return pthread_create(&thread, 0, wait, 0); }
            int LLVMFuzzerTestOneInput() { return 0; }""")
        said = self.complaints(harness.fuzzer(self.folder / "threaded.c", "-Wl,--no-as-needed", library), expect=0)
        self.assertEqual(set(said), {"workers", "libraries"})

    def test_failures_say_what_to_do(self):
        (self.folder / "file").touch()
        said = self.complaints(shutil.which("sh"), "--state", "file/state", env={"ORIGO_LLVM": "7"}, expect=2)
        self.assertIn("install Origo again", said["compiler"])
        self.assertIn("--state", said["state"])
        self.assertIn("-fsanitize=fuzzer", said["target"])


if __name__ == "__main__":
    unittest.main()
