"""The fuzzer's starting samples, and every input with which it has found a fault. See tests/fuzz.py."""

from pathlib import Path

import pytest
from fuzz_targets import TARGETS

HERE = Path(__file__).parent


@pytest.mark.parametrize("path", sorted(HERE.glob("found/*")), ids=lambda path: path.name[:30])
def test_a_finding_is_refused_or_survives_round_trips(path):
    TARGETS[path.name.partition(".")[0]](path.read_bytes())


@pytest.mark.parametrize("path", sorted(HERE.glob("samples/*")), ids=lambda path: path.name)
def test_a_sample_cut_short_is_refused_or_survives_round_trips(path):
    data = path.read_bytes()
    for end in range(len(data), 0, -len(data) // 12):
        TARGETS[path.suffix[1:]](data[:end])
