import os
import subprocess
import sys

import subgame


def test_piped_output_keeps_its_labels_in_an_ascii_locale():
    text = "players: Zoë\nZoë:\n  囚徒: 1\n"
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"} | plain
    command = [sys.executable, "-m", "subgame", "convert", "-", "-", "--to", "json"]
    printed = subprocess.check_output(command, input=text.encode(), env=settings)
    assert subgame.to_text(subgame.parse(printed)) == subgame.to_text(subgame.parse(text))
