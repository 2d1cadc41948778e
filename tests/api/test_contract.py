"""What holds for every game and every answer."""

import json
import pickle
from dataclasses import replace
from fractions import Fraction

import pytest

import subgame
from subgame.base.reasons import Reason, kind_of
from subgame.base.voice import TerminalVoice, speaking
from subgame.catalog.classics import stone_removal
from subgame.games.cards import card_game
from subgame.web.voice import PageVoice

LETTERS = "| | L | R |\n| U | a, 1 | 0, 0 |\n| D | 0, 0 | 1, b |"


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("entry", {}),
        ("chicken", {"concept": "correlated"}),
        ("hawk-dove", {"vary": "V=0..9"}),
        (subgame.parse(LETTERS), {"pure": True}),
        (stone_removal(41), {}),
        (stone_removal(41), {"method": "sampled", "time_limit": 0.2}),
    ],
)
def test_every_solve_returns_an_answer(game, options):
    answer = subgame.solve(game, **options)
    assert isinstance(answer, subgame.Answer) and isinstance(answer.game, subgame.Game)
    assert answer.complete == (answer.stopped is None) == answer.to_dict()["complete"]
    assert answer.method and answer.concept and answer.blocks() and list(answer.rows())
    assert isinstance(answer.notes, tuple) and isinstance(answer.steps, tuple)


def test_options_take_any_number(cli):
    answer = subgame.solve("kuhn", epsilon="1/1000", time_limit="61/2")
    for holder in (answer, answer.equilibria[0]):
        assert (holder.epsilon, holder.reached) == (0.001, True) and holder.iterations > 0
    assert subgame.solve("entry").epsilon is None
    assert cli("solve", "kuhn", "--epsilon", "1/1000", "--time-limit", "inf").status == 0
    with pytest.raises(subgame.GameError, match="`time_limit`: 'soon' is not a number"):
        subgame.solve("entry", time_limit="soon")


def test_a_profile_reads_as_a_mapping():
    profile = subgame.solve("entry").equilibria[0].strategy
    assert list(profile) == ["HP", "Dell"] and "HP" in profile and "IBM" not in profile
    assert dict(profile) == dict(profile.items()) == {"HP": profile[0], "Dell": profile[1]}


def test_check_and_match_take_an_answer():
    answer = subgame.solve("kuhn")
    assert subgame.check("kuhn", answer).payoffs[0] == Fraction(-1, 18)
    assert (
        subgame.match("kuhn", answer, "random").to_dict()
        == subgame.match("kuhn", answer.equilibria[0], "random").to_dict()
    )
    with pytest.raises(subgame.GameError, match="correlated"):
        subgame.match("chicken", subgame.solve("chicken", "correlated"), "random")


def test_an_answer_by_position_is_exported_drawn_and_checked(tmp_path, cli):
    answer = subgame.solve(stone_removal(41))
    assert subgame.check(answer.game, answer).gains == (0, 0)
    assert "First plays 1" in subgame.draw(answer).to_svg()
    subgame.export_strategy(answer, file := tmp_path / "stones.json")
    checked = json.loads(cli("check", "stone-removal", file, "--set", "stones=41", "--json").out)
    assert (checked["payoffs"], checked["regret"]) == (["1", "-1"], "0")
    blunder = json.loads(file.read_text())
    blunder["strategy"]["First"]["(41, 0)"] = "2"
    assert subgame.check(answer.game, blunder).gains == (2, 0)


def test_an_answer_by_position_takes_a_seat():
    answer = subgame.solve(stone_removal(15))
    assert "positions" in answer.to_dict()
    assert subgame.check(subgame.load(answer.game), answer).regret == 0
    assert len(subgame.match(answer.game, answer, "random").meetings) == 1


@pytest.mark.parametrize("ending", ["game", "efg", "json"])
@pytest.mark.parametrize(
    ("name", "settings"), [("kuhn", {}), ("kuhn", {"bet": 3}), ("leduc", {"ranks": 2, "raises": 1})]
)
@pytest.mark.filterwarnings("ignore::subgame.GameWarning")
def test_poker_is_known_by_its_moves_and_not_its_title(name, settings, ending):
    game = subgame.parse(subgame.to_text(replace(subgame.load(name, **settings), title="Homework 3"), ending))
    assert "Poker strategy" in subgame.draw(subgame.solve(game), "poker").title
    assert subgame.match(game, "always-bluffs", "equilibrium").meetings


def test_no_other_game_passes_for_poker():
    for name in ("entry", "beer-quiche", "first-price-auction"):
        assert card_game(replace(subgame.load(name), title="Kuhn poker")) is None


def test_each_front_spells_a_remedy_in_its_own_way():
    def remedy():
        with pytest.raises(subgame.GameError) as caught:
            subgame.solve("chicken", precision=1)
        return caught.value.remedy

    assert remedy() == 'Leave it out, or use concept="qre".'
    with speaking(TerminalVoice()):
        assert remedy() == "Leave it out, or use --concept qre."
    with speaking(PageVoice()):
        assert remedy() == "Leave it out, or use “Quantal response”."


def test_a_stop_has_a_kind():
    assert kind_of(subgame.solve("leduc", epsilon=1e-14, time_limit=0.01).stopped) == "time"
    assert kind_of(subgame.solve("kuhn", method="lp").stopped) == "method"
    copy = pickle.loads(pickle.dumps(Reason("too large", "memory", "cut it")))
    assert (copy, copy.kind, copy.cause) == ("too large (cut it)", "memory", "too large")


def test_no_note_outlives_its_proof(monkeypatch):
    from subgame.answers import judged

    game, judge, seen = subgame.load("commons", fishers=5, levels=7), judged._judged, []
    assert "Every pure equilibrium is listed." in subgame.solve(game).notes

    def interrupted(*given):
        seen.append(given)
        if len(seen) > 3:
            raise KeyboardInterrupt
        return judge(*given)

    monkeypatch.setattr(judged, "_judged", interrupted)
    answer = subgame.solve(game)
    assert (len(answer.equilibria), answer.stopped, answer.notes) == (3, "interrupted", ())


def test_an_analysis_is_not_complete_without_its_equilibria(monkeypatch):
    monkeypatch.setattr("subgame.classroom.topics._SECONDS_FOR_EQUILIBRIA", 1e-9)
    result = subgame.analyse("chicken")
    assert not result.complete and kind_of(result.stopped) == "time"
    assert [own.without for own in result.commitment] == [None, None]


def test_a_formula_is_set_as_mathematics():
    game = subgame.parse("| | L |\n| U | (V - C)/2, α^2 |")
    assert "(V - C)/2, α^2" in game.render()
    assert r"$\frac{V-C}{2}$" in game.render("latex") and "<msup>" in game.render("html")
