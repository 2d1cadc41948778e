import csv
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest

import subgame

GRID = {"V": "1..4", "C": [2, 6]}
SAMPLES = Path(__file__).parent / "samples"


def sweep(**options):
    return subgame.sweep("hawk-dove", GRID, **{"workers": 1} | options)


def in_order(report):
    return sorted(report.rows(), key=lambda row: (row["point"], row["result"]))


def test_rows_are_those_of_direct_solves():
    rows = list(sweep().rows())
    for point, (prize, cost) in enumerate((v, c) for v in range(1, 5) for c in (2, 6)):
        own = [row for row in rows if row["point"] == point]
        direct = subgame.solve(subgame.load("hawk-dove", V=prize, C=cost)).equilibria
        assert {(row["V"], row["C"], row["results"]) for row in own} == {(str(prize), str(cost), len(direct))}
        assert [Fraction(row["payoff_2"]) for row in own] == [found.payoffs[1] for found in direct]
        assert [Fraction(row["Row.hawk"]) for row in own] == [found.strategy[0]["hawk"] for found in direct]


def test_every_way_of_working_gives_the_same_rows():
    with ThreadPoolExecutor(2) as threads:
        assert in_order(sweep(executor=threads)) == in_order(sweep(workers=2)) == in_order(sweep())


def test_the_command(cli, tmp_path):
    output = tmp_path / "out.csv"
    arguments = ["sweep", "hawk-dove", "--grid", "V=0.5..1:1/4", "--set", "C=2", "--floats", "-o", output]
    assert json.loads(cli(*arguments, "--json").out)["statuses"]["ok"] == 3
    with output.open() as file:
        assert {row["V"] for row in csv.DictReader(file)} == {"0.5", "0.75", "1.0"}
    assert "already held 3 points" in cli(*arguments).out


def test_a_parameter_that_shapes_the_game():
    rows = list(subgame.sweep("centipede", {"rounds": range(1, 4)}, concept="spne", workers=1).rows())
    assert [(row["status"], row.get("payoff_1")) for row in rows] == [
        ("failed", None),
        ("ok", "2"),
        ("ok", "2"),
    ]
    assert "rounds is 1" in rows[0]["message"]


@pytest.mark.parametrize(
    ("analysis", "game", "grid", "options", "column", "expected"),
    [
        ("info", "centipede", {"rounds": "2,3"}, {}, "nodes", [3, 5]),
        ("dominance", "hawk-dove", {"V": "2,8"}, {}, "survivors_1", ["hawk; dove", "hawk"]),
        ("dominance", "hawk-dove", {"weak": "false,true"}, {"fixed": {"V": 6}}, "solved", [False, True]),
        ("evolve", "hawk-dove", {"V": "2,3"}, {"ess": True}, "share.hawk", ["1/3", "1/2"]),
        (
            "evolve",
            "prisoners-dilemma",
            {"assortment": "0,1"},
            {"ess": True},
            "shares",
            ["confess", "silent"],
        ),
        ("evolve", "hawk-dove", {"size": "4,5"}, {"selection": 0}, "probability", ["1/4"] * 2 + ["1/5"] * 2),
        ("evolve", "stag-hunt", {"generations": [1]}, {"start": "1/4,3/4"}, "share.stag", ["5/17"]),
        ("learn", "prisoners-dilemma", {"rounds": "2,4"}, {}, "strategy.Row.silent", ["1/2", "1/4"]),
        (
            "repeat",
            "prisoners-dilemma",
            {"discount": "0.1,0.3"},
            {"strategies": "grim"},
            "holds",
            [False, True],
        ),
        ("match", "kuhn", {"bet": [1]}, {"agents": "equilibrium,equilibrium"}, "payoff_1", ["0"]),
        ("analyse", "hawk-dove", {"V": [8]}, {"topics": "maximin"}, "maximin.Row.mixed_level", ["1"]),
        ("solve", "hawk-dove", {"V": [8]}, {"concept": "correlated"}, "distribution", ["hawk; hawk"]),
        ("solve", "entry", {"concept": "nash,spne"}, {"pure": True}, "results", [3, 3, 3, 2, 2]),
    ],
)
def test_each_analysis_gives_tidy_rows(analysis, game, grid, options, column, expected):
    report = subgame.sweep(game, grid, analysis=analysis, workers=1, **options)
    assert report.complete
    assert [row[column] for row in report.rows()] == expected


def test_a_profile_is_checked_at_every_point(cli, tmp_path):
    profile = tmp_path / "profile.json"
    profile.write_text(json.dumps({"strategy": {"Row": {"hawk": 1}, "Column": {"hawk": 1}}}))
    command = ["sweep", "hawk-dove", "--grid", "V=5..7", "--analysis", "check", "--workers", 1, "--floats"]
    document = json.loads(cli(*command, "--option", f"strategy={profile}", "--json").out)
    assert [row["gain_1"] for row in document["rows"]] == [0.5, 0, 0]
    assert "--option strategy=" in cli(*command).err


def test_edited_data_is_refused(tmp_path):
    data = tmp_path / "choices.csv"
    data.write_text("player,action,count\nRow,hawk,6\nRow,dove,4\nColumn,hawk,6\nColumn,dove,4\n")
    options = {"analysis": "fit", "data": data, "output": tmp_path / "out.csv", "workers": 1}
    assert subgame.sweep("hawk-dove", {"V": [8]}, **options).complete
    data.write_text(data.read_text().replace("6", "7"))
    with pytest.raises(subgame.GameError, match="different settings"):
        subgame.sweep("hawk-dove", {"V": [8]}, **options)


def test_a_parameter_comes_before_an_option_of_its_name(tmp_path):
    game = tmp_path / "small.game"
    game.write_text("players: A\nlet epsilon = 5\nA:\n  stay: epsilon")
    for source in (game, tmp_path):
        rows = subgame.sweep(source, {"epsilon": "1,2"}, workers=1).rows()
        assert [row["payoff_1"] for row in rows] == ["1", "2"]
    grid = {"rounds": [2], "option.rounds": [7]}
    [row] = subgame.sweep("centipede", grid, analysis="learn", workers=1).rows()
    assert (row["rounds"], row["rounds_"]) == ("2", 7)


def test_a_point_without_results_has_a_row():
    rows = list(subgame.sweep(["matching-pennies", "prisoners-dilemma"], pure=True, workers=1).rows())
    assert [(row["game"], row["results"]) for row in rows] == [
        ("matching-pennies", 0),
        ("prisoners-dilemma", 1),
    ]


def test_a_folder_with_a_broken_file_and_awkward_labels(tmp_path):
    (tmp_path / "a.game").write_text("not a game")
    (tmp_path / "b.game").write_text('players: A, B\n| | "@x" |\n| "=1+1" | 1, -1/2 |')
    (tmp_path / "c.game").write_text("players: A, B, C\nA:\n  stay: 1, 2, 3")
    (tmp_path / "notes.txt").write_text("no game either")
    output = tmp_path / "table.csv"
    for resumed in (0, 3):
        report = subgame.sweep(tmp_path, output=output, pure=True, workers=1)
        assert (report.points, report.resumed) == (3, resumed)
    broken, labelled, three = report.rows()
    assert (broken["status"], broken["message"][:6]) == ("failed", "a.game")
    assert (labelled["strategy_1"], labelled["payoff_2"], three["payoff_3"]) == ("=1+1", "-1/2", "3")
    assert ",'=1+1,'@x," in output.read_text()


def fussy(game):
    prize = game.parameters["V"]
    while prize == 2:
        pass
    return {"inverse": 1 / (prize - 3), "status": "mine"}


def test_failures_and_timeouts_are_rows_and_can_be_retried(tmp_path):
    options = {"analysis": fussy, "output": tmp_path / "out.jsonl", "workers": 1}
    rows = list(subgame.sweep("hawk-dove", {"V": "1..3"}, time_limit=0.3, **options).rows())
    assert [row["status"] for row in rows] == ["ok", "timeout", "failed"]
    assert (rows[0]["inverse"], rows[0]["status_"]) == ("-1/2", "mine")
    again = subgame.sweep("hawk-dove", {"V": "1..3"}, time_limit=0.2, retry=True, **options)
    assert again.resumed == 1
    assert [row["message"] for row in again.rows()][1] == "the time limit of 0.2 s was reached"


def test_a_command_that_runs_out_of_time_says_so():
    report = sweep(time_limit=1e-9)
    assert {row["status"] for row in report.rows()} == {"timeout"}
    assert not report.complete


@pytest.mark.parametrize("ending", [".csv", ".jsonl"])
def test_a_table_cut_anywhere_resumes_to_the_same_bytes(tmp_path, ending):
    output = tmp_path / f"out{ending}"
    sweep(output=output)
    whole = output.read_bytes()
    line_ends = [k + 1 for k, byte in enumerate(whole) if byte == ord("\n")]
    for length in [*range(0, len(whole), len(whole) // 12), 5, 30, *line_ends[:5]]:
        output.write_bytes(whole[:length])
        sweep(output=output)
        assert output.read_bytes() == whole


@pytest.mark.parametrize("name", ["version1.csv", "version1.jsonl"])
def test_a_stored_table_still_resumes(tmp_path, name):
    game = subgame.table_from_arrays([["K", 0], [0, 1]], [[1, 0], [0, 1]])
    output = Path(shutil.copy(SAMPLES / name, tmp_path))
    report = subgame.sweep(game, {"K": "1..3"}, output=output, workers=1)
    assert (report.resumed, report.statuses["ok"], len(list(report.rows()))) == (2, 3, 9)


@pytest.mark.parametrize(
    "change",
    [{"grid": {"V": "1..5"}}, {"pure": True}, {"fixed": {"C": 1}}, {"analysis": "info"}, {"floats": True}],
)
def test_different_settings_are_refused(tmp_path, change):
    settings = {"grid": {"V": "1..2"}, "output": tmp_path / "out.csv", "workers": 1}
    subgame.sweep("hawk-dove", **settings)
    before = settings["output"].read_bytes()
    with pytest.raises(subgame.GameError, match="different settings"):
        subgame.sweep("hawk-dove", **settings | change)
    assert settings["output"].read_bytes() == before


def test_an_edited_game_is_refused(tmp_path):
    options = {"grid": {"K": [1]}, "output": tmp_path / "out.csv", "workers": 1}
    subgame.sweep(subgame.table_from_arrays([["K", 0]], [[1, 0]]), **options)
    with pytest.raises(subgame.GameError, match="different settings"):
        subgame.sweep(subgame.table_from_arrays([["K", 0]], [[0, 1]]), **options)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "my,data\n1,2\n"),
        ("a.csv", "x"),
        ("a.jsonl", '{"schema": 1}'),
        ("a.jsonl", '{"schema": 1}\n'),
    ],
)
def test_another_file_is_never_overwritten(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(subgame.GameError, match=r"not .* of a sweep"):
        sweep(output=tmp_path / name)
    assert (tmp_path / name).read_text() == content


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "nothing to sweep"),
        (["--grid", "V=0..1"], "needs a step"),
        (["--grid", "V=1.."], "two ends"),
        (["--grid", "V=3..1"], "do not lead"),
        (["--grid", "V=1..1e30"], "larger steps"),
        (["--grid", "W=1..3"], "no parameter 'W'"),
        (["--grid", "V=1..3", "--set", "V=1"], "both fixed and on the grid"),
        (["--grid", "V=1..3", "--concept", "nsh"], "Did you mean 'nash'"),
        (["--grid", "V=1..3", "--analysis", "info", "--pure"], "no option 'pure'"),
        (["--grid", "V=1..3", "--workers", "0"], "1 or more"),
        (["--grid", "V=1..3", "--after", "hawk"], "--after"),
        (["--grid", "V=1..3", "-o", "out.txt"], ".csv or .jsonl"),
    ],
)
def test_refusals(cli, arguments, message):
    done = cli("sweep", "hawk-dove", *arguments)
    assert done.status == 2
    assert message in done.err
