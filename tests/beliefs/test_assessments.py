"""`check` with beliefs, and profile files as people save them."""

import json
from fractions import Fraction

import pytest

import subgame

QUICHE = {
    "Sender": {"strong": "quiche", "weak": "quiche"},
    "Receiver": {"saw beer": "duel", "saw quiche": "leave"},
}


def failures(verdict):
    return {name: own.condition for name, own in verdict.concepts.items() if not own.holds}


def after_beer(weak):
    return {"Receiver": {"saw beer": {"weak": weak, "strong": 1 - weak}}}


def test_the_condition_that_fails_and_where():
    assert failures(subgame.check("beer-quiche", QUICHE)) == {"intuitive": "intuitive criterion"}
    assert (
        subgame.check("beer-quiche", QUICHE, beliefs=after_beer(Fraction(1, 2))).concepts["sequential"].holds
    )
    verdict = subgame.check("beer-quiche", QUICHE, beliefs=after_beer(Fraction(1, 2) - Fraction(1, 10**30)))
    assert failures(verdict) == {"pbe": "sequential rationality", "sequential": "sequential rationality"}
    assert verdict.concepts["pbe"].at == (("Receiver", "saw beer"),)
    verdict = subgame.check("beer-quiche", QUICHE, beliefs={"Receiver": {"saw quiche": "strong"}})
    assert failures(verdict) == {"pbe": "Bayes' rule", "sequential": "Bayes' rule"}
    assert "Bayes' rule gives 9/10 strong + 1/10 weak" in verdict.concepts["pbe"].reason


def test_beliefs_must_follow_the_strategies_off_the_path():
    strategy = {"HP": {"start": "Out", "after Enter": "Accommodate"}, "Dell": [0.25, 0.75]}
    verdict = subgame.check("entry", strategy, beliefs={"Dell": {"after Enter": ["1/3", "2/3"]}})
    assert failures(verdict) == {"spne": "best reply in every subgame", "sequential": "consistency"}
    assert verdict.concepts["sequential"].reason.endswith("all give Accommodate")


def two_mistakes():
    """A and B may each err in two ways, unseen; C moves if both did."""
    builder = subgame.TreeBuilder(["A", "B", "C"])
    for first, node in zip("oxy", builder.move(builder.root, "A", "oxy"), strict=True):
        for second, after in zip("opq", builder.move(node, "B", "opq", "b"), strict=True):
            for end in [after] if "o" in (first, second) else builder.move(after, "C", "lr", "c"):
                builder.payoffs(end, 0, 0, 0)
    return builder.build()


@pytest.mark.parametrize(
    ("belief", "consistent"),
    [
        (["1/12", "2/12", "3/12", "6/12"], True),
        ([1, 0, 0, 0], True),
        (["1/2", 0, "1/2", 0], True),
        (["1/2", 0, 0, "1/2"], False),
        (["1/3", "1/3", "1/3", 0], False),
        ([Fraction(1, 4) + Fraction(k, 10**40) for k in (1, -1, -1, 1)], False),
    ],
)
def test_independent_mistakes_give_product_beliefs_exactly(belief, consistent):
    verdict = subgame.check(two_mistakes(), {"A": "o", "B": "o", "C": "l"}, beliefs={"C": {"c": belief}})
    assert verdict.concepts["pbe"].holds
    assert verdict.concepts["sequential"].holds is consistent


def test_two_players_cannot_explain_one_mistake_differently():
    builder = subgame.TreeBuilder(["A", "B", "C"])
    out, *errors = builder.move(builder.root, "A", "oxy")
    builder.payoffs(out, 9, 0, 0)
    for error, node in enumerate(errors):
        for guess, after in enumerate(builder.move(node, "B", "xy", "b")):
            for second, end in enumerate(builder.move(after, "C", "xy", "c")):
                builder.payoffs(end, 0, (1 - 4 * error) * (1 - guess), (4 * error - 3) * second)
    game = builder.build()
    agreeing, differing = ({"A": "o", "B": "x", "C": last} for last in "xy")
    assert failures(subgame.check(game, agreeing)) == {}
    verdict = subgame.check(game, differing)
    assert failures(verdict) == {"sequential": "consistency"}
    assert verdict.concepts["sequential"].at == (("B", "b"), ("C", "c"))
    assert "as far as the same trembles give it" in str(subgame.solve(game, "sequential", pure=True))


def test_an_answer_and_a_verdict_can_be_read_back(cli, tmp_path):
    path = tmp_path / "answer.json"
    path.write_text(cli("solve", "beer-quiche", "--concept", "intuitive", "--json").out)
    verdict = json.loads(cli("check", "beer-quiche", path, "--json").out)
    assert all(own["holds"] for own in verdict["concepts"].values()) and len(verdict["concepts"]) == 4
    assert verdict["notes"] == ["This is the first of the 2 equilibria in the answer."]
    assert verdict["payoffs_by_type"] == {"Sender": {"strong": "3", "weak": "2"}}
    beliefs = subgame.check("beer-quiche", QUICHE).to_dict()["beliefs"]
    assert subgame.check("beer-quiche", QUICHE, beliefs=beliefs).concepts["sequential"].holds


CLEAN = '{"strategy": {"HP": {"start": "Out", "after Enter": "Tough"}, "Dell": {"after Enter": DELL}}}'
MIX = '{"Tough": "1/4", "Accommodate": "3/4"}'
TYPED = CLEAN.replace("DELL", MIX)


@pytest.mark.parametrize(
    "data",
    [
        TYPED.encode("utf-8-sig"),
        TYPED.replace(", ", ",\r\n").encode("utf-16"),
        TYPED.upper().encode(),
        TYPED.lower().encode(),
        TYPED.replace('"', "'").encode(),
        TYPED.replace('"Out"', "“Out”").encode("cp1252"),
        CLEAN.replace("DELL", '{"Tough": 1/4, "Accommodate": 3/4,} // a guess\n').encode(),
        CLEAN.replace("DELL", '{"Tough": 25%, " Accommodate ": "75 %"}').encode(),
        CLEAN.replace("DELL", '["0,25", 0.75]').encode(),
        CLEAN.replace('{"after Enter": DELL}', MIX).encode(),
        TYPED.removeprefix('{"strategy": ')[:-1].encode(),
    ],
)
def test_profiles_as_people_save_them(cli, tmp_path, data):
    (path := tmp_path / "profile.json").write_bytes(data)
    expected = subgame.check("entry", json.loads(TYPED)).to_dict()
    assert json.loads(cli("check", "entry", path, "--json").out) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TYPED.replace("Dell", "Del"), "Did you mean 'Dell'?"),
        (TYPED.replace("Accommodate", "Acommodate"), "Did you mean 'Accommodate'?"),
        (TYPED.replace("strategy", "strategies"), "Did you mean 'strategy'?"),
        (TYPED[:-1] + ', "belief": {}}', "Did you mean 'beliefs'?"),
        (TYPED[:-1] + ', "beliefs": {"Dell": {"after Enter": "Tuogh"}}}', "Did you mean 'Tough'?"),
        (TYPED[:-1] + ', "beliefs": 3}', "expected an object"),
        (TYPED.replace("Accommodate", "Tough"), "given twice"),
        (TYPED.replace("Accommodate", "tough"), "given twice"),
        (TYPED.replace("3/4", "2/3"), "add up to 1"),
        (TYPED.replace('"3/4"', "NaN"), "finite"),
        (TYPED.replace('"3/4"', "[1]"), "not a number"),
        (TYPED.replace('"3/4"', "9" * 5000), "digits"),
        ("{\n\n" + TYPED, "line 3"),
        ("[" * 100_000, "too deeply"),
        ("", "not JSON"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_faulty_profile_is_refused_with_a_remedy(cli, tmp_path, text, message):
    (path := tmp_path / "profile.json").write_text(text)
    done = cli("check", "entry", path)
    assert done.status == 2 and message in done.err and "profile.json" in done.err


def test_the_marginals_of_a_correlated_equilibrium_are_not_judged_as_a_profile():
    answer = subgame.solve("chicken", "correlated")
    for given in (answer.equilibria[0], answer.equilibria[0].to_dict(), answer.to_dict()):
        assert subgame.check("chicken", given).payoffs == answer.equilibria[0].payoffs


def test_without_perfect_recall_the_verdict_says_what_it_tried():
    driver = subgame.parse("players: D\nD [x]:\n  exit: 0\n  on:\n    D [x]:\n      exit: 4\n      on: 1\n")
    verdict = subgame.check(driver, {"D": "on"})
    assert not verdict.concepts and "only deviations to pure strategies" in str(verdict)


def test_huge_payoffs_do_not_hide_a_gain_from_an_approximate_profile():
    big, third = 10**30, 1 / 3
    table = subgame.table_from_arrays([[big + 3, big + 3], [big, big]], [[big, big], [big, big]])
    verdict = subgame.check(table, dict.fromkeys(table.players, (third, 1 - third)))
    assert not verdict.strategy.exact and verdict.regret == pytest.approx(2)
