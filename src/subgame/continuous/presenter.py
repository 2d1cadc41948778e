"""The answer for a game with continuous choices, as a document."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.continuous.notation import cases_math, math, point_math, sentence, when_math
from subgame.exact.symbolic.cases import Cases, symbols_of
from subgame.exact.symbolic.conditions import Condition, Expr
from subgame.games.continuous_model import Model
from subgame.render.document import Block, Bullets, Grid, Math, Paragraph, Text
from subgame.render.words import listing, none_listed

if TYPE_CHECKING:
    from subgame.continuous.result import ContinuousAnswer, ContinuousEquilibrium

_MOST_COLUMNS = 4  # of choices; more are listed in one
_MOST_OPTIMA = 6


def answer_blocks(answer: ContinuousAnswer) -> list[Block]:
    game = answer.game
    blocks: list[Block] = [game.heading(), Paragraph(summary(answer))]
    if game.pool.unset and (
        assumed := [x for x in game.pool.assumptions if set(x.names) & set(game.pool.unset)]
    ):
        blocks.append(Paragraph(("Assuming ", *sentence(map(Math, assumed), " and "), ".")))
    if answer.equilibria:
        blocks.append(_table(answer))
    for number, found in enumerate(answer.equilibria, 1):
        if details := list(_details(found)):
            lead = [Paragraph(f"In equilibrium {number}:")] * (len(answer.equilibria) > 1)
            blocks += [*lead, Bullets(details)]
    return blocks + _optimum(answer) + answer.closing_blocks()


def summary(answer: ContinuousAnswer) -> str:
    listed, kind = answer.equilibria, answer.noun.removesuffix(" equilibrium")
    if answer.game.types and answer.concept == "nash":
        kind = "pure Bayes-Nash"
    if not listed:
        return none_listed(f"{kind} equilibrium", answer.stopped)
    regret = max(found.regret for found in listed)
    precision = "exact" if answer.exact else f"approximate, regret {float(regret):.3g}"
    by_cases = answer.game.pool.unset and any(x.condition is not True and not x.free for x in listed)
    single = len(listed) == 1 and not listed[0].free and not by_cases
    if by_cases:
        found = f"{kind[0].upper()}{kind[1:]} equilibria in {counted(len(listed), 'case')}"
    elif any(x.free for x in listed):
        found = f"A continuum of {kind} equilibria" + f", in {len(listed)} parts" * (len(listed) > 1)
    else:
        found = counted(len(listed), f"{kind} equilibrium", f"{kind} equilibria")
    if not answer.complete:
        return f"{found} ({precision}). Not complete: {answer.stopped}."
    outcome = "the only outcome" if len(answer.game.stages) > 1 else "the only one"
    return f"{found} ({outcome if single else 'all of them'}; {precision})"


def _shown(model: Model, cases: Cases, name: str = "") -> Text:
    """With a decimal beside a surd or a logarithm."""
    value = cases[0].value
    near = len(cases) == 1 and value.is_number and not (value.is_Rational or value.is_Float)
    return (*cases_math(model, cases, name), f" ≈ {float(value):.4g}" if near else "")


def _table(answer: ContinuousAnswer) -> Grid:
    model, listed = answer.game.model, answer.equilibria
    names = [move.name for move in answer.game.moves]
    wide, conditional = len(names) > _MOST_COLUMNS, any(x.condition is not True for x in listed)
    rows = []
    for number, found in enumerate(listed, 1):
        play = [_shown(model, found.path[name], name) for name in names]
        if wide:
            play = [
                sentence(((f"{name} = ", *sentence([x])) for name, x in zip(names, play, strict=True)), "; ")
            ]
        paid = sentence((_shown(model, cases) for cases in found.paid), ", ")
        rows.append([str(number), *play, paid, *[_when(model, found.condition, found.free)] * conditional])
    return Grid(["#", *(["Choices"] if wide else names), "Payoffs", *["When"] * conditional], rows)


def _when(model: Model, when: Condition, free: tuple[Expr, ...]) -> Text:
    if when is not True:
        return when_math(model, when, free)
    return f"any {listing(x.name for x in free)}" if free else ""


def _details(found: ContinuousEquilibrium) -> Iterator[Text]:
    model, game = found.model, found.model.game
    for move in game.moves:
        rule = found.rules[move.name]
        if {x.name for x in symbols_of(rule)} & {x.name for x in game.moves}:
            who = game.players[move.player or 0]
            yield (f"{who}'s strategy: {move.name} = ", *cases_math(model, rule, move.name), ".")
    if found.revenue is not None:
        yield ("The seller's expected revenue is ", math(found.revenue), ".")
    yield from trend_lines(found.trends)


def trend_lines(trends: Mapping[str, Mapping[str, str]]) -> Iterator[str]:
    for name, signs in trends.items():
        words = dict.fromkeys(word for word in signs.values() if word != "constant")
        parts = [f"{word} with {listing(x for x in signs if signs[x] == word)}" for word in words]
        if parts:
            yield f"{name} {', and '.join(parts)}."


def _optimum(answer: ContinuousAnswer) -> list[Block]:
    if not answer.optima:
        return []
    model, lines = answer.game.model, list[Text]()
    for one, total in answer.optima[:_MOST_OPTIMA]:
        lines.append(
            sentence([point_math(model, one.point, one.when), ", for a total of ", _shown(model, total)])
        )
    if len(answer.optima) > _MOST_OPTIMA:
        lines.append(f"and {len(answer.optima) - _MOST_OPTIMA} more")
    first, *others = answer.equilibria or [None]
    against: Text = ""
    if first and not others and all(len(cases) == 1 for cases in first.paid):
        total = (first.paid[0][0]._replace(value=sum(cases[0].value for cases in first.paid)),)
        against = sentence([" The total in equilibrium is ", _shown(model, total), "."])
    if len(lines) == 1:
        return [Paragraph(sentence(["Joint optimum: ", lines[0], ".", against]))]
    return [Paragraph(sentence(["The joint optimum has several cases.", against])), Bullets(lines)]
