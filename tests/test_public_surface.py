"""Pins what users may rely on. Run this file to rewrite public_surface.txt after an addition."""

import argparse
import importlib
import inspect
import re
from pathlib import Path

import pytest

import subgame
from subgame.catalog import index as catalog
from subgame.cli.main import COMMANDS
from subgame.concepts import CONCEPTS
from subgame.nash.solving import METHODS

PINNED = Path(__file__).with_name("public_surface.txt")
MANUAL = (Path(__file__).parent.parent / "docs" / "python.md").read_text(encoding="utf-8")
# Users get the other classes from functions, so their constructors and further members are private.
WHOLLY_PUBLIC = ("Agent", "CardRules", "GameError", "ReadAs", "Rules", "TreeBuilder")


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([own.replace(annotation=own.empty) for own in parameters]))


def python_lines():
    for name in sorted(subgame.__all__):
        own = getattr(subgame, name)
        if not inspect.isclass(own):
            yield f"{name}{signature(own)}"
            continue
        yield f"class {name}"
        for member, function in vars(own).items() if name in (*WHOLLY_PUBLIC, "Picture") else ():
            constructor = member == "__init__" and name in ("GameError", "ReadAs", "TreeBuilder")
            if inspect.isfunction(function) and (constructor or not member.startswith("_")):
                yield f"{name}.{member}{signature(function)}"


def command_lines():
    for name in COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        importlib.import_module(f"subgame.cli.{name}").configure(parser)
        for action in parser._actions:
            yield f"subgame {name} {' '.join(action.option_strings) or action.dest.upper()}"


def surface():
    choices = {"concept": CONCEPTS, "method": METHODS, "game": catalog.names()}
    named = [f"{kind} {name}" for kind, names in choices.items() for name in names]
    return [*python_lines(), *command_lines(), *named]


def test_the_surface_is_the_pinned_one():
    assert surface() == PINNED.read_text(encoding="utf-8").splitlines()


def test_no_catalog_game_hides_another():
    assert len(set(catalog.names())) == len(catalog.names())


def test_every_public_name_loads_and_is_in_the_manual():
    assert all(callable(getattr(subgame, name)) for name in subgame.__all__)
    assert [name for name in subgame.__all__ if f"`{name}`" not in MANUAL] == []


@pytest.mark.parametrize("name", ["Game", "Table", "Tree", "Answer", "Equilibrium", "Profile"])
def test_documented_attributes_exist(name):
    answer = subgame.solve("chicken")
    found = answer.equilibria[0]
    samples = (answer.game, subgame.load("entry"), answer, found, found.strategy)
    sample = next(own for own in samples if isinstance(own, getattr(subgame, name)))
    (row,) = re.findall(rf"^\| `{name}`.*?\|(.*)\|$", MANUAL, re.MULTILINE)
    attributes = re.findall(r"`(\w+)[`(]", row)
    assert attributes
    assert [attribute for attribute in attributes if not hasattr(sample, attribute)] == []


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n", encoding="utf-8")
