"""The things that a visitor does in any browser. Selectors are CSS."""

import shutil
import time
from contextlib import contextmanager

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

# Only ends a test that hangs; no test measures time.
PATIENCE_SECONDS = 30

EDITOR = "document.querySelector('.CodeMirror').CodeMirror"


def find_program(*names):
    return next(filter(None, map(shutil.which, names)), None)


class Visitor:
    """`driver` is Selenium's, for whatever is not here."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, contest, address="#/"):
        """Loads the site afresh, so that nothing of the page before is left to be found."""
        self.driver.get("about:blank")
        self.driver.get(f"{contest.site}/{address}")

    def go(self, address):
        """Goes there as a link would, which is quicker than loading the site again."""
        script = "document.getElementById('page').replaceChildren(); location.hash = arguments[0]"
        self.run(script, address)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, look, what="it"):
        """The first true value that `look` gives."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                if seen := look():
                    return seen
            except StaleElementReferenceException:
                pass
            time.sleep(0.03)
        shown = self.run("return document.body.innerText")
        raise AssertionError(f"{what} never came. The page says:\n{shown}")

    def all(self, selector):
        """What matches now, without waiting."""
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, text=""):
        """Waits for an element that matches and holds `text`."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .find((element) => element.textContent.includes(arguments[1]))"""
        return self.until(lambda: self.run(script, selector, text), f"{selector} {text!r}")

    def click(self, selector, text=""):
        self.until(lambda: self.find(selector, text).click() is None)

    def double_click(self, selector, text=""):
        ActionChains(self.driver).double_click(self.find(selector, text)).perform()

    def fill(self, **fields):
        """Replaces what is in the inputs of these names."""
        for name, text in fields.items():
            field = self.find(f":is(input, textarea)[name={name}]")
            field.clear()
            field.send_keys(text)

    def value(self, name):
        return self.find(f"[name={name}]").get_property("value")

    def texts(self, selector):
        """Of what matches now, without waiting."""
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(script, selector)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    @contextmanager
    def holding(self, key):
        ActionChains(self.driver).key_down(key).perform()
        try:
            yield
        finally:
            ActionChains(self.driver).key_up(key).perform()

    def send(self, **fields):
        """Fills in a form's fields, and sends it with the Enter key."""
        self.fill(**fields)
        self.press(Keys.ENTER)

    @property
    def source(self):
        """What is in the editor."""
        self.find(".CodeMirror")
        return self.run(f"return {EDITOR}.getValue()")

    def paste(self, source):
        """Replaces what is in the editor, and leaves the caret at the end."""
        self.find(".CodeMirror")
        script = f"""const editor = {EDITOR};
            editor.focus();
            editor.execCommand("selectAll");
            editor.replaceSelection(arguments[0], "end", "paste")"""
        self.run(script, source)
