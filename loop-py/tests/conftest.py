"""These tests run against the installed wheel: see scripts/test-python.sh."""

import functools
import http.server
import json
import os
import pty
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

LOOP = str(Path(sys.executable).parent / "loop")
ADD = [{"action": "click", "selector": "#add"}]
# A page that shows what it is told, and what it shows under CONDITIONS.
TOLD = """fetch("seed.txt").then((it) => it.text()).then((seed) => add.onclick = () => {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  total.textContent = localStorage.told = [new Date().toLocaleDateString(), dark, seed].join(" ");
})"""
CONDITIONS = {
    "script": "wait for the page to settle\nclick Add",
    "setup": "echo fresh > seed.txt",
    "latency": 50,
    "now": "2031-03-01T20:00Z",
    "timezone": "Asia/Tokyo",
    "locale": "de-DE",
    "color_scheme": "dark",
    "header": ["X-Role: admin"],
    "save_state": "state.json",
}
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Shop</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><h1>Lamp</h1>
<p>Total: <b id="total">$0.00</b></p><button id="add" style="padding: 1em">Add</button>
<script src="shop.js"></script>"""


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.requests += 1
        self.server.role = self.headers["X-Role"] or getattr(self.server, "role", None)


class Shop:
    """A served project whose total becomes NaN until it is repaired."""

    def __init__(self, root):
        self.dir, self.store = root / "app", root / "store"
        self.dir.mkdir()
        (self.dir / "index.html").write_text(PAGE)
        self.shows("$NaN")
        handler = functools.partial(Quiet, directory=self.dir)
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.server.requests = 0
        self.url = f"http://127.0.0.1:{self.server.server_port}/"
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    def shows(self, total):
        script = f"add.onclick = () => {{ total.textContent = {json.dumps(total)} }}"
        (self.dir / "shop.js").write_text(script)

    def tells(self):
        (self.dir / "shop.js").write_text(TOLD)

    def assert_was_told(self, text):
        assert "2.3.2031 true fresh" in text and self.server.role == "admin"
        assert "2.3.2031" in (self.dir / "state.json").read_text()

    def repair(self):
        self.shows("$20.00")

    def approve(self, *drafts):
        """As a person does, at a terminal."""
        keyboard, terminal = pty.openpty()
        os.write(keyboard, b"yes\n")
        subprocess.run([LOOP, "req", "approve", *drafts], stdin=terminal, check=True)
        os.close(keyboard)
        os.close(terminal)


@pytest.fixture
def shop(tmp_path, monkeypatch):
    shop = Shop(tmp_path)
    for name in list(os.environ):
        if name.startswith(("LOOP_MODEL", "LOOP_VISION", "LOOP_BUDGET", "LOOP_CONNECT")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LOOP_STORE", str(shop.store))
    monkeypatch.chdir(shop.dir)
    yield shop
    shop.server.shutdown()


def wait_until(happened):
    deadline = time.monotonic() + 120
    while not happened():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def marked_processes(shop):
    """The processes that this test has started, known by the store in their environment."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if f"LOOP_STORE={shop.store}\0".encode() in (process / "environ").read_bytes():
                found.append((process / "cmdline").read_text()[:100])
        except OSError:
            pass
    return found
