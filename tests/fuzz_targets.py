"""What the fuzzer runs on each input. A target's name starts with the ending of its samples."""

import importlib
import io
import pkgutil
import warnings
import zipfile
from contextlib import suppress
from functools import cache, partial

from game_facts import check_any_input

import subgame
import subgame.formats
from subgame.base.expressions import Expression, formula_text, parse_formula
from subgame.formats.choices.exports import Named, with_known_headings
from subgame.formats.choices.naming import Naming
from subgame.formats.choices.reader import records_of_sheet
from subgame.formats.choices.tally import tally
from subgame.formats.decoding import decode
from subgame.formats.json_text import decode_json
from subgame.formats.profiles import entries, profile_from_labels
from subgame.formats.sheets.opening import sheets_of
from subgame.formats.sheets.workbook import workbook_bytes

# Readers load on first use, which would be too late for the fuzzer to instrument them.
for module in pkgutil.walk_packages(subgame.formats.__path__, "subgame.formats."):
    if not module.name.endswith("openspiel"):
        importlib.import_module(module.name)

load = cache(subgame.load)


def formula(data):
    try:
        parsed = parse_formula(data.decode(errors="replace"))
    except subgame.GameError:
        return
    assert parse_formula(formula_text(parsed)) == parsed
    if isinstance(parsed, Expression):
        with suppress(subgame.GameError, ZeroDivisionError):
            parsed.evaluate(dict.fromkeys(parsed.names, parse_formula("3/2")))


def profile(data):
    for game in load("entry"), load("stag-hunt"):
        with suppress(subgame.GameError):
            for entry in entries(game, decode_json(decode(data))):
                profile_from_labels(game, entry["strategy"])


def export(data):
    game = subgame.table_from_arrays([[1, 0], [0, 1]], [[0, 1], [1, 0]], players=["Buyer", "Seller"])
    with suppress(subgame.GameError), warnings.catch_warnings(action="ignore"):
        sheet = with_known_headings(sheets_of(data, "csv")[0], game, Named())
        tally(game, records_of_sheet(Naming(game), sheet, subgame.ReadAs(), None))


def worksheet(data):
    """The input is a sheet's XML, since a mutated archive would only ever fail its checksum."""
    with (
        zipfile.ZipFile(io.BytesIO(_workbook())) as old,
        zipfile.ZipFile(content := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, data if name.endswith("sheet1.xml") else old.read(name))
    check_any_input(content.getvalue(), "xlsx", subgame.ReadAs(zero_sum=True))


@cache
def _workbook():
    return workbook_bytes([], [["a"]], 1)


TARGETS = {
    **{end: partial(check_any_input, ending=end) for end in ("game", "efg", "nfg", "json", "csv", "md")},
    "csv-zero-sum": partial(
        check_any_input, ending="csv", how=subgame.ReadAs(zero_sum=True, dates="day/month")
    ),
    "csv-symmetric": partial(
        check_any_input, ending="csv", how=subgame.ReadAs(symmetric=True, decimal="comma")
    ),
    "csv-pasted": partial(check_any_input, ending="unknown"),
    **{end: partial(check_any_input, ending=end) for end in ("gam", "agg", "bagg", "gbt", "gte", "tex")},
    **dict.fromkeys(("lrs", "txt", "numpy"), partial(check_any_input, ending="unknown")),
    "csv-named": partial(check_any_input, ending="csv", how=subgame.ReadAs(payoff_columns="u1,u2")),
    "export": export,
    "xml": worksheet,
    "formula": formula,
    "profile": profile,
}
