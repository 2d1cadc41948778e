"""What is on the page can be found, and read from the back of a room."""

import pytest
from page_use import show
from playwright.sync_api import expect
from served import pick, settle

from subgame.base.voice import command, option, speaking
from subgame.web.fields import Fields
from subgame.web.jobs import catalog
from subgame.web.voice import PageVoice

# Each text that is smaller than 11 px on the screen, and each table that is wider than its room.
FAULTS = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const size = (one) => parseFloat(getComputedStyle(one).fontSize) * (one.getScreenCTM?.().a ?? 1);
  const cut = (table) => {
    const room = table.closest(".report, .grid").getBoundingClientRect();
    return table.getBoundingClientRect().right > Math.min(room.right, innerWidth) + 1;
  };
  return [
    ...shown("svg text, .report :is(p, td, th), button, label").filter((one) => size(one) < 11),
    ...shown(".report table, .grid table").filter(cut),
  ].map((one) => `${one.tagName}: ${one.textContent.slice(0, 40)}`);
}"""
OPEN = "async (game) => (await import('./js/state.js')).openGame(game, { seconds: 1, view: 'equilibria' })"
LAPTOP, PROJECTOR, PHONE = ({"width": x, "height": y} for x, y in ((1280, 720), (1920, 1080), (360, 700)))


def faults(page):
    page.evaluate("async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame); }")
    return page.evaluate(FAULTS)


def test_no_text_is_small_and_no_table_is_cut_off_in_the_whole_catalog(page):
    page.set_viewport_size(LAPTOP)
    found = {}
    for shelf in next(catalog.list_catalog(Fields({})))["catalog"].values():
        for entry in shelf:
            page.evaluate(OPEN, entry["game"])
            page.wait_for_selector("#view[aria-busy=false]")
            found[entry["name"]] = page.evaluate(FAULTS)
    assert "battle-of-the-sexes" in found
    assert {name: own for name, own in found.items() if own} == {}


def test_every_view_can_be_read_on_a_laptop_a_projector_and_a_phone(page):
    pick(page, "rock")
    show(page, "Grid")
    for size in (LAPTOP, PHONE, PROJECTOR):
        page.set_viewport_size(size)
        if size is PROJECTOR:
            page.get_by_role("button", name="Present").click()
        for view in ("Working", "Dominance", "Analysis", "Population", "Repeated", "Play", "Equilibria"):
            show(page, view)
            assert faults(page) == [], (size, view)
    assert page.locator("#answer").evaluate("answer => parseFloat(getComputedStyle(answer).fontSize)") >= 30
    page.keyboard.press("Escape")
    expect(page.locator("#editor")).to_be_visible()


def test_a_large_picture_is_zoomed_and_dragged_and_shows_values(page):
    def width():
        return page.locator("#picture svg").bounding_box()["width"]

    pick(page, "kuhn")
    cell = page.locator("#picture rect[data-hint*=fold]").first
    cell.hover(force=True)
    expect(page.locator("#hovered")).to_have_text(cell.get_attribute("data-hint"))
    before = width()
    for _ in range(4):
        page.get_by_label("Zoom in").click()
    assert width() == pytest.approx(before * 1.3**4, rel=0.01)
    page.locator("#picture").hover()
    left = page.locator("#picture").evaluate("frame => frame.scrollLeft")
    page.mouse.down()
    page.mouse.move(100, 400, steps=2)
    page.mouse.up()
    assert page.locator("#picture").evaluate("frame => frame.scrollLeft") > left
    page.get_by_role("button", name="Fit").click()
    assert width() <= page.locator("#picture").bounding_box()["width"]


def test_the_assortment_has_a_slider_and_a_start_may_be_a_mixture(page):
    pick(page, "prisoner's dilemma")
    show(page, "Population")
    page.get_by_label("Every value of Assortment").click()
    expect(page.locator("#summary")).to_contain_text("changes at r = 1/5 and at r = 3/7")
    page.locator("#picture svg").hover()
    expect(page.locator("#hovered")).to_contain_text("r ≈ 0.4")
    page.get_by_role("slider", name="Assortment").press("ArrowRight")
    expect(page.locator("#answer")).to_contain_text("1/20")
    page.locator("#start").fill("1/4 silent + 3/4 confess")
    page.keyboard.press("Enter")
    expect(page.locator("#answer table", has_text="Time")).to_contain_text("0.75")


def test_the_picture_follows_the_step(page):
    pick(page, "signaling")
    expect(page.locator("#picture")).to_contain_text("Job-market signalling")
    pick(page, "horse")
    page.get_by_label("Concept").select_option("sequential")
    show(page, "Working")
    step = page.get_by_label("Step").locator("option", has_text="Why equilibrium 2 holds")
    page.get_by_label("Step").select_option(step.get_attribute("value"))
    expect(page.locator("#picture")).to_contain_text("equilibrium 2 of")

    page.locator("#text").fill("| | L | R |\n| U | 1, 1 | 1, 0 |\n| D | 0, 0 | 0, 2 |")
    show(page, "Dominance")
    page.get_by_label("Round by round").check()
    for struck, title in enumerate(("Which strategies", "Round 1", "Round 2")):
        settle(page)
        expect(page.locator("#answer")).to_contain_text(title)
        expect(page.locator("#picture circle")).to_have_count(struck)  # each has its round in a badge
        page.get_by_role("button", name="Next ›").click()


def test_the_theme_follows_the_system_until_it_is_chosen(page):
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_role("button", name="Dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_advice_names_a_control_only_where_it_is():
    with speaking(PageVoice("equilibria", absent=["vary", "symmetric"])):
        assert option("pure") == "“Pure only”"
        for advice in (option("vary"), option("weak"), option("concept", "symmetric"), command("evolve")):
            assert advice.endswith("(on the command line)")
        assert command("solve", option("method", "search")).startswith("subgame solve GAME --method search (")
    with speaking(PageVoice("play", views=["play", "analysis"])):
        assert command("analyse") == "“Analysis”"
        assert "Download" not in option("json")
