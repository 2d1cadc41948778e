"""Fuzzes one reader with atheris (pip install atheris), starting from the samples of the tests.

    python tests/fuzz.py TARGET [libFuzzer's options, such as -max_total_time=600]

It stops at the first input that crashes, takes over 10 s or 2 GB, or does not survive a round trip, and saves
it in tests/formats/found/, where test_fuzz_findings.py runs it from then on.
"""

import sys
import tempfile
from pathlib import Path

import atheris

FORMATS = Path(__file__).parent / "formats"
READERS = ["subgame.formats", "subgame.games", "subgame.base"]
WORDS = [
    *["players:", "title:", "let", "upfront:", "part", "then", "chance:", "types", "actions", "payoff"],
    *["sees", "prior:", "format:", "if", "else", "min(", "abs(", "1/2", "0.5", "1,5", "1e9", "2-Jan"],
    *["sep=;", "Payoff", "null", "\\frac{1}{2}", "```", "|---|", "..", "\\u0000", "\n  ", " x ", " \\ "],
    *['"1, 2"', "\r\n", "−", "“", "”", "½", "\ufeff", "\u0301", "\x85", "\xa0"],
]


def main():
    with atheris.instrument_imports(include=READERS):
        from fuzz_targets import TARGETS

    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    target, options = sys.argv[1], sys.argv[2:]
    corpus = Path(tempfile.gettempdir(), "subgame-fuzz", target)
    corpus.mkdir(parents=True, exist_ok=True)
    for sample in FORMATS.glob(f"samples/*.{target.partition('-')[0]}"):
        (corpus / sample.name).write_bytes(sample.read_bytes())
    dictionary = corpus.with_name("words.txt")
    dictionary.write_text(
        "".join('"\\x' + word.encode().hex("x").replace("x", "\\x") + '"\n' for word in WORDS)
    )
    limits = ["-timeout=10", "-rss_limit_mb=2000", "-max_len=1500"]
    saving = f"-artifact_prefix={FORMATS / 'found' / target}."
    atheris.Setup(
        [sys.argv[0], str(corpus), f"-dict={dictionary}", saving, *limits, *options], TARGETS[target]
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
