"""Runs the examples of the README and the manual. Each page gets an empty folder and one Python namespace.

```console          each `$ subgame ...` runs, and must print what follows it; `...` stands for any text
```pycon            a doctest
```python           runs
```LANG file=NAME   is saved as NAME for the examples after it
```sh               set-up and commands that do not end; not run here
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import subgame

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_console(text, cli):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        program, *arguments = shlex.split(command)
        assert program == "subgame", command
        target = None
        if ">" in arguments:
            *arguments, _, target = arguments
        done = cli(*arguments)
        if target:
            Path(target).write_text(done.out, encoding="utf-8")
        refused = expected.startswith("subgame: ") and not expected.startswith("subgame: warning")
        assert done.status == (2 if refused else 0), f"{command}\n{done.err}"
        printed = (done.err if expected.startswith("subgame: ") else "") + done.out
        if expected.strip():
            assert doctest.OutputChecker().check_output(expected, printed, FLAGS), f"{command}\n{printed}"


def run_doctest(text, namespace, name):
    test, failures = doctest.DocTestParser().get_doctest(text, namespace, name, name, 0), []
    doctest.DocTestRunner(optionflags=FLAGS).run(test, out=failures.append, clear_globs=False)
    namespace.update(test.globs)
    assert not failures, "".join(failures)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for info, text in re.findall(
        r"^```(.*)\n((?:.*\n)*?)```$", page.read_text(encoding="utf-8"), re.MULTILINE
    ):
        language, _, name = info.partition(" file=")
        if name:
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        if language == "game":
            subgame.parse(text)
        elif language == "console":
            run_console(text, cli)
        elif language == "pycon":
            run_doctest(text, namespace, page.name)
        elif language == "python" and not name:
            exec(compile(text, page.name, "exec"), namespace)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
