"""How soon the page shows the answer to an edit."""

from __future__ import annotations

import shutil
import statistics
import sys
from collections.abc import Iterator
from typing import Any

from harness import ROOT, Row, seconds

TITLE = "The page"
METHOD = (
    "In headless Chromium, from an edit of one payoff until the new answer and picture have been painted. "
    "Twelve edits each of four textbook games, all to values not seen before; the slowest is judged. "
    "The other solve lists the equilibria of a 30 × 30 table, in a second window."
)
PEERS = ()

# A catalog game, its concept, and a piece of its text with a payoff to change.
EDITS = (
    ("entry", "spne", "Out: 0, monopoly", "Out: 0, {}"),
    ("assured-destruction", "spne", "K = 100", "K = {}"),
    ("stag-hunt", "nash", "5, 5", "{}, 5"),
    ("beer-quiche", "pbe", "leave: 3, 1", "leave: {}, 1"),
)
REPEATS, LIMIT = 12, 0.2
TIMED_EDIT = """(text) => new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error("the answer did not change")), 30000);
  const start = performance.now();
  const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  const watcher = new MutationObserver(() => (watcher.disconnect(), painted()));
  watcher.observe(document.getElementById("answer"), { childList: true });
  Object.assign(document.getElementById("text"), { value: text }).dispatchEvent(new Event("input"));
})"""


def measure() -> Iterator[Row]:
    sys.path.append(str(ROOT / "tests"))
    from served import chromium, endless_game, served, settle

    with served() as server, chromium(shutil.which("chromium")) as browser:
        page, other = browser.new_page(), browser.new_page()
        for window in (page, other):
            window.goto(server.address)
            settle(window)
        yield _row("an edit to a textbook game", _edit_times(page, 200))
        other.locator("#seconds").select_option("600")
        other.locator("#text").fill(endless_game())
        other.locator("#stop").wait_for()
        times = _edit_times(page, 300)
        if not other.locator("#stop").is_visible():
            raise RuntimeError("the other solve ended too soon")
        yield _row("the same, while another solve runs", times)


def _edit_times(page: Any, first: int) -> list[float]:
    from served import settle

    times = []
    for name, concept, old, new in EDITS:
        text = next((ROOT / "src/subgame/catalog/games").glob(f"*/{name}.game")).read_text(encoding="utf-8")
        page.locator("#text").fill(text)
        settle(page)
        page.locator("#concept").select_option(concept)
        for value in range(first, first + REPEATS):
            settle(page)
            taken = page.evaluate(TIMED_EDIT, text.replace(old, new.format(value), 1)) / 1000
            settle(page)
            if str(value) not in page.locator("#answer").inner_text():
                raise RuntimeError(f"the answer for {name} does not show the edit")
            times.append(taken)
    return times


def _row(work: str, times: list[float]) -> Row:
    ours, slowest = f"median {seconds(statistics.median(times))}", max(times)
    return Row(work, "", ours, "", f"slowest {seconds(slowest)}", f"under {seconds(LIMIT)}", slowest < LIMIT)
