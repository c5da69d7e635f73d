import sys
import tempfile
import unittest
from pathlib import Path

from bench.process import BenchError, measure

# The child works, says so and stays. Nobody waits for it.
LEAVE_AN_ORPHAN = """
import os, signal, time
read, write = os.pipe()
if os.fork() == 0:
    memory = b"x" * (100 << 20)
    while time.process_time() < 0.3:
        pass
    print(os.getpid(), flush=True)
    os.write(write, b"!")
    signal.pause()
os.read(read, 1)
"""


class MeasureTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def python(self, code, **options):
        return measure([sys.executable, "-c", code], self.folder, **options)

    def test_charges_and_ends_an_orphan(self):
        usage = self.python(LEAVE_AN_ORPHAN)
        self.assertGreater(usage.processor_seconds, 0.29)
        self.assertGreater(usage.peak_bytes, 100 << 20)
        self.assertFalse(Path("/proc", usage.output.strip()).exists())

    def test_stops_when_the_file_appears(self):
        self.python("import os, signal; open(os.environ['NAME'], 'w'); signal.pause()",
                    environment={"NAME": "done"}, until=self.folder / "done")
        self.assertTrue((self.folder / "done").exists())

    def test_a_failure_shows_the_output(self):
        with self.assertRaisesRegex(BenchError, "cause 42"):
            self.python("raise SystemExit(f'cause {6 * 7}')")


if __name__ == "__main__":
    unittest.main()
