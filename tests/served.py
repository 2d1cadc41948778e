"""A running `subgame serve`, and its page in Chromium. The benchmark and the screenshot use these too."""

import random
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 120_000  # a first use may compile a kernel on a busy machine


@contextmanager
def served(folder=None):
    command = [sys.executable, "-m", "subgame", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as process:
        try:
            yield SimpleNamespace(
                address=re.search(r"http\S+", process.stdout.readline())[0], process=process
            )
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(30)
            finally:
                process.kill()


@contextmanager
def chromium(path):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as browser:
        yield browser


def settle(page):
    """Waits until the page shows the answer to all that has been done."""
    expect(page.locator("#view")).to_have_attribute("aria-busy", "false")


def pick(page, name):
    page.get_by_role("button", name="Catalog").click()
    page.get_by_label("Search the catalog").fill(name)
    page.locator(".entry").first.click()
    settle(page)


def endless_game(size=30):
    """A table whose equilibria take far longer to list than any time limit on the page."""
    draw = random.Random(0).randrange
    rows = [["", *(f"c{j}" for j in range(size))]]
    rows += [[f"r{i}", *(f"{draw(1000)}, {draw(1000)}" for _ in range(size))] for i in range(size)]
    return "players: A, B\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)
