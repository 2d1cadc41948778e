from playwright.sync_api import expect


def test_a_river_is_painted_solved_browsed_and_played(page):
    page.get_by_role("link", name="Hold'em").click()
    expect(page.locator("#range-size")).to_contain_text("554")
    painter, oop = page.locator("#painter"), page.get_by_label("Range of OOP")
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#range-size")).to_contain_text("0 of")
    painter.get_by_role("button", name="AA").click()
    expect(oop).to_have_value("AA")
    painter.get_by_role("button", name="JTs").press("Enter")
    expect(oop).to_have_value("AA, JTs")
    page.get_by_label("Board", exact=True).fill("Ks 7d 4h 3c")
    page.locator("#deck").get_by_role("button", name="2s").click()
    for name, value in {"Range of IP": "QQ, Qx", "Pot": "100", "Stack": "100", "Bets": "100%"}.items():
        page.get_by_label(name, exact=True).fill(value)
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("alert")).to_contain_text("'Qx'")

    page.get_by_label("Range of IP").fill("QQ")
    page.get_by_role("button", name="Solve").click()
    page.get_by_role("button", name="all-in 100: 90.0%").click()
    expect(page.locator("#situation")).to_contain_text("IP to act, with 100 to call")
    expect(page.locator("#hands tbody tr")).to_have_count(6)
    page.get_by_role("tab", name="Explain").click()
    expect(page.locator("#working")).to_contain_text("100/300 = 33.3% equity")

    page.get_by_role("tab", name="Play from here").click()
    page.get_by_role("button", name="Next hand").click()  # OOP has bet already, and so has no decision
    page.locator("#moves").get_by_role("button", name="call").click()
    expect(page.locator("#story")).to_contain_text("Coach: good")
    expect(page.locator("#story")).to_contain_text("OOP shows")
    expect(page.locator("#review")).to_contain_text("2 hands against the solution")
