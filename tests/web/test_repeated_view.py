"""The view of a repeated game, in a real browser."""

from playwright.sync_api import expect
from served import pick, settle

from subgame.repeated.strategies import BUILT_IN


def test_each_question_about_a_repeated_game(page):
    def choose(field, value):
        page.locator(f"#repeated-{field}").select_option(value)
        settle(page)

    pick(page, "Axelrod's dilemma")
    page.get_by_role("tab", name="Repeated").click()
    answer = page.locator("#answer")
    expect(answer).to_contain_text("the trigger strategy is a subgame-perfect equilibrium")
    choose("question", "test")
    expect(answer).to_contain_text("everyone playing tit-for-tat")
    assert set(page.locator("#repeated-strategy option").all_inner_texts()) == {*BUILT_IN, "Write your own"}
    choose("strategy", "written")
    expect(answer).to_contain_text("everyone playing the written strategy")
    page.locator("#repeated-text").fill("notes.txt")
    page.locator("#repeated-text").blur()
    expect(answer).to_contain_text("cannot read 'notes.txt'")
    expect(page.locator("#mistake")).to_be_hidden()
    choose("question", "payoffs")
    page.locator("#repeated-discount").fill("1/2")
    page.keyboard.press("Enter")
    expect(page.locator("#picture")).to_contain_text("Equilibrium payoffs at δ = 1/2")
    choose("question", "tournament")
    expect(page.locator("#picture")).to_contain_text("generous-tit-for-tat")
    choose("question", "rounds")
    expect(answer).to_contain_text("no threat works")
