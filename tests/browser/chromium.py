"""Headless Chromium, and the things that a visitor does in it. Selectors are CSS."""

import json
import os
import re
import shutil
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

# Only ends a test that hangs; no test measures time.
PATIENCE_SECONDS = 30

FLAGS = [
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
]


def on_path(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on the PATH: run scripts/install-deps browser"
    return found


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = on_path("chromium", "chromium-browser")
    # Chromium's own sandbox refuses to start as root.
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(on_path("chromedriver")), options=options)


class Browser:
    """One test's use of the browser. `driver` is Selenium's, for whatever is not here."""

    def __init__(self, driver):
        self.driver = driver
        self.origins = set()
        self.refusals = set()
        self.scripts = []

    def open(self, contest, address="#/"):
        """Loads the site afresh, so that nothing of the page before is left to be found."""
        origin = "http://%s:%d" % contest.http
        self.origins.add(origin)
        self.driver.get("about:blank")
        self.driver.get(f"{origin}/{address}")

    def sign_in(self, contest, name, token):
        """Takes effect at the next `open`."""
        self.open(contest, "#/account")
        self.find("#page h1")
        session = json.dumps({"name": name, "token": token})
        self.run("localStorage.setItem('koth.session.v1', arguments[0])", session)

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

    def hurry(self):
        """Makes each page's replays and pauses pass many times faster."""
        self.before_each_page(
            """const { requestAnimationFrame: onFrame, setTimeout: after } = window;
            window.requestAnimationFrame = (draw) => onFrame((now) => draw(100 * now));
            window.setTimeout = (wake, delay) => after(wake, delay > 10000 ? delay : delay / 20)"""
        )

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    @contextmanager
    def holding(self, key):
        ActionChains(self.driver).key_down(key).perform()
        try:
            yield
        finally:
            ActionChains(self.driver).key_up(key).perform()

    def use_phone(self, width=375, height=667):
        """A small screen that is worked by touch."""
        self.resize(width, height)
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def touch(self, phase, *fingers):
        """Tells of all the fingers that are down, at a "Start", a "Move" or the "End"."""
        points = [{"id": index, "x": x, "y": y} for index, (x, y) in enumerate(fingers)]
        event = {"type": f"touch{phase}", "touchPoints": points}
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def middle(self, selector, text=""):
        script = """const { x, y, width, height } = arguments[0].getBoundingClientRect();
            return [x + width / 2, y + height / 2]"""
        return self.run(script, self.find(selector, text))

    def tap(self, selector, text=""):
        self.touch("Start", self.middle(selector, text))
        self.touch("End")

    def record_tones(self):
        """Makes each page keep the pitch of every note that it plays, in `tones`."""
        self.before_each_page(
            """window.tones = [];
            const { setValueAtTime } = AudioParam.prototype;
            AudioParam.prototype.setValueAtTime = function (value, time) {
              if (this.defaultValue === 440) tones.push(value);
              return setValueAtTime.call(this, value, time);
            }"""
        )

    def record_vibrations(self):
        """Makes each page keep the length of every vibration, in `vibrations`."""
        self.before_each_page(
            "window.vibrations = []; navigator.vibrate = (length) => vibrations.push(length)"
        )

    def record_webgl(self):
        """Makes each page count its WebGL `contexts` and `buffers`, and keep its pictures."""
        self.before_each_page(
            """Object.assign(window, { contexts: 0, buffers: 0 });
            const { getContext } = HTMLCanvasElement.prototype;
            HTMLCanvasElement.prototype.getContext = function (kind, options) {
              if (kind !== "webgl") return getContext.call(this, kind, options);
              contexts++;
              return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
            };
            for (const [name, change] of [["createBuffer", 1], ["deleteBuffer", -1]]) {
              const method = WebGLRenderingContext.prototype[name];
              WebGLRenderingContext.prototype[name] = function (...given) {
                buffers += change;
                return method.apply(this, given);
              };
            }"""
        )

    def count_pixels(self, condition):
        """Of the recorded WebGL picture: those whose `r`, `g` and `b` meet a JavaScript test."""
        return self.run(
            f"""const canvas = document.querySelector(".glass canvas");
            const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
            pen.drawImage(canvas, 0, 0);
            const {{ data }} = pen.getImageData(0, 0, canvas.width, canvas.height);
            let count = 0;
            for (let at = 0; at < data.length; at += 4) {{
              const r = data[at], g = data[at + 1], b = data[at + 2];
              if ({condition}) count++;
            }}
            return count"""
        )

    def lack_webgl(self):
        self.before_each_page(
            """const { getContext } = HTMLCanvasElement.prototype;
            HTMLCanvasElement.prototype.getContext = function (kind, options) {
              return kind === "2d" ? getContext.call(this, kind, options) : null;
            }"""
        )

    def record_scenes(self):
        """Makes each page keep its latest live game's `stream`, and the `scenes` that it brings."""
        self.before_each_page(
            """window.EventSource = class extends EventSource {
              constructor(address) {
                super(address);
                window.stream = this;
                const kept = (window.scenes = []);
                this.addEventListener("scene", ({ data }) => kept.push(JSON.parse(data)));
                this.addEventListener("rewind", ({ data }) => kept.splice(JSON.parse(data).step));
              }
            }"""
        )

    def until_scene(self, condition):
        """Waits for a recorded scene `s` of which a JavaScript expression holds."""
        return self.until(lambda: self.run(f"return window.scenes?.find((s) => {condition})"))

    def look_away(self):
        """Hides the page behind another tab, and comes back to it."""
        tab = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        self.driver.close()
        self.driver.switch_to.window(tab)

    def before_each_page(self, script):
        """Runs a script ahead of the site's own, in every page that this test opens."""
        command = "Page.addScriptToEvaluateOnNewDocument"
        in_a_block = f"{{\n{script}\n}}"  # so that two scripts may use one name
        self.scripts.append(self.driver.execute_cdp_cmd(command, {"source": in_a_block}))

    def download(self, selector, folder, text="", name=None):
        """Clicks a link to a file, or a button that saves `name`, and gives the file's path."""
        behaviour = {"behavior": "allow", "downloadPath": str(folder)}
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        path = folder / (name or self.find(selector, text).get_dom_attribute("download"))
        self.click(selector, text)
        self.until(lambda: path.exists() and path.stat().st_size, path.name)
        return path

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def screenshot(self, path, width=1280):
        """Saves the whole page, as it is laid out at this width."""
        self.resize(width, 800)
        self.resize(width, self.run("return document.documentElement.scrollHeight"))
        self.driver.save_screenshot(str(path))

    def expect_refusal(self, status):
        """Chromium logs each refusal by the API as an error. This HTTP status is meant to come."""
        self.refusals.add(status)

    def leave(self):
        """Clears up for the next test, and gives the console's errors."""
        self.driver.get("about:blank")
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": False})
        for script in self.scripts:
            self.driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)
        for origin in self.origins:
            stores = {"origin": origin, "storageTypes": "local_storage"}
            self.driver.execute_cdp_cmd("Storage.clearDataForOrigin", stores)
        messages = [entry["message"] for entry in self.driver.get_log("browser")]
        return [message for message in messages if not self._is_expected(message)]

    def _is_expected(self, message):
        refusal = re.search(r"/api/v1/.* responded with a status of (\d+)", message)
        return refusal and int(refusal[1]) in self.refusals
