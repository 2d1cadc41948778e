"""The lesson of stone removal and Nim: winning and losing heaps, their period, and Sprague–Grundy values."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.games.rules_heaps import heap_name, takes_from
from subgame.render.document import Block, Equations, Grid, Heading, Paragraph
from subgame.render.words import abridged, listing
from subgame.search.grundy import Grundy, GrundyValues

_SHOWN_SIZES, _SHOWN_HEAPS, _SHOWN_BITS, _NAMED = 25, 20, 64, 12


def lesson_blocks(grundy: Grundy) -> list[Block]:
    heaps, values = grundy.rules.heaps(grundy.duel.start), grundy.values
    if values.takes is None:
        return _sum_blocks(grundy, heaps, "In Nim, a heap's Sprague–Grundy value is its size.")
    blocks = [*_size_blocks(values, values.takes), *_period_blocks(values, values.takes)]
    if len(heaps) > 1:
        return [
            *blocks,
            *_sum_blocks(grundy, heaps, "Each heap plays like a heap of Nim as large as its value."),
        ]
    like = _reduced(values, heaps[0])
    start = f"A heap of {heaps[0]:,}" + f" is like one of {like:,}, and" * (like != heaps[0])
    winning = [f"{take:,}" for _, take in grundy.winning(heaps)]
    verdict = (
        f"take {listing(winning[:_NAMED], 'or')} to leave a losing heap" if winning else "the mover loses"
    )
    return [*blocks, Paragraph(f"{start} has the value {values[heaps[0]]}: {verdict}.")]


def _reduced(values: GrundyValues, stones: int) -> int:
    return (
        values.start + (stones - values.start) % values.period
        if values.period and stones > values.start
        else stones
    )


def _size_blocks(values: GrundyValues, takes: Sequence[int]) -> list[Block]:
    shown = min(_SHOWN_SIZES, values.start + 2 * values.period + 1 if values.period else _SHOWN_SIZES)
    rows = []
    for size in range(shown):
        options = takes_from(size, takes)
        winning = [str(take) for take in options if not values[size - take]]
        reached = [str(value) for value in sorted({values[size - take] for take in options})]
        result = f"wins: take {listing(winning, 'or')}" if winning else "loses"
        rows.append([str(size), result, ", ".join(reached) or "none", str(values[size])])
    return [
        Heading("Winning and losing heaps"),
        Paragraph(
            "Whoever cannot move loses. A heap is winning if some move leaves a losing one, and losing if "
            "none does. Its Sprague–Grundy value is the least of 0, 1, 2, … that no move reaches, so the "
            "losing heaps are those of value 0."
        ),
        Grid(["Stones", "The mover", "Values within reach", "Value"], rows),
    ]


def _period_blocks(values: GrundyValues, takes: Sequence[int]) -> list[Block]:
    if not (period := values.period):
        return [Paragraph(f"The values of the first {len(values.listed):,} heaps show no period yet.")]
    cycle = range(values.start, values.start + period)
    remainders = sorted(size % period for size in cycle if not values[size])
    if remainders == [0]:
        losing = f"the multiples of {period:,}"
    else:
        named = abridged([*map(str, remainders)], _NAMED)
        losing = f"those whose remainder on division by {period:,} is one of {named}"
    since = f"From {values.start:,} stones on, the" if values.start else "The"
    return [
        Heading("The period"),
        Paragraph(
            f"{since} values repeat with period {period:,}. A value depends only on the {takes[-1]:,} "
            f"before it, so once that many in a row have come round again, all do. {since} losing heaps "
            f"are {losing}."
        ),
    ]


def _sum_blocks(grundy: Grundy, heaps: Sequence[int], opening: str) -> list[Block]:
    values, total = grundy.values, grundy.values.total(heaps)
    bits = max(max(values[stones] for stones in heaps).bit_length(), 1)

    def row(name: str, stones: str, value: int) -> list[str]:
        return [name, stones, f"{value:,}", *[f"{value:0{bits}b}"] * (bits <= _SHOWN_BITS)]

    rows = [row(heap_name(k), f"{stones:,}", values[stones]) for k, stones in enumerate(heaps[:_SHOWN_HEAPS])]
    if len(heaps) > _SHOWN_HEAPS:
        rows.append(row("The rest", "", values.total(heaps[_SHOWN_HEAPS:])))
    moves = [
        f"{heap_name(k)}: {values[heaps[k]]:,} XOR {total:,} = {values[heaps[k] - take]:,}, "
        f"so take {take:,} and leave {heaps[k] - take:,}"
        for k, take in list(grundy.winning(heaps))[:_NAMED]
    ]
    verdict = "It is not 0, so the mover wins by making it 0:" if total else "It is 0, so the mover loses."
    return [
        Heading("The sum of the heaps"),
        Paragraph(
            f"{opening} Add the values in binary without carrying (XOR). From a sum of 0, every move "
            "leads to another sum. From any other, some move leads back to 0, which is the sum at the end."
        ),
        Grid(
            ["Heap", "Stones", "Value", *["Binary"] * (bits <= _SHOWN_BITS)], [*rows, row("Sum", "", total)]
        ),
        Paragraph(verdict),
        *[Equations(moves)] * bool(moves),
    ]
