"""Every public name explains itself, and its example runs."""

import doctest
import inspect

import pytest

import subgame

FUNCTIONS = [name for name in subgame.__all__ if inspect.isfunction(getattr(subgame, name))]


@pytest.mark.parametrize("name", subgame.__all__)
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, failures = getattr(subgame, name).__doc__, []
    test = doctest.DocTestParser().get_doctest(
        text, {"subgame": subgame, "__name__": "__main__"}, name, name, 0
    )
    assert test.examples
    doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test, out=failures.append)
    assert not failures, "".join(failures)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_parameters_and_result_are_described(name):
    function = getattr(subgame, name)
    signature = inspect.signature(function)
    assert [own for own in signature.parameters if f"{own}: " not in function.__doc__] == []
    assert ("Returns:" in function.__doc__) == (signature.return_annotation != "None")
    assert signature.return_annotation != "Any" or name == "openspiel_policy"


def test_a_topic_does_not_hide_the_function_of_its_name():
    import subgame.dominance.elimination
    import subgame.play.agents

    assert inspect.isfunction(subgame.dominance) and inspect.isfunction(subgame.play)
