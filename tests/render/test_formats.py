import base64
import re
from xml.etree import ElementTree

import pytest
from programs import compile_latex

import subgame

AWKWARD = ["<script>", "a & b", "50%_$", "囚徒"]


@pytest.fixture(params=["table", "tree"])
def awkward(request):
    payoffs = [[1, 0], [0, 2]]
    table = subgame.table_from_arrays(
        payoffs, payoffs, players=AWKWARD[:2], strategies=[AWKWARD[:2], AWKWARD[2:]], title="<b>#1 {x}\\"
    )
    return subgame.draw(table, request.param)


def test_labels_stay_text_in_svg(awkward):
    root = ElementTree.fromstring(awkward.to_svg())
    assert set(AWKWARD) <= {element.text for element in root.iter()}
    assert not any(element.tag.endswith(("script", "}b")) for element in root.iter())


def test_tikz_compiles_with_its_labels_as_text(awkward, tmp_path):
    source = awkward.to_bytes("tex").decode()
    assert r"50\%\_\$" in source
    assert compile_latex(source, tmp_path).startswith(b"%PDF")


@pytest.mark.filterwarnings("ignore:no installed font")
def test_png_and_pdf(awkward, tmp_path):
    awkward.save(tmp_path / "a.PNG")
    awkward.save(tmp_path / "a.pdf")
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_a_picture_is_never_written_over_the_game(cli, tmp_path):
    source = tmp_path / "game.txt"
    source.write_text("players: A\nA:\n  x: 1\n")
    assert cli("draw", source, "-o", source).status == 2
    assert source.read_text().startswith("players")


def test_games_answers_and_working_display_in_a_notebook():
    answer = subgame.solve("entry", "spne", explain=True)
    for shown in (answer.game, answer, subgame.evolve("stag-hunt")):
        (image,) = re.findall(r"base64,([^\"]+)", shown._repr_html_())
        assert base64.b64decode(image).startswith(b"<svg")
    assert "<table>" in subgame.load("chicken")._repr_html_()
    assert all("<" in step._repr_html_() for step in answer.steps)
