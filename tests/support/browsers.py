"""A page in Chromium or in Firefox, through WebDriver."""

import os
import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP, PHONE, LANDSCAPE = (1280, 720), (390, 700), (780, 340)

WATCH_FOR_ERRORS = """() => {
    window.problems = [];
    addEventListener("error", (event) => problems.push(event.message));
    addEventListener("securitypolicyviolation", (event) => problems.push(event.blockedURI));
}"""


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"there is no {names[0]} on PATH"
    return path


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = program("chromium", "chromium-browser"), True
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in ["--headless", *QUIET_CHROMIUM, *["--no-sandbox"] * is_root]:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program("firefox-esr", "firefox"), True
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


BROWSERS = {"chromium": chromium, "firefox": firefox}


@contextmanager
def opened(name):
    with BROWSERS[name]() as driver:
        driver.script.add_preload_script(function_declaration=WATCH_FOR_ERRORS)
        yield Tab(driver)


class Tab:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script
        self.size = None

    def open(self, address, size=DESKTOP):
        if size != self.size:
            self.size, viewport = size, {"width": size[0], "height": size[1]}
            context = self.driver.current_window_handle
            self.driver.browsing_context.set_viewport(context=context, viewport=viewport)
        self.arrive(lambda: self.driver.get(address))

    def reload(self):
        self.arrive(self.driver.refresh)

    def arrive(self, navigate):
        """Firefox may answer before the new page has run its script."""
        self.run("document.title = ''")
        navigate()
        self.wait_until(
            lambda: self.run("return document.readyState == 'complete' && document.title")
        )

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def each(self, selector, expression):
        """The expression's value for each element `e` that is shown."""
        shown = "[...document.querySelectorAll(arguments[0])].filter((e) => !e.closest('[hidden]'))"
        return self.run(f"return {shown}.map((e) => {expression})", selector)

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def text(self, selector):
        [text] = self.texts(selector)
        return text

    def box(self, selector):
        return self.each(selector, "e.getBoundingClientRect().toJSON()")[0]

    def press(self, *keys, holding=None):
        actions = webdriver.ActionChains(self.driver)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            actions.send_keys(*keys).perform()

    def touch(self, selector, across=0.5, down=0.5, kind="touch"):
        """Tap an element, so far across it and down it."""
        box = self.box(selector)
        actions = ActionBuilder(self.driver, mouse=PointerInput(kind, kind), duration=0)
        x, y = box["x"] + across * box["width"], box["y"] + down * box["height"]
        actions.pointer_action.move_to_location(round(x), round(y)).pointer_down().pointer_up()
        actions.perform()

    def click(self, selector, across=0.5, down=0.5):
        self.touch(selector, across, down, "mouse")

    def wait_until(self, condition):
        WebDriverWait(self.driver, 60, 0.05).until(lambda _: condition())
