"""The working, as a lecturer writes it. Whatever a line claims was proved for that line."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from subgame.base.expressions import NAME
from subgame.continuous.agents import values_text
from subgame.continuous.commentary import approach_text, if_possible
from subgame.continuous.deviations import Agent
from subgame.continuous.finding import Finder
from subgame.continuous.induction import Worked
from subgame.continuous.notation import cases_math, equation, math, point_math, sentence, when_math
from subgame.continuous.reactions import best_replies
from subgame.continuous.replies import supremum
from subgame.continuous.result import ContinuousAnswer
from subgame.continuous.search import Solution
from subgame.exact.symbolic.algebra import reduced, roots, slope
from subgame.exact.symbolic.cases import Case, at, possible
from subgame.exact.symbolic.conditions import Condition, Expr, both, compare, filled
from subgame.exact.symbolic.numeric import Spot
from subgame.exact.symbolic.printing import text_of, tidy
from subgame.exact.symbolic.prover import Prover
from subgame.exact.symbolic.regions import simplified
from subgame.exact.symbolic.terms import symbol
from subgame.games.continuous_auction import RIVAL_BID, RIVAL_VALUE, Auction
from subgame.games.continuous_model import Model
from subgame.judge.continuous_auctions import interim_payoff
from subgame.render.display import Step
from subgame.render.document import Block, Bullets, Heading, Paragraph, Text
from subgame.render.words import listing

_MOST_AGENTS = 6


@dataclass(frozen=True)
class Passage(Step):
    title: str
    body: Sequence[Block]

    def blocks(self) -> list[Block]:
        return [Heading(self.title), *self.body]


def steps(answer: ContinuousAnswer, finder: Finder) -> Iterator[Step]:
    model = finder.model
    if finder.auction and answer.equilibria:
        yield _bidding(finder.auction, answer.equilibria[0].rules[finder.auction.bid.symbol.name][0].value)
    elif model.uniform and answer.equilibria and not finder.work:
        yield _guessing(answer)
    for worked in finder.work:
        yield from _Stage(model, worked).steps()
    if len(answer.game.stages) > 1 and answer.equilibria:
        found = answer.equilibria[0]
        lines = [(f"{name} = ", *cases_math(model, cases, name)) for name, cases in found.path.items()]
        which = "The path" if len(answer.equilibria) == 1 else "The path of equilibrium 1"
        yield Passage(which, [Paragraph("Put each choice into the replies that follow it."), Bullets(lines)])


class _Stage:
    def __init__(self, model: Model, worked: Worked) -> None:
        self.model, self.worked, self.search, self.agents = model, worked, worked.search, worked.form.agents
        self.replies: dict[str, list[Solution] | None] = {}

    def steps(self) -> Iterator[Step]:
        history = f", after {values_text(self.model, self.worked.fixed)}" * bool(self.worked.fixed)
        prefix = f"Stage {self.worked.stage + 1}{history}: " * (len(self.model.game.stages) > 1)
        for agent in self.agents[:_MOST_AGENTS]:
            body: list[Block] = []
            with if_possible():
                body += self._problem(agent)
            yield Passage(f"{prefix}{agent.name} chooses {listing(x.name for x in agent.symbols)}", body)
        if len(self.agents) > 1:
            body = []
            with if_possible():
                body += self._meeting()
            yield Passage(f"{prefix}{'where' if prefix else 'Where'} the best replies meet", body)

    def _if(self, when: Condition, word: str = " if ", subjects: Sequence[Expr] = ()) -> Text:
        return () if when is True else (word, when_math(self.model, when, subjects))

    def _problem(self, agent: Agent) -> Iterator[Block]:
        given = self.search.prover.given(*(other.allowed for other in self.agents if other is not agent))
        prover = given.given(agent.allowed)
        cases = [Case(simplified(when, prover, agent.symbols), value) for when, value in agent.payoff]
        cases.sort(key=lambda case: Spot(prover.witness(case.when) or {}).value(agent.symbols[0]))
        later = self.worked.stage + 1 < len(self.model.game.stages)
        lead = f"With the later replies put in, {agent.name}" if later else agent.name
        lead += " expects" if self.model.game.types else " gets"
        lines = [sentence([math(value), self._if(when, subjects=agent.symbols)]) for when, value in cases]
        yield Paragraph(sentence([f"{lead} ", lines[0], "."]) if len(lines) == 1 else f"{lead}:")
        yield from [Bullets(lines)] * (len(lines) > 1)
        for domain in (domain for domain in agent.domains if not domain.values):
            for case in (case for case in cases if case.value.has(domain.symbol)):
                if not prover.given(case.when).refutes(both(*self._room(case, domain.symbol))):
                    yield Paragraph(self._calculus(case, domain.symbol, prover))
        self.replies[agent.name] = replies = (
            self.search.solutions
            if len(self.agents) == 1
            else best_replies(agent, self.agents, self.search.prover)
        )
        if replies:
            noun = "choice" if len(self.agents) == 1 and not self.worked.stage else "reply"
            borders = " and the borders of the cases" * (len(cases) > 1)
            yield Paragraph(f"Set beside the ends of the range{borders}, the best {noun} is:")
            yield Bullets([self._solution(one) for one in replies])
        if len(agent.domains) == 1:
            yield from self._undercutting(agent, given)

    def _room(self, case: Case, x: Expr) -> tuple[Condition, Condition]:
        """That the case holds at two values of x, so that a slope means something."""
        other = symbol("'")
        return compare(x, "<", other), filled(case.when, {x: other})

    def _calculus(self, case: Case, x: Expr, prover: Prover) -> Text:
        here, rise = prover.given(case.when), reduced(slope(case.value, x))
        start = "The" if case.when is True else sentence([self._if(case.when, "Where ", [x]), ", the"])
        for relation, verb in ((">", "rises"), ("<", "falls")):
            if here.proves(compare(rise, relation)):
                return sentence(
                    [start, f" slope in {x} is ", math(rise), f", so the payoff {verb} with {x}."]
                )
        if not rise.has(x):
            return sentence(
                [start, f" slope in {x} is ", math(rise), f", whose sign decides which way {x} goes."]
            )
        found = [r.value for r in roots(rise, x) if not here.refutes(both(r.when, compare(x, "==", r.value)))]
        solved = sentence((equation(x.name, text_of(tidy(value))) for value in found), " or ")
        parts = [start, f" first-order condition in {x} is ", equation(text_of(tidy(rise)), "0")]
        parts += [", which gives ", solved] * bool(found)
        bend = reduced(slope(rise, x))
        for relation, where, verdict in (
            ("<", here, "which is negative, so this is a maximum"),
            ("<=", here, "which is never positive, so this is a maximum"),
            (">=", here, "which is never negative, so the payoff is largest at an end instead"),
            ("<", here.given(compare(rise, "==")), "which is negative there, so this is a local maximum"),
        ):
            if found and where.proves(compare(bend, relation)):
                return sentence([*parts, ". The second derivative is ", math(bend), f", {verdict}."])
        return sentence([*parts, "."])

    def _undercutting(self, agent: Agent, prover: Prover) -> Iterator[Block]:
        x = agent.symbols[0]
        rivals = {y: other.name for other in self.agents if other is not agent for y in other.symbols}
        for best in (best for best in supremum(agent.payoff, agent.domains[0], prover) if best.side):
            start = "Here" if best.when is True else sentence([self._if(best.when, "If ", list(rivals)), ","])
            text = f" {agent.name} has no best reply: {approach_text(best, x.name)}."
            if best.choice in rivals:
                tie = possible(at(agent.payoff, {x: best.choice}), prover.given(best.when))
                verb = "undercutting" if best.side < 0 else "going just above"
                more = (
                    " Matching pays only ",
                    *cases_math(self.model, tie),
                    f", so {agent.name} gains by {verb} {rivals[best.choice]}",
                    ", and a smaller step is always better.",
                )
                yield Paragraph(sentence([start, text, more]))
            else:
                yield Paragraph(sentence([start, text]))

    def _solution(self, one: Solution) -> Text:
        return point_math(self.model, one.point, one.when)

    def _meeting(self) -> Iterator[Block]:
        if len(self.agents) > _MOST_AGENTS:
            yield Paragraph(
                f"The other {len(self.agents) - _MOST_AGENTS} choices are worked in the same way."
            )
        for one in self.search.solutions:
            yield from self._substitution(one)
        if self.search.solutions:
            yield Paragraph("Each choice is then a best reply to the others at:")
            yield Bullets([self._solution(one) for one in self.search.solutions])
        if not self.search.gap:
            other = "other " * bool(self.search.solutions)
            yield Paragraph(
                f"At every {other}profile someone gains by a change, so there is no {other}pure equilibrium."
            )

    def _substitution(self, one: Solution) -> Iterator[Block]:
        prover, used = self.search.prover.given(one.when), dict[Expr, Expr]()
        for agent in self.agents if not one.free else ():
            for reply in self.replies.get(agent.name) or ():
                if not reply.free and prover.proves(filled(reply.members, one.point)):
                    used |= reply.point
                    break
        if len(used) < len(one.point) or not any(value.has(*used) for value in used.values()):
            return
        (x, first), (y, second), *rest = used.items()
        text = sentence(
            [
                self._if(one.when, "If "),
                ", solve " if one.when is not True else "Solve ",
                point_math(self.model, used),
                " together.",
            ]
        )
        if not rest and first.has(y) and second.has(x):
            put = {y.name: f"({text_of(tidy(second))})", f"({y.name})": f"({text_of(tidy(second))})"}
            both_in = re.sub(rf"\({NAME}\)|{NAME}", lambda m: put.get(m[0], m[0]), text_of(tidy(first)))
            text = sentence(
                [
                    text,
                    " Putting the second into the first gives ",
                    equation(x.name, both_in),
                    ", so ",
                    point_math(self.model, one.point),
                    ".",
                ]
            )
        yield Paragraph(text)


def _bidding(auction: Auction, rule: Expr) -> Step:
    v, x, (low, _) = auction.value.symbol, auction.bid.symbol, auction.value.ends
    taken = {one.name for formula in (rule, auction.win, auction.lose) for one in formula.free_symbols}
    z, m, w = (symbol(name + "_" * (name in taken)) for name in "zmw")
    named = {RIVAL_BID: m, RIVAL_VALUE: w}
    posing = interim_payoff(auction, rule, rule.xreplace({v: z}), z)
    rival = f", where {m} is the highest rival bid" * (auction.win + auction.lose).has(RIVAL_BID)
    rival += f", and {w} is the rival's value" * (auction.win + auction.lose).has(RIVAL_VALUE)
    paragraphs: list[Text] = [
        (
            f"A bidder with the value {v} who bids {x} gets ",
            math(auction.win.xreplace(named)),
            " on winning and ",
            math(auction.lose.xreplace(named)),
            f" on losing{rival}.",
        ),
        (
            "Let the others bid by one rising function. ",
            f"To bid as if the value were {z} is then to win with the chance ",
            math(auction.highest_below(z)),
            ".",
        ),
        (
            f"In equilibrium the best {z} is {v} itself. That first-order condition, for every {v} from ",
            math(low),
            " up, is met by ",
            equation(x.name, text_of(rule)),
            ".",
        ),
        (
            f"To see this: against that function, posing as {z} pays ",
            math(posing),
            f", whose slope in {z} is ",
            math(slope(posing, z)),
            ".",
        ),
        f"This payoff is largest at {z} = {v}, and no bid outside the others' range does better.",
    ]
    return Passage("The bid function", list(map(Paragraph, paragraphs)))


def _guessing(answer: ContinuousAnswer) -> Step:
    found = answer.equilibria[0]
    lines = [(f"{name} = ", *cases_math(found.model, rule)) for name, rule in found.rules.items()]
    guess = (
        "Guess that each choice is linear in its mover's type. "
        "Average each first-order condition over the others' types, and match coefficients:"
    )
    return Passage(
        "Linear strategies",
        [Paragraph(guess), Bullets(lines), Paragraph("Against these, no type gains by any other choice.")],
    )
