"""The page, used as a person would, in a real browser."""

import json
import re
from pathlib import Path

import pytest
from page_use import rows, show, write
from playwright.sync_api import expect
from served import PATIENCE_MS, endless_game, pick, settle

import subgame
from subgame.web.messages import failure, line_of, stopped_early

ENTRY = """players: Entrant, Firm
Entrant:
  Out: 0, 5
  Enter:
    Entrant x Firm:
      | | Tough | Accommodate |
      | Tough | -2, -1 | 0, -3 |
      | Accommodate | -3, 1 | 1, 2 |"""
# {"game": {"text": ...}, "concept": "spne", "settings": {"K": {"value": "3", "default": "1"}}}
LINK_OF_VERSION_1 = (
    "#v1=eyJnYW1lIjp7InRleHQiOiJwbGF5ZXJzOiBBbm5cbmxldCBLID0gMVxuQW5uOlxuICBTdGF5OiAyXG4gIEdvOiBLXG4ifSw"
    "iY29uY2VwdCI6InNwbmUiLCJzZXR0aW5ncyI6eyJLIjp7InZhbHVlIjoiMyIsImRlZmF1bHQiOiIxIn19fQ"
)


def tab_to(page, target):
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {target}")


def test_typing_the_entry_game_gives_its_subgame_perfect_equilibria(page):
    page.get_by_label("The game as text").clear()
    page.keyboard.type("players: Entrant, Firm\nEntrant:\nOut: 0, 5\nEnter:\nEntrant x Firm:\n")
    page.keyboard.type("\n".join(line.strip() for line in ENTRY.split("\n")[5:]))
    expect(page.locator("#text")).to_have_value(ENTRY)  # the editor did the indenting
    page.get_by_label("Concept").select_option(label="Subgame perfect")
    assert sorted(rows(page)) == [
        ["Enter, Accommodate", "Accommodate", "1, 2"],
        ["Out, 1/3 Tough + 2/3 Accommodate", "1/2 Tough + 1/2 Accommodate", "0, 5"],
        ["Out, Tough", "Tough", "0, 5"],
    ]
    expect(page.locator("#answer")).to_contain_text("3 subgame-perfect equilibria (all of them; exact)")
    page.get_by_role("cell", name="Enter, Accommodate").click()
    expect(page.locator("#picture")).to_contain_text("Payoffs: 1, 2")

    show(page, "Working")
    expect(page.locator("#answer")).to_contain_text("A strategy is a complete plan")
    page.get_by_role("button", name="Next ›").click()
    expect(page.locator("#answer")).not_to_contain_text("A strategy is a complete plan")


def test_the_answer_changes_as_k_crosses_1_by_keyboard_alone(page):
    tab_to(page, page.get_by_role("button", name="Catalog"))
    page.keyboard.press("Enter")
    page.keyboard.type("assured")
    expect(page.locator(".entry")).to_have_count(1)
    page.keyboard.press("Enter")
    settle(page)
    tab_to(page, page.get_by_label("Concept"))
    page.keyboard.press("ArrowDown")
    tab_to(page, page.get_by_role("slider", name="K"))
    payoffs = {}
    while "3/4" not in payoffs:
        page.keyboard.press("ArrowLeft")
        payoffs[page.get_by_role("textbox", name="Value of K").input_value()] = {
            row[-1] for row in rows(page)
        }
    assert payoffs["5/4"] == {"0, 0", "1, -1"}
    assert payoffs["9/10"] == payoffs["3/4"] == {"0, 0"}

    tab_to(page, page.get_by_role("button", name="Every value of K"))
    page.keyboard.press("Space")
    settle(page)
    assert "changes at K = 1/2 and at K = 1" in page.locator("#summary").text_content()
    above_1 = page.locator("#answer p:has(strong:text-is('For K > 1')) + div tbody td:last-child")
    expect(above_1).to_have_text(["0, 0", "1, -1"])

    show(page, "Working")
    expect(page.locator("#answer")).to_contain_text("The case 0 < K < 1/2, worked at K = 1/3")
    expect(page.locator("#answer")).not_to_contain_text("For K > 1")
    expect(page.get_by_label("Step").locator("option", has_text="Strategies (K = 1)")).to_have_count(1)


def test_a_slider_stays_reset_when_the_text_goes_back_to_its_old_value(page):
    text = "players: Ann\nlet K = {}\nAnn:\n  Stay: 0\n  Go: K\n"
    write(page, text.format(1))
    page.get_by_role("textbox", name="Value of K").fill("3")
    assert rows(page) == [["Go", "3"]]
    write(page, text.format(12))
    write(page, text.format(1))
    assert rows(page) == [["Go", "1"]]


def test_a_hand_of_kuhn_poker_keeps_the_other_card_face_down(page):
    page.set_viewport_size({"width": 1366, "height": 768})  # a projector
    page.get_by_role("button", name="Present").click()
    pick(page, "kuhn")
    show(page, "Play")
    expect(page.get_by_role("button", name="check")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("img", name=re.compile("You: [JQK]"))).to_be_visible()
    expect(page.get_by_role("img", name="Second: face down")).to_be_visible()
    expect(page.get_by_label("The coach")).to_contain_text("check")
    page.get_by_role("button", name="check").click()
    page.get_by_role("button", name=re.compile("call|Deal again")).wait_for()
    if page.get_by_role("button", name="call").is_visible():
        page.get_by_role("button", name="call").click()
    expect(page.locator("#prompt")).to_have_text(re.compile(r"You (win|lose) [12]\."))
    mine, theirs = ("JQK".index(card) for card in page.locator(".playing-card").all_inner_texts())
    assert ("win" in page.locator("#prompt").inner_text()) == (mine > theirs)
    page.keyboard.press("Enter")  # the focus has moved on to dealing
    expect(page.locator("#score")).to_contain_text("Hand2")


def test_a_match_with_no_move_ends_as_soon_as_its_game_changes(page):
    show(page, "Play")
    expect(page.locator("#actions button")).to_have_text(["Out", "Enter"])
    page.route("**/job", lambda route: None)  # a game that takes long to build
    page.get_by_role("textbox", name="Value of monopoly").fill("7")
    assert page.locator("#actions button").count() == 0


def test_tic_tac_toe_is_drawn_and_played_on_a_board(page):
    pick(page, "tic-tac-toe")
    expect(page.locator("#picture")).to_contain_text("2. O plays b2")
    show(page, "Play")
    page.get_by_role("button", name="a1").click()
    expect(page.locator("#board button")).to_have_text(["X", "b1", "c1", "a2", "O", "c2", "a3", "b3", "c3"])
    expect(page.locator("#board button:enabled")).to_have_count(7)


def click_population(page, weights):
    place = """(svg, weights) => {
      const corners = svg.dataset.corners.split(" ").map((corner) => corner.split(","));
      const along = (axis) => corners.reduce((sum, corner, k) => sum + weights[k] * corner[axis], 0);
      const { x, y } = new DOMPoint(along(0), along(1)).matrixTransform(svg.getScreenCTM());
      return [x, y];
    }"""
    page.mouse.click(*page.locator("#picture svg").evaluate(place, weights))
    settle(page)
    return [float(share) for share in re.split("[,;]", page.locator("#start").input_value())]


def test_a_click_starts_a_population(page):
    pick(page, "stag hunt")
    show(page, "Population")
    for stags, in_the_end in ((0.3, 1), (0.1, 0)):  # either side of 1/5
        assert click_population(page, [stags, 1 - stags]) == pytest.approx([stags, 1 - stags], abs=0.011)
        last = page.locator("#answer table", has_text="Time").locator("tbody tr").last.inner_text()
        assert float(last.split("\t")[1]) == pytest.approx(in_the_end, abs=0.01)
    pick(page, "rock")
    assert click_population(page, [0.6, 0.3, 0.1]) == pytest.approx([0.6, 0.3, 0.1], abs=0.021)
    pick(page, "ochs")
    assert click_population(page, [0.3, 0.5, 0.2, 0]) == pytest.approx([0.8, 0.2, 0.3, 0.7], abs=0.011)


def test_a_mistake_is_marked_on_its_line_and_survives_a_reload(page):
    broken = ENTRY.replace("Out: 0, 5", "Out: 0")
    write(page, broken)
    expect(page.get_by_text("Not up to date")).to_be_visible()
    page.reload()
    expect(page.locator("#text")).to_have_value(broken)
    expect(page.locator("#lines .wrong")).to_have_text("Out: 0")
    expect(page.locator("#mistake")).to_contain_text("Line 3")
    page.get_by_role("button", name="Go to the line").click()
    page.keyboard.type("  Out: 0, 5")
    assert rows(page)
    expect(page.locator("#mistake")).to_be_hidden()
    pick(page, "chicken")
    pick(page, "Entrant x Firm")  # among the earlier games
    expect(page.locator("#text")).to_have_value(ENTRY)


def test_the_grid_rewrites_the_text_and_takes_a_pasted_table(page):
    pick(page, "stag hunt")
    show(page, "Grid")
    page.get_by_label("Row player's payoff in row 1, column 2").fill("2")
    page.get_by_label("Name of row 1").fill('a | "b"')
    page.get_by_label("Add a column").click()
    assert [row[:2] for row in rows(page)] == [['a | "b"', "stag"]]
    assert subgame.parse(page.locator("#text").input_value()).shape == (2, 3)

    page.evaluate("text => navigator.clipboard.writeText(text)", "\tH\tT\nH\t1\t-1\nT\t-1\t1\n")
    page.get_by_label("Name of row 1").press("Control+V")
    expect(page.locator("#open-error")).to_contain_text("“Zero sum”")
    page.locator("[name=cells]").select_option("zero-sum")
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.get_by_label("Column player's payoff in row 1, column 1")).to_have_value("-1")
    assert rows(page)[0][0] == "1/2 H + 1/2 T"


def test_the_grid_of_an_older_text_cannot_be_written_over_a_newer(page):
    pick(page, "stag hunt")
    down = json.dumps({"error": {"text": "The server does not answer.", "unreachable": True}}) + "\n"
    page.route("**/job", lambda route: route.fulfill(body=down))
    write(page, ENTRY)
    show(page, "Grid")
    assert page.locator("#grid").evaluate("grid => grid.inert")
    page.unroute("**/job")
    page.get_by_role("button", name="Solve again").click()
    assert rows(page)
    page.get_by_role("button", name="Start a new table").click()
    expect(page.get_by_label("Name of row 1")).to_have_value("Up")


def test_what_is_downloaded_can_be_opened(page, tmp_path):
    def download(group, name):
        with page.expect_download() as started:
            page.get_by_role("group", name=group).get_by_role("button", name=name, exact=True).click()
        started.value.save_as(path := tmp_path / started.value.suggested_filename)
        return path

    page.get_by_role("textbox", name="Value of monopoly").fill("7/2")
    page.get_by_role("button", name="Download").click()
    answer = json.loads(download("The answer", "JSON").read_text())
    assert ["0", "7/2"] in [found["payoffs"] for found in answer["equilibria"]]
    assert "equilibrium 1 of" in download("The picture", "SVG").read_text(encoding="utf-8")
    workbook = download("The game", ".xlsx")
    expect(page.locator("#download-note")).to_contain_text("normal form")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Open or paste").click()
    page.locator("#file").set_input_files(workbook)
    expect(page.locator("#answer")).to_contain_text("3 × 2 strategies")


def test_labels_stay_text_and_travel_in_a_link(page):
    labels = ["<script>alert(1)</script>", "a & b", "50%_$", "囚徒"]
    text = 'title: <img src=x>\nplayers: <b>, B\n| | "{}" | "{}" |\n'
    text += '| "{}" | 2, 1 | 0, 0 |\n| "{}" | 0, 0 | 1, 2 |'
    write(page, text.format(*labels))
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#toast")).to_contain_text("copied")
    link = page.evaluate("navigator.clipboard.readText()")
    with page.context.browser.new_context() as elsewhere:
        elsewhere.set_default_timeout(PATIENCE_MS)
        other = elsewhere.new_page()
        other.goto(link)
        for label in labels:
            expect(other.locator("#answer")).to_contain_text(label)
            expect(other.locator("#picture")).to_contain_text(label[:10])
        show(other, "Play")
        expect(other.locator("#actions button")).to_have_text(labels[2:])
        assert other.locator("main :is(script, img)").count() == 0
        write(other, ENTRY)
        other.reload()
        expect(other.locator("#text")).to_have_value(ENTRY)


def test_a_link_of_version_1_opens_and_a_broken_one_loses_nothing(page):
    page.goto(page.url + LINK_OF_VERSION_1)
    expect(page.locator("#answer")).to_contain_text("1 subgame-perfect equilibrium")
    assert rows(page) == [["Go", "3"]]
    page.goto(page.url + LINK_OF_VERSION_1[:40])
    expect(page.locator("#toast")).to_contain_text("cut short")
    assert rows(page) == [["Go", "3"]]


def test_a_long_solve_can_be_stopped_or_typed_over(page):
    page.locator("#seconds").select_option("600")
    page.get_by_label("The game as text").fill(endless_game())
    page.get_by_role("button", name="Stop").click()
    settle(page)
    expect(page.locator("#answer")).to_contain_text(re.compile("interrupted|was stopped"))
    page.get_by_role("button", name="Solve again").click()
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    write(page, ENTRY)
    expect(page.locator("#answer")).to_contain_text("all of them")


def test_a_stop_before_the_text_is_read_is_no_mistake_in_it(page):
    held = []
    page.route("**/job", lambda route: held.append(route))
    page.get_by_label("The game as text").fill(ENTRY + "\n")
    with page.expect_request(lambda request: '"stop"' in request.post_data):
        page.get_by_role("button", name="Stop").click()
    shows = [route for route in held if '"show"' in route.request.post_data]
    shows[-1].fulfill(body=line_of(failure(stopped_early())))
    expect(page.locator("#answer")).to_contain_text("was stopped")
    expect(page.locator("#outdated")).to_be_hidden()
    page.unroute_all(behavior="ignoreErrors")


def test_a_picture_that_cannot_be_drawn_says_why(page):
    pick(page, "centipede")
    show(page, "Play")
    page.get_by_role("button", name="Table").click()
    expect(page.locator("#toast")).to_contain_text("too large")
    expect(page.get_by_role("button", name="Tree")).to_have_attribute("aria-pressed", "true")


def test_every_example_of_the_help_is_a_game(page):
    examples = page.locator("#examples pre").evaluate_all(
        "all => all.map((pre) => [...pre.children].map((line) => line.textContent).join('\\n'))"
    )
    assert [subgame.solve(subgame.parse(text)).complete for text in examples] == [True] * 4


def test_every_view_fits_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 700})
    for tab in ("Working", "Dominance", "Analysis", "Population", "Play", "Equilibria"):
        show(page, tab)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, tab
        expect(page.locator("#picture svg")).to_be_visible()


def test_no_asset_names_another_host():
    assets = Path(subgame.__file__).with_name("web") / "assets"
    texts = [path.read_text(encoding="utf-8") for path in assets.rglob("*.*")]
    assert set(re.findall(r"https?://[^\s\"']+", "".join(texts))) == {"http://www.w3.org/2000/svg"}
