import itertools
from xml.etree import ElementTree

import pytest
from hypothesis import given
from random_games import trees

import subgame
from subgame.render.pictures.scene import ALERT, Label, Line, text_width


def labels(picture):
    return [shape for shape in picture._scene.shapes if isinstance(shape, Label)]


def texts(picture):
    return [label.text for label in labels(picture)]


def extent(label):
    width = text_width(label.text, label.size, label.bold)
    left = label.at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
    return left, label.at[1] - label.size / 2, left + width, label.at[1] + label.size / 2


def assert_tidy(picture):
    boxes, scene = [extent(label) for label in labels(picture)], picture._scene
    for left, top, right, bottom in boxes:
        assert 0 <= left < right <= scene.width
        assert 0 <= top < bottom <= scene.height
    for one, other in itertools.combinations(boxes, 2):
        assert min(one[2], other[2]) <= max(one[0], other[0]) or min(one[3], other[3]) <= max(
            one[1], other[1]
        )


@pytest.mark.parametrize("direction", ["down", "right"])
@pytest.mark.parametrize(
    "name", ["entry", "assured-destruction", "beer-quiche", "kuhn", "centipede", "horse"]
)
def test_no_label_meets_another_or_the_edge(name, direction):
    answer = subgame.solve(name, "spne", pure=name in ("horse", "centipede"))
    assert_tidy(subgame.draw(answer, subgames=True, direction=direction))


@given(trees())
def test_random_trees_are_tidy_and_whole(tree):
    for direction in ("down", "right"):
        picture = subgame.draw(tree, subgames=True, direction=direction, nodes=500)
        assert_tidy(picture)
    assert len(picture.to_text().splitlines()) == tree.node_count


def test_information_sets_are_dashed():
    def dashes(name):
        return sum(isinstance(shape, Line) and shape.dashed for shape in subgame.draw(name)._scene.shapes)

    assert (dashes("pennies-seen"), dashes("pennies-hidden"), dashes("kuhn")) == (0, 1, 12)


def test_only_a_threat_that_is_not_credible_is_marked():
    answer = subgame.solve("entry", pure=True)
    for position, found in enumerate(answer.equilibria):
        picture = subgame.draw(answer, equilibrium=position)
        marked = [label.text for label in labels(picture) if label.colour == ALERT]
        assert bool(marked) != found.to_dict()["subgame_perfect"]
        assert not marked or "Tough" in marked


def test_beliefs_are_shown_off_the_path_only_where_the_answer_has_them():
    def beliefs(concept):
        picture = subgame.draw(subgame.solve("beer-quiche", concept, pure=True))
        return [text for text in texts(picture) if text.startswith("belief")]

    assert beliefs("nash") == ["belief 9/10", "belief 1/10"]
    assert len(beliefs("sequential")) == 4


def test_long_and_large_trees_fold():
    assert "… 99,993 more moves …" in texts(subgame.draw(subgame.load("centipede", rounds=100_000)))
    folded = subgame.draw("leduc")
    assert_tidy(folded)
    assert len(folded.to_text().splitlines()) <= 70
    assert "315 nodes" in texts(folded)


def test_a_tree_without_perfect_recall_or_numbers_is_drawn():
    driver = "players: D\nD [x]:\n  exit: 0\n  on:\n    D [x]:\n      exit: K\n      on: 1\n"
    picture = subgame.draw(subgame.parse(driver))
    assert "K" in texts(picture)
    assert ElementTree.fromstring(picture.to_svg()).tag.endswith("svg")


def test_the_terminal_gets_a_text_tree(cli):
    done = cli("draw", "entry", "--concept", "spne", "--pure")
    assert done.status == 0
    assert "Dell [after Enter]" in done.out
    assert "━━" in done.out
