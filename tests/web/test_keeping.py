"""The page loses no work, and does nothing that was not asked."""

import json
import re

import openpyxl
from page_use import click_twice, paste, rows, settle_match, show, write
from playwright.sync_api import expect
from served import pick, settle

import subgame
from subgame.web.jobs import catalog

DOWN = json.dumps({"error": {"text": "The server does not answer.", "unreachable": True}}) + "\n"


def game(title):
    return f"title: {title}\n| | L | R |\n| U | 1, 1 | 0, 0 |\n| D | 0, 0 | 0.25, 2 |  # a comment\n"


def earlier_titles(page):
    page.get_by_role("button", name="Catalog").click()
    titles = page.locator(".own b").all_inner_texts()
    page.keyboard.press("Escape")
    return titles


def test_a_game_typed_in_one_tab_outlives_what_another_tab_does(page):
    other = page.context.new_page()
    other.goto(page.url)
    write(other, game("Mine"))
    show(page, "Analysis")
    other.close()
    page.reload()
    assert earlier_titles(page) == ["Mine"]


def test_nothing_typed_or_pasted_goes_until_it_is_deleted(page):
    titles = [f"Game {k}" for k in range(9)]
    for title in titles:
        page.locator("#text").clear()
        page.locator("#text").fill(game(title))
    page.locator("#text").press("Control+End")
    page.keyboard.type("# more")  # an edit makes no further entry
    pick(page, "Game 0")
    page.get_by_role("button", name="Open or paste").click()
    page.locator("#pasted").fill("\tH\tT\nH\t1, 0\t0, 1\nT\t0, 1\t1, 0\n")
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.locator("#open")).to_be_hidden()
    pick(page, "chicken")
    assert earlier_titles(page) == ["Untitled game", *reversed(titles)]

    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Catalog").click()
    page.get_by_label("Delete Game 3").click()
    page.reload()
    assert set(titles) - set(earlier_titles(page)) == {"Game 3"}


def test_what_version_1_stored_still_opens(page):
    state = {"game": {"text": catalog.text_of("assured-destruction")}, "edited": True, "editor": "text"}
    state |= {"view": "equilibria", "concept": "spne", "vary": "K=0..", "settings": {}, "seconds": 30}
    stored = {"subgame.v1.state": state, "subgame.v1.earlier": [game("Newer"), game("Older")]}
    page.evaluate(
        """(stored) => {
          for (const area of [localStorage, sessionStorage]) area.clear();
          for (const key in stored) localStorage.setItem(key, JSON.stringify(stored[key]));
        }""",
        stored,
    )
    for _ in range(2):
        page.reload()
        expect(page.locator("#summary")).to_contain_text("changes at K = 1/2 and at K = 1")
        expect(page.get_by_label("Every value of K")).to_have_attribute("aria-pressed", "true")
        assert earlier_titles(page)[1:] == ["Newer", "Older"]


def test_the_game_is_downloaded_as_typed_with_a_mistake_and_no_server(page):
    page.route("**/job", lambda route: route.fulfill(body=DOWN))
    write(page, draft := game("Draft") + "| unfinished")
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as started:
        page.get_by_role("button", name=".game").click()
    assert started.value.path().read_text(encoding="utf-8") == draft
    assert started.value.suggested_filename == "draft.game"


def test_the_grid_and_the_text_share_one_history(page):
    pick(page, "rock")
    text, original = page.locator("#text"), catalog.text_of("rock-paper-scissors")
    text.press("Control+End")
    page.keyboard.type("#x")
    show(page, "Grid")
    click_twice(page, page.get_by_label("Remove row 1"), lambda: settle(page))
    shorter = text.input_value()
    assert subgame.parse(shorter).shape == (2, 3)
    page.keyboard.press("Control+Z")
    expect(page.get_by_label("Name of row 3")).to_have_value("scissors")
    show(page, "Text")
    for _ in range(4):  # and never into the game before
        text.press("Control+Z")
    expect(text).to_have_value(original)
    for _ in range(3):
        text.press("Control+Shift+Z")
    expect(text).to_have_value(shorter)


def test_a_match_lasts_until_the_user_ends_it(page):
    def review():
        settle_match(page)
        return page.locator("#coaching").text_content()

    write(page, game("Mine"))
    show(page, "Play")
    page.get_by_role("button", name="U", exact=True).click()
    before = review()
    assert "1 hand" in before
    assert page.locator("#coaching h2 + p").inner_text().startswith(("Costliest habit", "No decision"))
    write(page, game("Mine, renamed") + " ")
    assert review() == before
    expect(page.locator("#superseded")).to_be_hidden()
    page.get_by_label("Your seat").select_option(index=2)
    expect(page.locator("#superseded")).to_contain_text("from the next match")
    write(page, game("Mine").replace("| U |", "| Up |"))
    expect(page.locator("#superseded")).to_contain_text("The game has changed")
    page.reload()
    assert review() == before
    page.get_by_role("button", name="End this match").click()
    expect(page.locator("#actions button")).to_have_text(["Up", "D"])


def test_a_double_click_makes_one_move_and_a_lost_reply_is_caught_up(page):
    def lose_the_reply(route):
        route.fetch()
        route.fulfill(body=DOWN)

    write(page, "players: A\nA:\n  Go:\n    A:\n      Go:\n        A:\n          Go: 1\n")
    show(page, "Play")
    click_twice(page, page.get_by_role("button", name="Go", exact=True), lambda: settle_match(page))
    expect(page.locator("#moves li")).to_have_count(1)
    page.route("**/job", lose_the_reply)
    page.get_by_role("button", name="Go", exact=True).click()
    expect(page.locator("#prompt")).to_contain_text("does not answer")
    page.unroute("**/job")
    page.get_by_role("button", name="Go", exact=True).click()  # chosen blind, so it is not made
    settle_match(page)
    expect(page.locator("#moves li")).to_have_count(2)


def test_page_down_reads_a_step_to_its_end_and_leaves_the_concept_alone(page):
    page.set_viewport_size({"width": 1280, "height": 520})
    show(page, "Working")
    page.get_by_label("Concept").select_option("spne")
    settle(page)
    page.get_by_label("Concept").focus()
    unread, presses = "answer => answer.scrollHeight - answer.clientHeight - answer.scrollTop", 0
    while page.get_by_label("Step").input_value() in ("0", "1"):
        step, left = page.get_by_label("Step").input_value(), page.locator("#answer").evaluate(unread)
        page.keyboard.press("PageDown")
        settle(page)
        presses += 1
        assert (page.get_by_label("Step").input_value() == step) == (left > 14)
    assert presses > 2
    expect(page.get_by_label("Concept")).to_have_value("spne")


def test_every_value_is_pressed_only_when_it_is_given_and_its_range_can_be_changed(page):
    write(page, catalog.text_of("beer-quiche").replace("p = 9/10", "p = 1"))
    every, highest = page.get_by_label("Every value of p"), page.get_by_label("Highest p")
    every.click()
    expect(highest).to_have_value("1")
    highest.fill("1/4")
    highest.press("Enter")
    expect(page.locator("#summary")).to_contain_text("p ≤ 1/4")
    page.get_by_label("Concept").select_option("correlated")
    expect(every).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#answer h2")).to_contain_text("p = 1")


def test_every_value_of_a_continuous_game_shows_its_range(page):
    write(page, "players: A\nlet c = 1/2\nactions A: x in [0, 1]\npayoff A: c*x - x^2\n")
    page.get_by_label("Every value of c").click()
    expect(page.get_by_label("Highest c")).to_have_value("1")


def test_a_typed_spot_outlives_an_example(page):
    page.goto(page.url + "holdem.html")
    typed = page.get_by_label("Range of IP")
    expect(typed).not_to_have_value("")
    typed.fill("72o")
    page.get_by_label("Examples").select_option(index=1)
    expect(typed).not_to_have_value("72o")
    page.get_by_label("Examples").select_option(page.locator("#earlier option").get_attribute("value"))
    expect(typed).to_have_value("72o")


def test_only_what_applies_to_the_game_is_offered(page):
    pick(page, "beer")
    page.get_by_label("Concept").select_option("intuitive")
    pick(page, "chicken")
    expect(page.get_by_label("Concept")).to_have_value("nash")
    assert len(rows(page)) == 3
    show(page, "Dominance")
    pick(page, "gloves")
    expect(page.locator("#concept option")).to_have_text(
        ["Shapley value", "Banzhaf index", "Core", "Nucleolus"]
    )
    expect(page.locator("#views button:enabled")).to_have_text(["Equilibria", "Working"])
    expect(page.locator("#answer")).to_contain_text("Shapley")


def test_pasted_payoffs_keep_the_names_and_a_mistake_marks_its_cell(page):
    pick(page, "stag hunt")
    show(page, "Grid")
    paste(page, "9, 8\t7, 6\n5, 4\t3, 2\n")  # with the focus still on the tab
    expect(page.get_by_label("Column player's payoff in row 2, column 1")).to_have_value("4")
    assert rows(page)[0][:3] == ["stag", "stag", "9, 8"]
    wrong = page.get_by_label("Row player's payoff in row 2, column 2")
    wrong.fill("3 +")
    page.get_by_label("Row player's payoff in row 2, column 1").fill("1/2")
    settle(page)
    expect(page.locator("#grid [aria-invalid=true]")).to_have_value("3 +")
    page.get_by_role("button", name="Go to the cell").click()
    expect(wrong).to_be_focused()


def test_two_sheets_read_as_one_game_are_named(page, tmp_path):
    book = openpyxl.Workbook()
    for sheet, payoff in ((book.active, 1), (book.create_sheet("Other"), 2)):
        for row in ([None, "L", "R"], ["U", payoff, 0], ["D", 0, 3]):
            sheet.append(row)
    book.save(path := tmp_path / "two.xlsx")
    page.get_by_role("button", name="Open or paste").click()
    page.locator("#file").set_input_files(path)
    expect(page.locator("#as-read")).to_contain_text(re.compile("'Other' were read together.*“Sheet”"))
