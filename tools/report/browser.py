"""Drives headless Chromium through its debugging pipe, to test and time the report."""

import json
import os
import signal
import tempfile
from pathlib import Path
from typing import Any

_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
          "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--remote-debugging-pipe"]
_KEYS = {"Tab": 9, "Enter": 13, "ArrowLeft": 37}


class Browser:
    """One tab. `requests` holds each address that its page asked for, and `errors` what went wrong in it."""

    def __init__(self) -> None:
        self.requests: list[str] = []
        self.errors: list[Any] = []
        self._events: list[str] = []
        self._unread = b""
        self._session: dict[str, str] = {}
        self._home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        commands, self._commands = os.pipe()
        self._replies, replies = os.pipe()
        flags = [*_FLAGS, f"--user-data-dir={self._home.name}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # Its sockets need a short path.
        environment = {**os.environ, "HOME": self._home.name, "TMPDIR": "/tmp"}
        self._pid = os.posix_spawnp("chromium", ["chromium", *flags], environment, setsid=True, file_actions=[
            (os.POSIX_SPAWN_DUP2, commands, 3), (os.POSIX_SPAWN_DUP2, replies, 4),
            (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)])
        os.close(commands)
        os.close(replies)
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self) -> None:
        os.killpg(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)
        os.close(self._commands)
        os.close(self._replies)
        self._home.cleanup()

    def _receive(self) -> Any:
        while b"\0" not in self._unread:
            if not (more := os.read(self._replies, 1 << 20)):
                raise EOFError("chromium has ended")
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        message = json.loads(text)
        self._events.append(event := message.get("method"))
        if event == "Network.requestWillBeSent":
            self.requests.append(message["params"]["request"]["url"])
        elif event in ("Runtime.exceptionThrown", "Log.entryAdded"):
            self.errors.append(message["params"])
        return message

    def call(self, method: str, **parameters: Any) -> Any:
        command = {"id": 1, "method": method, "params": parameters, **self._session}
        os.write(self._commands, json.dumps(command).encode() + b"\0")
        while "id" not in (reply := self._receive()):
            pass
        if "error" in reply or "exceptionDetails" in reply["result"]:
            raise RuntimeError(f"{method}: {reply}")
        return reply["result"]

    def evaluate(self, expression: str) -> Any:
        """The value of `expression`, once the page has drawn what it changed."""
        drawn = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
        reply = self.call("Runtime.evaluate", awaitPromise=True, returnByValue=True,
                          expression=f"(value => {drawn}.then(() => value))({expression})")
        return reply["result"].get("value")

    def open(self, page: Path, scheme: str = "light") -> None:
        """Returns when the page has been drawn."""
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.requests, self.errors, self._events = [], [], []
        self.call("Page.navigate", url=page.as_uri())
        while "Page.loadEventFired" not in self._events:
            self._receive()
        self.evaluate("0")

    def press(self, key: str) -> None:
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=_KEYS[key],
                      text="\r" if key == "Enter" else "")
        self.evaluate("0")
