"""Stationary equilibria, as a document and as pictures."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.games.pictures.state_graph import graph_picture
from subgame.games.states import SHOWN_STATES
from subgame.games.stochastic import StochasticGame
from subgame.render.document import Block, Grid, Heading, Paragraph
from subgame.render.pictures.bars import bars, bars_left_out
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.pictures.scene import MUTED, brief_number, colour_of, framed
from subgame.render.words import mix_text, none_listed, payoffs_text

if TYPE_CHECKING:
    from subgame.stochastic.answer import MarkovAnswer, StationaryEquilibrium

_LISTED, _DETAILED, _ROWS = 100, 10, 70


def answer_blocks(answer: MarkovAnswer) -> list[Block]:
    game, found = answer.game, answer.equilibria or ((answer.nearest,) if answer.nearest else ())
    blocks: list[Block] = [game.heading(), Paragraph(_summary(answer))]
    shown = game.choices()
    if len(shown) == 1 and found:
        rows = [
            [str(k), *_mixes(game, own, shown[0]), payoffs_text(own.payoffs)]
            for k, own in enumerate(found, 1)
        ]
        blocks.append(Grid(["#", *game.players, "Payoffs"], rows[:_LISTED], row_labels=True))
    elif len(found) == 1:
        blocks += [
            Paragraph(f"Payoffs at the start: {payoffs_text(found[0].payoffs)}"),
            *_states(game, found[0]),
        ]
    elif found:
        rows = [[str(k), payoffs_text(own.payoffs)] for k, own in enumerate(found[:_LISTED], 1)]
        blocks.append(Grid(["#", "Payoffs"], rows, row_labels=True))
        for k, own in enumerate(found[:_DETAILED], 1):
            blocks += [Heading(f"Equilibrium {k}"), *_states(game, own)]
    if len(found) > (_DETAILED if len(shown) > 1 else _LISTED):
        blocks.append(Paragraph("The other equilibria are in the JSON."))
    scope = "Payoffs are discounted sums. Only equilibria in which play depends on the state alone count."
    return [*blocks, Paragraph(scope), *answer.closing_blocks()]


def _summary(answer: MarkovAnswer) -> str:
    noun, found = answer.noun, answer.equilibria
    if answer.nearest:
        best = f"the best profile so far has regret {float(answer.nearest.regret):.3g}"
        return f"No equilibrium yet: {best}. Stopped: {answer.stopped}."
    if not found:
        return none_listed(noun, answer.stopped)
    regrets = [own.regret for own in found if isinstance(own.regret, float)]
    precision = f"approximate, regret {max(regrets):.3g}" if regrets else "exact"
    if 0 < len(regrets) < len(found):
        precision = f"{len(found) - len(regrets)} exact and {len(regrets)} {precision}"
    number = counted(len(found), noun, noun.removesuffix("um") + "a")
    if answer.complete:
        return f"{number} ({'the only one' if len(found) == 1 else 'all of them'}; {precision})"
    return f"{number} ({precision}). Not complete: {answer.stopped}."


def _mixes(game: StochasticGame, found: StationaryEquilibrium, state: int) -> list[str]:
    pairs = zip(game.states[state].actions, found.mixes[state], strict=True)
    return [mix_text(actions, mix) if actions else "" for actions, mix in pairs]


def _states(game: StochasticGame, found: StationaryEquilibrium) -> list[Block]:
    names = {k: game.states[k].name for k in game.choices()}
    rows = [[name, *_mixes(game, found, k), payoffs_text(found.values[name])] for k, name in names.items()]
    more = [Paragraph(f"The other {len(rows) - _ROWS:,} states are in the JSON.")] * (len(rows) > _ROWS)
    return [Grid(["State", *game.players, "Values"], rows[:_ROWS], row_labels=True), *more]


def equilibrium_pictures(game: StochasticGame, found: StationaryEquilibrium) -> Kinds:
    def states() -> Picture:
        details = {k: _details(game, found, k) for k in game.choices()}
        caption = "Arrows show the chance of each next state in this equilibrium; dashed ones are not taken."
        return graph_picture(game, found.mixes, details, caption)

    def values() -> Picture:
        series = dict(zip(game.players, zip(*found.values.values(), strict=True), strict=True))
        caption = "Each player's discounted sum of payoffs, from each state on."
        body = bars(list(found.values), series)
        return Picture(framed(body, "Values", game.title, caption, bars_left_out(len(found.values))))

    return {"states": states, "values": values} if len(found.values) <= SHOWN_STATES else {"values": values}


def _details(game: StochasticGame, found: StationaryEquilibrium, k: int) -> list[tuple[str, str]]:
    state, lines = game.states[k], []
    for player in state.movers:
        used = [
            (action, p) for action, p in zip(state.actions[player], found.mixes[k][player], strict=True) if p
        ]
        text = " + ".join(f"{brief_number(p)} {action}" for action, p in used) if used[1:] else used[0][0]
        lines.append((f"{game.players[player]}: {text}", colour_of(player)))
    return [*lines, (f"values {', '.join(map(brief_number, found.values[state.name]))}", MUTED)]
