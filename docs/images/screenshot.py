"""Takes the README's picture of the page again: python docs/images/screenshot.py

It needs Chromium, and looks best with the font Inter installed.
"""

import shutil
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent.parent / "tests"))

from served import chromium, served, settle  # noqa: E402

with served() as server, chromium(shutil.which("chromium")) as browser:
    page = browser.new_page(viewport={"width": 1500, "height": 660}, device_scale_factor=1.5)
    page.goto(server.address)
    page.get_by_label("Pure only").check()
    settle(page)
    page.get_by_role("cell", name="Out, Accommodate").click()
    settle(page)
    page.screenshot(path=HERE / "page.png")
