"""Headless Chromium, and the things that only it lets a test do."""

import json
import os
import re
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from visitor import Visitor, find_program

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
    # The browser ends when this closes. Its driver would kill only the script that starts it.
    "--remote-debugging-pipe",
]

# Calls that the oldest browsers in docs/site.md lack. The type checker refuses newer JavaScript.
FORGET_NEWER_CALLS = """delete AbortSignal.any;
delete URL.parse;
delete URL.canParse;
for (const verb of ["show", "hide", "toggle"]) delete HTMLElement.prototype[`${verb}Popover`]"""


def on_path(*names):
    found = find_program(*names)
    assert found, f"{names[0]} is not on the PATH: run scripts/install-deps browser"
    return found


def start_chromium(is_whole):
    """The headless shell takes half the CPU time of the whole browser, but never hides a tab."""
    options = webdriver.ChromeOptions()
    shell = [] if is_whole else ["chromium-headless-shell"]
    options.binary_location = on_path(*shell, "chromium", "chromium-browser")
    # Chromium's own sandbox refuses to start as root.
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    options.accept_insecure_certs = True  # the tests' own are self-signed
    driver = webdriver.Chrome(service=Service(on_path("chromedriver")), options=options)
    driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": FORGET_NEWER_CALLS})
    return driver


class Browser(Visitor):
    """One test's use of the browser."""

    def __init__(self, driver):
        super().__init__(driver)
        self.origins = set()
        self.refusals = set()
        self.scripts = []
        self.may_be_offline = False

    def open(self, contest, address="#/"):
        self.origins.add(contest.site)
        super().open(contest, address)

    def sign_in(self, contest, name, token):
        """Takes effect at the next `open`."""
        self.open(contest, "#/account")
        self.find("#page h1")
        session = json.dumps({"name": name, "token": token, "isSaved": True})
        self.run("localStorage.setItem('koth.session.v1', arguments[0])", session)

    def hurry(self):
        """Makes each page's replays and pauses pass many times faster."""
        self.before_each_page(
            """const { requestAnimationFrame: onFrame, setTimeout: after } = window;
            window.requestAnimationFrame = (draw) => onFrame((now) => draw(100 * now));
            window.setTimeout = (wake, delay) => after(wake, delay > 10000 ? delay : delay / 20)"""
        )

    def draw_seldom(self):
        """Slows each page's animations to ten pictures a second, since software draws them."""
        self.before_each_page(
            """const { requestAnimationFrame: onFrame, setTimeout: after } = window;
            const seen = new WeakSet();
            window.requestAnimationFrame = (draw) => {
              if (seen.has(draw)) return after(() => onFrame(draw), 100);
              seen.add(draw);
              return onFrame(draw);
            }"""
        )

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
                const kept = window.stream?.url === this.url ? scenes : (window.scenes = []);
                window.stream = this;
                this.addEventListener("scene", ({ data }) => kept.push(JSON.parse(data)));
                this.addEventListener("rewind", ({ data }) => kept.splice(JSON.parse(data).step));
              }
            }"""
        )

    def until_scene(self, condition):
        """Waits for a recorded scene `s` of which a JavaScript expression holds."""
        return self.until(lambda: self.run(f"return window.scenes?.find((s) => {condition})"))

    @contextmanager
    def another_tab(self):
        """Works in a new tab, which is then closed."""
        assert "shell" not in self.driver.name, "mark this test whole_browser"
        tab = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        try:
            yield
        finally:
            self.driver.close()
            self.driver.switch_to.window(tab)

    def look_away(self):
        """Hides the page behind another tab, and comes back to it."""
        with self.another_tab():
            pass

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

    def outside_window(self, selector):
        """The classes of the elements that match, and are not wholly in the window."""
        script = """return [...document.querySelectorAll(arguments[0])].filter((element) => {
              const { left, top, right, bottom } = element.getBoundingClientRect();
              return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
            }).map((element) => element.className)"""
        self.find(selector)
        return self.run(script, selector)

    @contextmanager
    def offline(self, pattern="*"):
        """Fails every request whose address matches."""
        self.may_be_offline = True
        self.driver.execute_cdp_cmd("Network.enable", {})
        self.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": [pattern]})
        try:
            yield
        finally:
            self.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": []})
            self.driver.execute_cdp_cmd("Network.disable", {})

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
        if self.may_be_offline and "net::ERR_" in message:
            return True
        refusal = re.search(r"/api/v1/.* responded with a status of (\d+)", message)
        return refusal and int(refusal[1]) in self.refusals
