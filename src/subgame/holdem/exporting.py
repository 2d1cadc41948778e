"""Writing a solution: the whole of it, or the point that is shown as a table or as arrays."""

from __future__ import annotations

import io
from pathlib import Path

import numpy as np

from subgame.base.writing import write_atomically
from subgame.formats.holdem_files import SpotFile
from subgame.formats.sheets.delimited import csv_text
from subgame.holdem.answer import SpotAnswer
from subgame.holdem.view import View


def export(answer: SpotAnswer, path: Path) -> None:
    ending = path.suffix.lower()
    if ending == ".solution":
        _save(answer, path)
    elif ending == ".json":
        write_atomically(path, answer.to_json() + "\n")
    elif ending == ".npz":
        np.savez(packed := io.BytesIO(), **answer.at().arrays())
        write_atomically(path, packed.getvalue())
    else:
        write_atomically(path, table_text(answer.at(), "\t" if ending == ".tsv" else ","))


def table_text(view: View, delimiter: str) -> str:
    rows = list(view.rows())
    header = list(max(rows, key=len, default=()))
    cells = (["" if row.get(name) is None else row[name] for name in header] for row in rows)
    return csv_text([header, *cells], delimiter)


def _save(answer: SpotAnswer, path: Path) -> None:
    found, free = answer.equilibria[0], answer.unlocked
    fields = {
        "regret": found.regret,
        "epsilon": found.epsilon,
        "iterations": found.iterations,
        "history": answer.run.points,
        "unlocked": free and [free.payoffs, free.gains],
    }
    SpotFile(path, "solution").write(answer.game, fields, [found.strategy.numbers])
