"""The server, asked directly: its guards, its workers, and what it lets out."""

import base64
import json
import socket
import sys
from contextlib import ExitStack

import httpx
import pytest
from served import PATIENCE_MS, endless_game, served

from subgame.catalog import index
from subgame.web.app import MAX_REQUEST_BYTES
from subgame.web.jobs import catalog
from subgame.web.server import _listener

CHICKEN = {"text": catalog.text_of("chicken")}


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.address, timeout=PATIENCE_MS / 1000, trust_env=False) as opened:
        yield opened


def ask(client, **request):
    lines = client.post("/job", json=request).raise_for_status().iter_lines()
    return {key: value for line in lines for key, value in json.loads(line).items()}


def question(game, **more):
    return {"game": game, "view": "equilibria", "concept": "nash", **more}


def start_solving(stack, client, ticket="", **more):
    """The rest of the reply, once the solver is about to start."""
    request = {"job": "show", "ticket": ticket, "question": question({"text": endless_game()}, **more)}
    lines = map(json.loads, stack.enter_context(client.stream("POST", "/job", json=request)).iter_lines())
    next(message for message in lines if "bare" in message)
    return lines


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_only_the_page_itself_is_answered(client, headers, status):
    response = client.post("/job", json={"job": "catalog"}, headers=headers)
    assert response.status_code == status
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_the_files_of_the_page_are_guarded_too(client):
    assert client.get("/").status_code == 200
    assert client.get("/", headers={"Host": "other.example"}).status_code == 403


def test_it_listens_on_loopback_only():
    with _listener(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_bad_requests_are_refused(client):
    def status(content):
        return client.post("/job", content=content, headers={"Content-Type": "application/json"}).status_code

    assert status(b" " * (MAX_REQUEST_BYTES + 1)) == 413
    assert status(b" " * 100_000 for _ in range(MAX_REQUEST_BYTES // 100_000 + 1)) == 413
    wrong = [b"", b"[]", b"\xff", b"[" * 100_000, b'{"job": "eval"}', b'{"job": "show", "x": NaN}']
    wrong += [b'{"job": "show", "question": {"seconds": 1e9}}', b'{"job": "play", "match": "none"}']
    assert {status(content) for content in wrong} == {400}
    assert client.get("/%2e%2e/app.py").status_code == 404
    assert "'text'" in ask(client, job="show", question=question({"text": 5}))["error"]["text"]


def test_no_request_opens_a_path_or_runs_code(client, server):
    (server.folder / "rules.py").write_text("open('ran', 'w').close()")
    (server.folder / "secret.game").write_text(CHICKEN["text"])
    for name in ("secret.game", "rules.py:Game", "openspiel:kuhn_poker"):
        for game in ({"text": name}, {"family": name}):
            assert list(ask(client, job="show", question=question(game))) == ["error"]
        assert not ask(client, job="open", name=name).get("text")
    assert "never runs" in ask(client, job="open", name="rules.py", text="x = 1")["error"]["text"]
    assert "table" in ask(client, job="play", terms={"game": CHICKEN, "opponent": "rules.py:Agent"})
    assert not (server.folder / "ran").exists()


def test_the_size_of_a_catalog_game_is_bounded(client):
    settings = {"sides": {"value": "20", "default": "6"}}
    reply = ask(client, job="show", question=question({"family": "liars-dice"}, settings=settings))
    assert "from 2 to 6" in reply["error"]["text"]
    assert reply["outline"]["sliders"][0]["stops"] == ["2", "3", "4", "5", "6"]
    for family in index.families():
        defaults = catalog.parameters_of(family)
        assert all(low <= defaults[name] <= high for name, (low, high) in catalog.sizes_of(family).items())


def test_a_new_value_in_the_text_wins_over_the_slider(client):
    def heading(default):
        settings = {"K": {"value": "3/4", "default": default}}
        asked = question({"text": catalog.text_of("assured-destruction")}, settings=settings)
        return ask(client, job="show", question=asked)["result"]["html"]

    assert "K = 3/4" in heading("100")
    assert "K = 100" in heading("50")


def test_the_grid_keeps_every_comment(client):
    text = "# top\nplayers: A, B  # who\nlet K = 2  # cost\n| | Door #2 |\n| U | K, 1 |  # risky\n"
    grid = ask(client, job="show", question=question({"text": text}))["outline"]["grid"]
    assert grid["head"] == ["# top", "# who", "# risky", "let K = 2  # cost"]


def test_what_is_sent_in_a_hand_depends_only_on_what_the_seat_knows(client):
    replies, held = {}, {}
    terms = {"game": {"family": "kuhn"}, "seat": "First"}
    for _ in range(40):
        table = ask(client, job="play", terms=terms, coach=True)["table"]
        match, card = table.pop("match"), table["turn"]["cards"]["hands"][0]
        assert replies.setdefault(card, table) == table
        assert "error" in ask(client, job="play", match=match, deal=True)  # and the match goes on
        ended = ask(client, job="play", match=match, move="bet")["table"]["outcome"]
        assert (ended["cards"]["hands"][1] is None) == (ended["moves"][-1]["action"] == "fold")
        held.setdefault(card, set()).add(ended["cards"]["hands"][1])
    assert max(map(len, held.values())) > 1  # the same reply did hide different cards


@pytest.mark.parametrize(
    ("what", "ending", "start"),
    [
        ("picture", "png", b"\x89PNG"),
        ("answer", "md", b"#"),
        ("game", "nfg", b"NFG"),
        ("game", "xlsx", b"PK"),
    ],
)
def test_downloads(client, what, ending, start):
    reply = ask(client, job="download", what=what, ending=ending, question=question(CHICKEN))
    assert base64.b64decode(reply["base64"]).startswith(start)


def test_an_edit_is_answered_while_other_solves_run_and_they_can_be_stopped(client):
    with ExitStack() as stack:
        running = {ticket: start_solving(stack, client, ticket, seconds=600) for ticket in "abc"}
        assert ask(client, job="show", question=question(CHICKEN))["result"]["count"] == 3
        for ticket in running:
            client.post("/job", json={"job": "stop", "ticket": ticket})
        for lines in running.values():
            *_, last = lines
            assert last["result"]["cut"] if "result" in last else "stopped" in last["error"]["text"]


def test_solves_that_nobody_waits_for_give_their_workers_back(client):
    for _ in range(7):  # more than there can be workers
        with ExitStack() as stack:
            start_solving(stack, client, seconds=600)
    assert ask(client, job="show", question=question(CHICKEN))["result"]["count"] == 3


def test_the_time_limit_ends_a_solve(client):
    reply = ask(client, job="show", question=question({"text": endless_game()}, seconds=1))
    assert "time limit of 1 s" in json.dumps(reply.get("error") or reply["result"]["html"])


def test_ctrl_c_ends_the_server_in_the_middle_of_a_solve():
    with ExitStack() as stack:
        with served() as own:
            client = stack.enter_context(httpx.Client(base_url=own.address, timeout=None, trust_env=False))
            lines = start_solving(stack, client, seconds=600)
        assert own.process.returncode == 0
        assert "shut down" in list(lines)[-1]["error"]["text"]


def test_a_port_that_cannot_be_used_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = cli("serve", "--port", port)
    assert done.status == 2
    assert f"port {port} is in use" in done.err
    assert "there is no port 70000" in cli("serve", "--port", 70000).err


def test_a_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert "'.[web]'" in cli("serve").err
