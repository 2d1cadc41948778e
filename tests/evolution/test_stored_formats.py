"""Samples of version 1 of what users store. A later release may add fields, and must keep these."""

import json
from pathlib import Path

import pytest

SAMPLES = {
    "evolve-1.json": "evolve stag-hunt --start 1/4 --generations 2",
    "evolve-finite-1.json": "evolve hawk-dove --size 4",
    "learn-1.json": "learn matching-pennies --rule best-reply",
}


def holds(now, stored):
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], own) for key, own in stored.items() if key != "notes")
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == (pytest.approx(stored) if isinstance(stored, float) else stored)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_json_keeps_its_fields(cli, name):
    stored = json.loads((Path(__file__).parent / "samples" / name).read_text("utf-8"))
    assert holds(json.loads(cli(*SAMPLES[name].split(), "--json").out), stored)
