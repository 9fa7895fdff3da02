"""The playground as a visitor sees it, on a static host that can be cut off."""

import re
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from selenium.common import TimeoutException
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 300  # seconds; only so that a failure does not hang the tests
# Only a script of the page's own is sure to follow its import map.
EDITOR = """
const [name, insert] = arguments;
const textContent = `import { EditorView } from "@codemirror/view"; window.take(EditorView);`;
return new Promise((resolve) => {
    window.take = resolve;
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { type: "module", textContent }));
}).then((EditorView) => {
    const view = EditorView.findFromDOM(document.getElementById(name));
    if (insert !== null) view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    return view.state.doc.toString();
});
"""


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.is_cut_off:
            self.server.refused.append(self.path)
        elif self.path.endswith(self.server.missing):
            self.send_error(404)
        else:
            super().do_GET()

    def handle(self):
        with suppress(ConnectionError):  # the page gave up a download
            super().handle()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # the browser's cache must not help
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as host:
        host.is_cut_off, host.refused, host.missing = False, [], ()
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


class Playground:
    def __init__(self, tab, host, address):
        self.tab, self.host, self.address = tab, host, address

    def wait_until(self, condition):
        return WebDriverWait(self.tab.driver, PATIENCE, 0.1).until(lambda _: condition())

    def wait_for(self, selector, pattern):
        """The text of these elements, once it has the pattern."""
        try:
            found = self.wait_until(lambda: re.search(pattern, "".join(self.tab.texts(selector))))
        except TimeoutException:
            raise AssertionError(f"{selector} has {self.tab.texts(selector)}") from None
        return found.string

    def resize(self, size):
        driver, self.tab.size = self.tab.driver, size
        viewport = {"width": size[0], "height": size[1]}
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport=viewport
        )

    def tap(self, selector, kind="mouse"):
        self.tab.run("arguments[0].scrollIntoView({block: 'nearest'})", self.tab.find(selector))
        self.tab.touch(selector, kind=kind)

    def retype(self, *keys):
        """Select all of the program and type another, key by key."""
        self.tap("#program .cm-scroller")
        self.tab.press("a", holding=Keys.CONTROL)
        self.tab.press(*keys)

    def focus(self):
        """The id of what has the focus, or of the nearest element around it that has one."""
        return self.tab.run("return document.activeElement.closest('[id]')?.id")

    def tab_to(self, id, backwards=False):
        for _ in range(60):
            if self.focus() == id:
                return
            if self.focus() == "program":
                self.tab.press(Keys.ESCAPE)
            self.tab.press(Keys.TAB, holding=Keys.SHIFT if backwards else None)
        raise AssertionError(f"Tab does not reach #{id}")

    def listed(self, group="Your programs"):
        titles = self.tab.texts(f"#choice [label='{group}'] option")
        return [title.removeprefix("✎ ") for title in titles]

    def wait_for_dialog(self):
        self.wait_until(lambda: self.tab.texts("dialog[open]"))

    def wait_for_no_dialog(self):
        script = "return document.querySelector('dialog[open]') || history.state"
        self.wait_until(lambda: not self.tab.run(script))

    @contextmanager
    def in_viewer(self):
        self.wait_until(lambda: self.tab.run("return document.activeElement.matches('iframe')"))
        self.tab.driver.switch_to.frame(self.tab.find("iframe"))
        try:
            yield
        finally:
            self.tab.driver.switch_to.default_content()

    def text_of(self, editor):
        return self.tab.run(EDITOR, editor, None)

    def write(self, program, input=""):
        self.tab.run(EDITOR, "program", program)
        self.tab.run(EDITOR, "input", input)

    def choose(self, value):
        script = "choice.value = arguments[0]; choice.dispatchEvent(new Event('change'))"
        self.tab.run(script, value)

    def run(self, button="#run", kind="mouse"):
        """The output, once the run has ended. A busy machine may need more than the time limit."""
        self.tab.run("document.getElementById('status').textContent = ''")
        self.tap(button, kind)
        self.wait_for("#status", "finished|failed|stopped")
        if self.tab.texts("#longer"):
            return self.run("#longer", kind)
        return self.tab.text("#output")

    def link(self):
        self.tab.click("#share")
        self.wait_for_dialog()
        self.tab.click("#share-dialog form button:last-child")
        self.wait_for_no_dialog()
        return self.tab.find("#link").get_property("value")
