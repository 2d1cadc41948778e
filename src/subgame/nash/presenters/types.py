"""A Bayesian game, type by type: payoffs in letters, best replies, and the equations of indifference."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.answers.presenters.algebra import Algebra, Form, combined, free_letters, mix_forms
from subgame.base.numbers import ZERO
from subgame.exact.linear_algebra import solutions
from subgame.nash.presenters.mixing import aligned
from subgame.render.document import Block, Bullets, Equations, Heading, Paragraph
from subgame.render.words import listing, short_number

if TYPE_CHECKING:
    from subgame.nash.type_working import Interim, TypeEquations

_ALGEBRA = Algebra()


def _name(step: Interim, kind: int) -> str:
    """'Firm (high)', or just the name of a player who has one type."""
    tree, player = step.tree, int(step.tree.owner[kind])
    label = tree.infoset_label(kind).removeprefix("after ")
    return tree.players[player] + f" ({label})" * (len(tree.infosets_of(player)) > 1)


def _chances(step: Interim) -> dict[int, Form]:
    """Each slot's probability, in letters."""
    tree, letters = step.tree, free_letters(step.tree, "pqrsuvwxyz")
    forms = (form for k in range(tree.infoset_count) for form in mix_forms(len(tree.slots(k)), letters))
    return dict(enumerate(forms))


def _against(step: Interim, slot: int, other: int, chances: Mapping[int, Form]) -> Form:
    return combined((step.payoffs[slot][theirs], chances[theirs]) for theirs in step.tree.slots(other))


def _worth(step: Interim, slot: int, chances: Mapping[int, Form]) -> Form:
    belief = step.beliefs[int(step.tree.slot_infoset[slot])]
    return combined((p, _against(step, slot, other, chances)) for other, p in belief.items())


def interim_blocks(step: Interim) -> list[Block]:
    tree, chances, kinds = step.tree, _chances(step), range(step.tree.infoset_count)
    mixes = [
        f"{_name(step, k)} plays "
        + listing(f"{tree.slot_label(s)} with probability {_ALGEBRA.form(chances[s])}" for s in tree.slots(k))
        + "."
        for k in kinds
    ]
    blocks: list[Block] = [Heading("What each type expects"), Paragraph("Say that:"), Bullets(mixes)]
    for kind in kinds:
        belief, slots = step.beliefs[kind], tree.slots(kind)
        met = listing(
            f"{_name(step, other)} with probability {short_number(p)}" for other, p in belief.items()
        )
        opening = f"{_name(step, kind)} {f'faces {met}, and ' * (len(belief) > 1)}expects:"
        sums = [(tree.slot_label(slot), _sum_text(step, slot, chances)) for slot in slots]
        blocks += [Paragraph(opening), Equations(aligned(sums))]
        if len(slots) == 2:
            first, second = (_worth(step, slot, chances) for slot in slots)
            test = _ALGEBRA.solved(first, "≥", second)
            blocks += [Paragraph(f"For {tree.slot_label(slots[0])} to be best:"), Equations([test])]
    return blocks


def _sum_text(step: Interim, slot: int, chances: Mapping[int, Form]) -> str:
    belief = step.beliefs[int(step.tree.slot_infoset[slot])]
    if len(belief) == 1:
        theirs = step.tree.slots(next(iter(belief)))
        return _ALGEBRA.expectation([chances[s] for s in theirs], [step.payoffs[slot][s] for s in theirs])
    parts = ((p, _ALGEBRA.form(_against(step, slot, other, chances))) for other, p in belief.items())
    terms = " + ".join(f"{short_number(p)}·{x if x.isalnum() else f'({x})'}" for p, x in parts)
    return f"{terms} = {_ALGEBRA.form(_worth(step, slot, chances))}"


def equation_blocks(step: TypeEquations) -> list[Block]:
    interim, tree, played = step.interim, step.interim.tree, step.profile.listed
    chances, kinds = _chances(interim), range(tree.infoset_count)
    used = {k: [slot for slot in tree.slots(k) if played[slot]] for k in kinds}
    values = {next(iter(chances[s])): played[s] for k in kinds for s in tree.slots(k)[:-1]}
    guess = _guess(chances, {k: list(tree.slots(k)) for k in kinds}, used)
    plans = (
        f"{_name(interim, k)} {'mixes' if own[1:] else 'plays'} {listing(map(tree.slot_label, own))}"
        for k, own in used.items()
    )
    blocks: list[Block] = [Heading(step.heading), Paragraph(f"Suppose that {listing(plans)}.")]
    exact = {slot: {"": p} for slot, p in enumerate(played)}
    worth = {slot: _worth(interim, slot, exact)[""] for slot in exact}
    lines, gaps = [], []
    for kind, own in used.items():
        # A type that does not mix may be held at indifference too, at the end of a continuum.
        tied = [slot for slot in tree.slots(kind) if worth[slot] == worth[own[0]]]
        for slot in tied[1:]:
            left, right = (_worth(interim, s, guess) for s in (tied[0], slot))
            if _ALGEBRA.letters(gap := combined([(1, left), (-1, right)])) or own[1:]:
                between = f"{_name(interim, kind)}, {tree.slot_label(tied[0])} and {tree.slot_label(slot)}"
                lines.append((between, _ALGEBRA.solved(left, "=", right)))
                gaps.append(gap)
    if unknown := sorted(
        {x for form in guess.values() for x in _ALGEBRA.letters(form)}, key=list(values).index
    ):
        flat = solutions([[*(Fraction(gap.get(x, 0)) for x in unknown), -gap[""]] for gap in gaps])
        found = listing(f"{x} = {short_number(values[x])}" for x in unknown)
        link = "One solution is" if flat is None or flat.directions else "So"
        blocks += [
            Paragraph("A type that mixes must be indifferent. These payoffs are equal:"),
            Equations(aligned(lines)),
            Paragraph(f"{link} {found}."),
        ]
    checks = [
        f"{_name(interim, k)} gets "
        + listing(f"{short_number(worth[s])} from {tree.slot_label(s)}" for s in tree.slots(k))
        + "."
        for k in kinds
    ]
    return [*blocks, Paragraph("Then every type plays only what pays it most:"), Bullets(checks)]


def _guess(
    chances: Mapping[int, Form], slots: Mapping[int, list[int]], used: Mapping[int, list[int]]
) -> dict[int, Form]:
    """The probabilities in letters, once it is known which actions each type uses."""
    guess: dict[int, Form] = {}
    for kind, own in used.items():
        guess |= {slot: chances[slot] if slot in own[:-1] else {"": ZERO} for slot in slots[kind]}
        guess[own[-1]] = combined([(1, {"": 1}), *((-1, chances[slot]) for slot in own[:-1])])
    return guess
