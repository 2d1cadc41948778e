"""Games and other classes in a user's Python file, named as 'rules.py:MyGame'. The file is run."""

from __future__ import annotations

import hashlib
import inspect
import sys
import traceback
import types
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.expressions import as_number
from subgame.base.voice import option
from subgame.formats.files import read_bytes
from subgame.games.finite import FiniteGame
from subgame.games.rules import Rules, expand, require_rules

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def names_python(name: str) -> bool:
    """Whether a name has the form 'file.py:Name', or is a bare 'file.py'."""
    return _file_and_name(name)[0].lower().endswith(".py")


def _file_and_name(name: str) -> tuple[str, str]:
    file, _, wanted = name.rpartition(":")
    return (name, "") if name.lower().endswith(".py") else (file, wanted)


def load_object(name: str) -> Any:
    """The class, or any other object, that 'file.py:Name' names."""
    file, wanted = _file_and_name(name)
    module = _run(Path(file))
    if not hasattr(module, wanted):
        own = [
            key for key, value in vars(module).items() if getattr(value, "__module__", 0) == module.__name__
        ]
        if not wanted:
            raise GameError("no class is named", f"Write {file}:{own[-1] if own else 'MyClass'}", file)
        raise GameError(f"it defines no '{wanted}'", did_you_mean(wanted, own, "names"), file)
    return getattr(module, wanted)


def open_rules(name: str, parameters: Mapping[str, object]) -> FiniteGame | Rules:
    """Parameters fill the keywords of the class or function; any others are those of its formulas."""
    made, left = load_object(name), dict(parameters)
    if inspect.isclass(made) or inspect.isfunction(made):
        keywords = _keywords(made)
        with located(name):
            arguments = _arguments(keywords, left)
        with _user_code(Path(_file_and_name(name)[0])):
            made = made(**arguments)
    else:
        keywords = {}
    with located(name):
        if not isinstance(made, FiniteGame):
            require_rules(made)
        if not left:
            return made
        known = [*keywords, *(getattr(made, "parameters", None) or ())]
        for key in left:
            if key not in known and (isinstance(made, FiniteGame) or not hasattr(made, "parameters")):
                raise GameError(f"there is no parameter '{key}'", did_you_mean(key, known, "parameters"))
        return (made if isinstance(made, FiniteGame) else expand(made)).with_parameters(**left)


def _run(path: Path) -> types.ModuleType:
    """The file as a module, run afresh, so that a notebook sees its latest edit."""
    source, path = read_bytes(path), path.resolve()
    module = types.ModuleType(f"subgame_user_{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and pickle look a class's module up here
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # so that it can import its neighbours
    with _user_code(path):
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


@contextmanager
def _user_code(path: Path) -> Iterator[None]:
    try:
        yield
    except SyntaxError as error:
        place = Path(error.filename or path).name
        raise GameError(f"this is not Python: {error.msg}", "Correct it.", place, error.lineno) from error
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path.resolve())]
        cause = str(error) if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
        raise GameError(cause.rstrip("."), "", path.name, lines[-1] if lines else None) from error


def _keywords(maker: Callable[..., object]) -> dict[str, inspect.Parameter]:
    try:
        return dict(inspect.signature(maker).parameters)
    except ValueError:  # a subclass of a built-in type
        return {}


def _arguments(keywords: Mapping[str, inspect.Parameter], settings: dict[str, object]) -> dict[str, object]:
    """Takes from `settings` those that the keywords accept."""
    arguments: dict[str, object] = {}
    for key, keyword in keywords.items():
        if keyword.kind is keyword.VAR_KEYWORD:
            arguments |= {other: _typed(other, settings.pop(other), keyword) for other in list(settings)}
        elif key in settings:
            arguments[key] = _typed(key, settings.pop(key), keyword)
        elif keyword.default is keyword.empty and keyword.kind is not keyword.VAR_POSITIONAL:
            raise GameError(
                f"the parameter {key} has no value", f"Give it one with {option('set', key + '=VALUE')}."
            )
    return arguments


def _typed(key: str, value: object, keyword: inspect.Parameter) -> object:
    """Text from --set as the keyword's annotation or default suggests. Numbers stay exact."""
    annotation = str(getattr(keyword.annotation, "__name__", keyword.annotation))
    kind = type(keyword.default).__name__ if keyword.annotation is keyword.empty else annotation
    if not isinstance(value, str) or kind.startswith("str"):
        return value
    if kind == "bool":
        if value.lower() not in _TRUTH:
            raise GameError(f"{key} is {value}", "Give true or false.")
        return _TRUTH[value.lower()]
    try:
        number = as_number(value)
    except GameError:
        if kind in ("int", "float", "Fraction"):
            raise
        return value
    if annotation == "int" and number.denominator != 1:
        raise GameError(f"{key} is {number}", "Give a whole number.")
    return int(number) if number.denominator == 1 else number
