"""Continua of equilibria in words and formulas."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.answers.families import Family, Hull, Line, Parameter, Play, Varied, family
from subgame.answers.presenters.algebra import free_letters
from subgame.base.numbers import as_integers
from subgame.base.voice import option
from subgame.games.finite import FiniteGame
from subgame.games.forms import ANY_ACTION
from subgame.games.tree import Tree
from subgame.render.document import Block, Bullets, Grid, Paragraph
from subgame.render.words import (
    SETS_IN_A_ROW,
    SHOWN_SETS,
    abridged,
    linear_text,
    listing,
    mix_text,
    short_number,
)

if TYPE_CHECKING:
    from subgame.answers.finite import FiniteAnswer


_DESCRIBED = 12
_MAX_CORNERS = 256
_SHOWN_GROUPS = 100
_SHOWN_ENDS = 20


def families_of(answer: FiniteAnswer) -> list[Family]:
    """Those that are few and small enough to describe."""
    if len(answer.continua) > _DESCRIBED or answer.game.infoset_count > SHOWN_SETS:
        return []
    found = (family(answer, span) for span in answer.continua if len(span) <= _MAX_CORNERS)
    return [one for one in found if one and any(one.plays)]


def continua_blocks(answer: FiniteAnswer, families: Sequence[Family]) -> list[Block]:
    blocks = [block for one in families for block in _Writer(answer, one).blocks()]
    if rest := [span for span in answer.continua if span not in {one.span for one in families}]:
        blocks.append(Paragraph("Every mixture within one of these groups is an equilibrium too:"))
        blocks.append(Bullets([_numbers(span) for span in rest[:_SHOWN_GROUPS]]))
        if len(rest) > _SHOWN_GROUPS:
            blocks.append(Paragraph(f"There are {len(rest):,} groups; {option('json')} lists them all."))
    return blocks


def _numbers(span: Sequence[int], joint: str = "and") -> str:
    names = [str(k + 1) for k in span]
    return listing(names, joint) if len(names) <= _SHOWN_ENDS else abridged(names, _SHOWN_ENDS)


class _Writer:
    def __init__(self, answer: FiniteAnswer, found: Family) -> None:
        self.game: FiniteGame = answer.game
        self.family, self.is_all = found, len(found.span) == len(answer.equilibria) and answer.complete
        players = range(len(self.game.players))
        self.in_rows = all(len(self.game.infosets_of(k)) <= SETS_IN_A_ROW for k in players)
        letters = free_letters(self.game, ("pqrstuvw" if self.in_rows else "abcdfghk") + "xyz")
        self.letters = dict(zip(found.parameters, letters, strict=False))

    def blocks(self) -> list[Block]:
        game, found = self.game, self.family
        if len(found.span) == 2:
            ends = (
                "They are the ends of one family"
                if self.is_all
                else f"A continuum runs from {_numbers(found.span, 'to')}"
            )
        else:
            ends = (
                "They are the corners of one family"
                if self.is_all
                else f"A continuum has the corners {_numbers(found.span)}"
            )
        clauses = [self.in_words(parameter) for parameter in found.parameters]
        if clauses and self.in_rows and len(self.varying()) > len(clauses):
            clauses.append("other moves vary as below")
        blocks: list[Block] = [Paragraph(f"{ends}{': ' if clauses else ''}{'; '.join(clauses)}.")]
        payoffs = ", ".join(self.payoff(k) for k in range(len(game.players)))
        bounds = [
            f"{short_number(x.low)} ≤ {name} ≤ {short_number(x.high)}" for x, name in self.letters.items()
        ]
        if self.in_rows:
            strategies = [self.strategy(k) for k in range(len(game.players))]
            header = [*game.players, "Payoffs", *["For"] * bool(bounds)]
            return [*blocks, Grid(header, [[*strategies, payoffs, *[", ".join(bounds)] * bool(bounds)]])]
        if not self.is_all and self.words_say_all():
            return [Paragraph(f"{ends}: {'; '.join(clauses)}. Payoffs: {payoffs}.")]
        rows = []
        for player, plays in enumerate(found.plays):
            if plays is None:
                rows.append([game.players[player], "everywhere", self.strategy(player)])
                continue
            for infoset, play in zip(game.infosets_of(player), plays, strict=True):
                if self.is_all or isinstance(play, Varied | Hull):
                    rows.append(
                        [game.players[player], game.infoset_label(infoset), self.sentence(infoset, play)]
                    )
        closing = f"Here {listing(bounds)}. " * bool(bounds) + f"Payoffs: {payoffs}."
        if not self.is_all:
            closing = f"All else is as in the table. {closing}"
        return [*blocks, Grid(["Player", "At", "Plays"], rows), Paragraph(closing)]

    def varying(self) -> list[Varied | Hull]:
        return [
            play for plays in self.family.plays for play in plays or () if isinstance(play, Varied | Hull)
        ]

    def words_say_all(self) -> bool:
        """Whether all that varies is, for each parameter, one choice between two actions."""
        varying = self.varying()
        binary = all(isinstance(play, Varied) and sum(map(any, play.weights)) == 2 for play in varying)
        return binary and None not in self.family.plays and len(varying) == len(self.letters)

    def in_words(self, parameter: Parameter) -> str:
        player, infoset, action, low, high = parameter
        game, letter = self.game, self.letters[parameter]
        place = (
            f" {game.where(infoset)}" if isinstance(game, Tree) and len(game.infosets_of(player)) > 1 else ""
        )
        if high - low == 1:
            odds = f"any probability {letter}"
        elif low == 0 or high == 1:
            odds = f"a probability {letter} of at " + (
                f"least {short_number(low)}" if low else f"most {short_number(high)}"
            )
        else:
            odds = f"a probability {letter} from {short_number(low)} to {short_number(high)}"
        return f"{game.players[player]} plays {game.actions(infoset)[action]}{place} with {odds}"

    def strategy(self, player: int) -> str:
        plays = self.family.plays[player]
        if plays is None:
            return f"any mixture of the strategies in {_numbers(self.family.corners[player])}"
        pairs = zip(self.game.infosets_of(player), plays, strict=True)
        return ", ".join(self.formula(infoset, play) for infoset, play in pairs) or "(no move)"

    def formula(self, infoset: int, play: Play) -> str:
        """'p Tough + (1 - p) Accommodate'."""
        actions = self.game.actions(infoset)
        if play is None:
            return ANY_ACTION
        if isinstance(play, Hull):
            mixes = (mix_text(actions, mix) for mix in play.mixes)
            return f"any mixture of {listing(f'({text})' if ' + ' in text else text for text in mixes)}"
        if not isinstance(play, Varied):
            return mix_text(actions, play)
        terms = (
            (self.probability(play, k), action) for k, action in enumerate(actions) if any(play.weights[k])
        )
        return " + ".join(
            f"{f'({p})' if ' ' in p else p} {f'[{a}]' if a[:1].isdigit() else a}" for p, a in terms
        )

    def sentence(self, infoset: int, play: Play) -> str:
        """'call with probability a + 1/3, otherwise fold'."""
        actions = self.game.actions(infoset)
        if play is None:
            return "anything: an earlier move rules this out"
        if isinstance(play, Hull):
            return self.formula(infoset, play)
        if isinstance(play, Varied):
            odds = {k: self.probability(play, k) for k, line in enumerate(play.weights) if any(line)}
            rest = min(odds, key=lambda k: (play.weights[k].slope, k))
        else:
            odds = {k: short_number(p) for k, p in enumerate(play) if p}
            rest = min(odds)
        parts = [f"{actions[k]} with probability {p}, " for k, p in odds.items() if k != rest]
        return f"{''.join(parts)}{'otherwise ' * bool(parts)}{actions[rest]}"

    def probability(self, play: Varied, action: int) -> str:
        if not play.total.slope:
            return self.line(play.parameter, play.weights[action])
        a, b, c, d = map(Fraction, as_integers([*play.weights[action], *play.total]))
        parts = (self.line(play.parameter, line) for line in (Line(a, b), Line(c, d)))
        return "/".join(text if text.isdigit() or text.isalpha() else f"({text})" for text in parts)

    def line(self, parameter: Parameter, line: Line) -> str:
        return linear_text([(line.slope, self.letters[parameter]), (line.constant, "")])

    def payoff(self, player: int) -> str:
        match self.family.payoffs[player]:
            case Parameter() as parameter, Line() as line:
                return self.line(parameter, line)
            case Fraction() as low, Fraction() as high:
                return short_number(low) + f" to {short_number(high)}" * (low != high)
        raise AssertionError
