import json
from pathlib import Path

import subgame

SAMPLE = Path(__file__).with_name("samples") / "answer-version1.json"


def test_an_answer_of_version_1_is_checked(cli):
    done = cli("check", "entry", SAMPLE, "--json")
    assert (done.status, json.loads(done.out)["regret"]) == (0, "0")


def test_answers_keep_the_fields_of_version_1():
    stored, current = json.loads(SAMPLE.read_text(encoding="utf-8")), subgame.solve("entry").to_dict()
    assert stored.keys() <= current.keys()
    for old, new in zip(stored["equilibria"], current["equilibria"], strict=True):
        assert old.items() <= new.items()
