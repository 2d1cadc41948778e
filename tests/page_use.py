"""What a person does on the page, for the tests of it."""

from playwright.sync_api import expect
from served import settle


def write(page, text):
    page.get_by_label("The game as text").fill(text)
    settle(page)


def show(page, tab):
    page.get_by_role("tab", name=tab).click()
    settle(page)


def rows(page):
    """The cells of the answer's first table."""
    settle(page)
    cells = "rows => rows.map((row) => [...row.cells].map((cell) => cell.innerText.trim()).filter(Boolean))"
    return page.locator("#answer table").first.locator("tbody tr").evaluate_all(cells)


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+V")


def click_twice(page, target, between):
    """A double click, with the page catching up `between` its halves."""
    target.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        between()


def settle_match(page):
    settle(page)
    expect(page.locator("#match")).to_have_attribute("aria-busy", "false")
