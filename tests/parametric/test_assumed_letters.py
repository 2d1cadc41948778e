"""`assume` narrows the values of letters that are left unset."""

import pytest

import subgame

CONTEST = (
    "let V, C\nassume C > V > 0\n| | h | d |\n| h | (V-C)/2, (V-C)/2 | V, 0 |\n| d | 0, V | V/2, V/2 |\n"
)


def test_one_letter_varies_only_where_it_is_allowed():
    game = subgame.parse(CONTEST, C=6)
    assert [region.stretch.text("V") for region in subgame.solve(game).regions] == ["0 < V < 6"]
    with pytest.raises(subgame.GameError, match="the assumption C > V > 0 is false"):
        subgame.solve(game, vary="V=1..9")


def test_with_several_letters_it_settles_conditions():
    answer = subgame.solve(subgame.parse(CONTEST), pure=True)
    assert [(one.payoffs, one.conditions) for one in answer.candidates] == [
        (("V", "0"), ()),
        (("0", "V"), ()),
    ]
    assert "It is assumed that C > V > 0" in str(answer)
