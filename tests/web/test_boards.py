"""Board games on the page."""

from playwright.sync_api import expect
from served import pick, settle


def test_nim_is_solved_and_played_with_its_stones(page):
    pick(page, "nim")
    expect(page.locator("#answer")).to_contain_text("First wins in 11 moves")
    page.get_by_role("tab", name="Play").click()
    settle(page)
    expect(page.locator("#board .stone")).to_have_count(12)
    for move in ("C-5", "A-3"):
        page.get_by_role("button", name=move, exact=True).click()
    expect(page.locator("#prompt")).to_have_text("You lose.")
