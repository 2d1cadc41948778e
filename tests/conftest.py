import signal
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from subgame.base.voice import TerminalVoice, speaking
from subgame.cli.main import main

settings.register_profile(
    "quick",
    max_examples=40,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=1000)
settings.load_profile("quick")
# A shell's background job starts with Ctrl-C ignored, and would pass that on to the processes under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command line in this process: cli("solve", "entry").out, .err and .status."""
    monkeypatch.setenv("SUBGAME_DEBUG", "1")

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


@pytest.fixture
def flags():
    """Messages name options as the terminal does."""
    with speaking(TerminalVoice()):
        yield
