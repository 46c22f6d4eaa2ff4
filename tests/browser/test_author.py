"""Signing up, writing a bot and reading the manual, in a browser."""


def test_an_unknown_address_says_so(serve, browser):
    browser.open(serve(), "#/nowhere")
    assert "no such page" in browser.find("[role=alert]").text
