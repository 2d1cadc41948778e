"""Input past a limit is refused before it costs anything, and docs/limits.md states every limit."""

import io
import zipfile
from pathlib import Path

import pytest

import subgame
from subgame.base import limits
from subgame.formats.files import read_stream

MOVE = "players: A\nA:\n  L: "
EFG = 'EFG 2 R "" { "A" }\n'
DOUBLING = "".join(f"part {k}:\n A:\n  l: then {k + 1}\n  r: then {k + 1}\n" for k in range(60))
SQUARING = "let a0 = 10^900\n" + "".join(f"let a{k + 1} = a{k} * a{k}\n" for k in range(60))


def workbook(sheet):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", sheet)
    return content.getvalue()


TOO_MUCH = {
    "digits.game": (lambda: MOVE + "9" * 4001, "more than 4,000 digits"),
    "exponent.game": (lambda: MOVE + "1e999999999", "beyond ±1,000"),
    "tower.game": (lambda: MOVE + "9^9^9^9", "exponent must be"),
    "squaring.game": (lambda: f"{SQUARING}{MOVE}a60", "value of a6: .*too many digits"),
    "powers.game": (lambda: MOVE + "+".join(["0*(2^99/3^60)^1000"] * 17_000), "too many digits"),
    "brackets.game": (lambda: MOVE + "(" * 60 + "1" + ")" * 60, "nests over 50"),
    "signs.game": (lambda: MOVE + "-" * 5000 + "1", "nests over 50"),
    "formula.game": (lambda: MOVE + "1+" * 500_001, "over 1,000,000 characters"),
    "line.game": (lambda: "|" * 10_000_001, "over 10,000,000 characters"),
    "lines.game": (lambda: "a\n" * 3_000_001, "over 3,000,000 lines"),
    "parts.game": (lambda: f"{MOVE}then 0\n{DOUBLING}part 60:\n A:\n  l: 1", "over 5,000,000 nodes"),
    "cycle.game": (lambda: f"{MOVE}then 0\n{DOUBLING}part 60:\n A:\n  l: then 60", "back to itself"),
    "cells.nfg": (lambda: 'NFG 1 R "" { "A" "B" } { 2237 2237 }', "limit is 5,000,000"),
    "players.nfg": (lambda: 'NFG 1 R "" {' + ' ""' * 33 + " }", "over 32 players"),
    "players.efg": (lambda: 'EFG 2 R "" {' + ' ""' * 1001 + " }", "over 1,000 players"),
    "nodes.efg": (lambda: EFG + 't "" 0\n' * 5_000_001, "over 5,000,000 nodes"),
    "actions.efg": (lambda: EFG + 'p "" 1 1 {' + ' ""' * 1_000_001 + " } 0", "over 1,000,000 actions"),
    "actions.json": (
        lambda: (
            '{"players": ["A"], "nodes": [], "infosets": [{"player": "A", "actions": [1'
            + ",1" * 1_000_000
            + "]}]}"
        ),
        "over 1,000,000 actions",
    ),
    "odds.efg": (
        lambda: EFG + 'c "" 1 {' + "".join(f' "" 1/{10**40 + k}' for k in range(10_000)) + " } 0",
        "too many different denominators",
    ),
    "nesting.json": (lambda: '{"nodes": ' + "[" * 200_000, "nest too deeply"),
    "values.json": (lambda: '{"nodes": [' + "," * 20_000_000, "over 20,000,000 values"),
    "cells.csv": (lambda: "a" + "," * 12_000_001, "12,000,000 cells"),
    "cell.csv": (lambda: ',L\nU,"' + "1" * 200_000, "far too long"),
    "unpacked.xlsx": (lambda: workbook(" " * 50_000_001), "unpacks to over 50 MB"),
    "row.xlsx": (lambda: workbook("<sheetData><row>" + "<c/>" * 40_000 + "</row>"), "over 16,384 cells"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused(name):
    make, message = TOO_MUCH[name]
    with pytest.raises(subgame.GameError, match=message):
        subgame.parse(make(), name).values  # noqa: B018


def test_numbers_at_the_limits_are_read():
    assert subgame.parse(MOVE + "9" * 4000).values == (10**4000 - 1,)
    assert subgame.parse(MOVE + "(" * 50 + "1e1000" + ")" * 50).values == (10**1000,)


def test_a_stream_that_never_ends_is_cut_off():
    class Endless:
        piece = bytes(1 << 24)

        def read(self, size):
            return self.piece

    with pytest.raises(subgame.GameError, match="over 200 MB"):
        read_stream(Endless())


def test_the_manual_states_every_limit_on_input():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8").replace("±", "")
    stated = {name: value for name, value in vars(limits).items() if name.startswith("MAX_")}
    assert [name for name, value in stated.items() if f"| {value:,} " not in page] == []
