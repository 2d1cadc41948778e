import importlib
import os
import re
import subprocess
import sys
from pathlib import Path

import subgame


def test_every_result_names_a_presenter_that_exists():
    """`_shown_by` is text, so neither mypy nor an editor follows a rename."""
    sources = (path.read_text(encoding="utf-8") for path in Path(subgame.__file__).parent.rglob("*.py"))
    named = [name for source in sources for name in re.findall(r'_shown_by = "([\w.]+)"', source)]
    assert len(named) > 20
    for name in named:
        module, _, function = name.rpartition(".")
        assert callable(getattr(importlib.import_module(f"subgame.show.{module}"), function)), name


def test_piped_output_keeps_its_labels_in_an_ascii_locale():
    text = "players: Zoë\nZoë:\n  囚徒: 1\n"
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"} | plain
    command = [sys.executable, "-m", "subgame", "convert", "-", "-", "--to", "json"]
    printed = subprocess.check_output(command, input=text.encode(), env=settings)
    assert subgame.to_text(subgame.parse(printed)) == subgame.to_text(subgame.parse(text))
