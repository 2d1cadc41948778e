"""The games of a sweep, in forms that can travel to a worker on another machine."""

from __future__ import annotations

import dataclasses
import hashlib
import inspect
import os
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from subgame.api.loading import Source, as_game, open_source
from subgame.api.saving import to_text
from subgame.base.errors import GameError, did_you_mean
from subgame.base.labels import LazySequence
from subgame.base.voice import option
from subgame.catalog import index as catalog
from subgame.formats.files import read_bytes
from subgame.formats.python_rules import load_object, names_python
from subgame.formats.read_as import ReadAs
from subgame.games.finite import FiniteGame
from subgame.games.game import Game

GAME_ENDINGS = (
    ".game",
    ".efg",
    ".nfg",
    ".csv",
    ".tsv",
    ".xlsx",
    ".md",
    ".json",
    ".gbt",
    ".agg",
    ".bagg",
    ".gam",
)


class FileCopy(NamedTuple):
    """A file's name and content, or else the reason why it could not be read."""

    name: str
    content: bytes | str


Subject = Game | FileCopy | str  # a name stands for a game that is built anew at each point


def opened(subject: Subject, settings: Mapping[str, object], how: ReadAs) -> Game:
    if isinstance(subject, Game):
        return subject.with_parameters(**settings)
    if isinstance(subject, str):
        return open_source(subject, settings, how)
    if isinstance(subject.content, str):
        raise GameError(subject.content)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, subject.name)
        path.write_bytes(subject.content)
        try:
            return open_source(path, settings, how)
        except GameError as error:
            error.place = error.place.replace(str(path), subject.name)
            raise


@dataclasses.dataclass(frozen=True)
class Subjects:
    """`names` label the games of a folder or a list, and are empty for a single game."""

    games: Sequence[Subject]
    names: Sequence[str] = ()

    def digest(self) -> str:
        """Changes whenever one of the games does."""
        digest = hashlib.sha256(repr(list(self.names)).encode())
        for subject in self.games:
            for part in _content(subject):
                digest.update(part)
        return digest.hexdigest()


def _content(subject: Subject) -> Iterator[bytes]:
    if not isinstance(subject, Game):
        yield repr(subject).encode()
        if isinstance(subject, str) and os.path.isfile(rules := subject.rpartition(":")[0]):
            yield read_bytes(Path(rules))
        return
    if not isinstance(subject, FiniteGame):
        yield to_text(subject).encode()
        return
    yield repr((subject.players, list(map(str, subject.pool.formulas)))).encode()
    yield repr({name: str(value) for name, value in subject.pool.parameters.items()}).encode()
    yield repr(
        [(subject.infoset_label(k), *subject.actions(k)) for k in range(subject.infoset_count)]
    ).encode()
    for name in ("cells", "parent", "edge", "outcome", "outcomes", "odds"):
        yield np.asarray(getattr(subject, name, ()), dtype="<i8").tobytes()


def subjects_of(source: Source | Sequence[Source], how: ReadAs, output: Path | None) -> Subjects:
    if isinstance(source, str | os.PathLike) and os.path.isdir(source) and not _is_in_catalog(source):
        return _folder(Path(source), output)
    if isinstance(source, str) or not isinstance(source, Sequence):
        return Subjects([_subject(source, how)])
    names = [os.fspath(x) if isinstance(x, str | os.PathLike) else getattr(x, "title", "") for x in source]
    return Subjects([_subject(one, how) for one in source], [name or str(k) for k, name in enumerate(names)])


def _is_in_catalog(source: str | os.PathLike[str]) -> bool:
    return isinstance(source, str) and source in catalog.names()


def _folder(folder: Path, output: Path | None) -> Subjects:
    own = output.resolve() if output else None
    names = sorted(
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.suffix.lower() in GAME_ENDINGS
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        and path.is_file()
        and path.resolve() != own
    )
    if not names:
        raise GameError("this folder holds no game", f"Games end in {', '.join(GAME_ENDINGS)}.", str(folder))
    return Subjects(LazySequence(len(names), lambda k: _copy(folder / names[k])), names)


def _copy(path: Path) -> FileCopy:
    try:
        return FileCopy(path.name, read_bytes(path))
    except GameError as error:
        return FileCopy(path.name, str(error))


def _subject(source: Source, how: ReadAs) -> Subject:
    if not isinstance(source, str | os.PathLike):
        return as_game(source)
    name = os.fspath(source)
    if name.startswith("openspiel:") or names_python(name):
        return name
    family = name.lower().replace("_", "-")
    if family in catalog.families() and not os.path.isfile(name):
        return family
    return as_game(open_source(name, {}, how))


def parameters_of(subject: Subject, how: ReadAs) -> Collection[str]:
    """As far as they can be told without building a tree."""
    made: object = subject
    if isinstance(subject, FileCopy):
        made = opened(subject, {}, how)
    elif isinstance(subject, str):
        made = (
            load_object(subject)
            if names_python(subject)
            else getattr(catalog.families().get(subject), "make", None)
        )
    if isinstance(made, Game):
        return [*made.pool.parameters, *made.settings]
    keywords = inspect.signature(made).parameters if callable(made) else ()
    return [*keywords, *(own if isinstance(own := getattr(made, "parameters", None), Collection) else ())]


def check_parameters(subject: Subject, parameters: Collection[str], how: ReadAs) -> None:
    """Refuses a wrong or a missing one. Only the rules themselves know all that they take."""
    if not isinstance(subject, Game) and subject not in catalog.families():
        return
    known = parameters_of(subject, how)
    for name in parameters:
        if name not in known:
            raise GameError(f"this game has no parameter '{name}'", did_you_mean(name, known, "parameters"))
    for name in subject.pool.unset if isinstance(subject, Game) else ():
        if name not in parameters:
            raise GameError(
                f"the parameter {name} has no value",
                f"Add {option('set', name + '=VALUE')} or {option('grid', name + '=LOW..HIGH')}.",
            )
