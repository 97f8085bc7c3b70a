"""The Designer desk for a game whose levels have no map, and whose kit brings its tables."""

from playwright.sync_api import expect

from tests.studio.using import button, visit, without_the_engine
from tests.support.browser import browser  # noqa: F401
from tests.support.decks import duel
from tests.support.studio import read_json
from tests.support.watching import eventually


def test_a_deck_and_a_card_are_changed_in_forms(page, studio):
    without_the_engine(page)
    folder = visit(page, studio, "designer", "duel", duel())
    count = page.locator('[id="level.deck.guard"]')
    count.fill("2")
    count.press("Enter")
    eventually(lambda: read_json(folder / "graph.json")["level"]["deck"]["guard"] == 2)
    expect(button(page, "Map")).to_have_count(0)

    button(page, "Tables").click()
    page.get_by_text("starter skill, 1 energy: Gain 5 block.").click()
    actions = page.locator('[id="tables.cards.rows.1.do"]')
    actions.fill("block(6)\ndraw(1)")
    actions.blur()
    expect(page.get_by_text("Gain 6 block. Draw 1 card.")).to_be_visible()
