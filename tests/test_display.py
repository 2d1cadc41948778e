import importlib
import re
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
