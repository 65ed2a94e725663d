"""One window, used as a player does. What Playwright also has goes by Playwright's name."""

import time
from types import SimpleNamespace

from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Firefox

from tests.support.pages.browser import on_plain_http
from tests.support.server import until

PATIENCE = 90

# WebKit's driver tells of no errors, so each page is made to note its own. Importing a module again
# throws whatever it threw as it loaded, and is waited for, since leaving the page would fail it.
SETTLED = """() => {
    const root = document.documentElement;
    if (document.readyState !== "complete" || !location.host) return false;
    if (window.watched === undefined) {
        window.watched = false;
        const note = (error) => localStorage.setItem(`error: ${error}`, location.pathname);
        addEventListener("error", ({ message }) => note(message));
        addEventListener("unhandledrejection", ({ reason }) => note(reason));
        addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
        const modules = [...document.querySelectorAll("[type=module]")];
        Promise.all(modules.map(({ src }) => import(src).catch(note)))
            .then(() => (window.watched = true));
    }
    return window.watched && !root.hasAttribute("data-busy");
}"""

# The middle of what has that label or selector, in the open sheet if there is one.
AIM = """([what, within]) => {
    const sheet = document.querySelector("#overlay:not([hidden])");
    const scope = sheet ?? document.querySelector(within);
    const isCalled = (each) => [each, ...each.querySelectorAll("*")]
        .some((part) => part.textContent.trim().replace(/…$/, "") === what);
    const found = /^[#.[]/.test(what) ? [...document.querySelectorAll(what)]
        : [...scope?.querySelectorAll("button, a, label.choice") ?? []].filter(isCalled);
    const target = found.find((each) => each.checkVisibility() && !each.disabled);
    for (const block of target ? ["nearest", "center"] : []) {
        target.scrollIntoView({ block });
        const { x, y, width, height } = target.getBoundingClientRect();
        const spot = [x + width / 2, y + height / 2].map(Math.round);
        if (target.contains(document.elementFromPoint(...spot))) return spot;
    }
}"""
TEXTS = "(selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent)"


class Screen:
    def __init__(self, browser, pictures):
        self._browser, self._window = browser, browser.current_window_handle
        self._pictures = pictures
        browser.in_use = self

    @property
    def browser(self):
        if self._browser.in_use is not self:
            self._browser.switch_to.window(self._window)
            self._browser.in_use = self
        return self._browser

    def evaluate(self, source, argument=None):
        script = f"const it = (\n{source}\n); return it?.call ? it(arguments[0]) : it"
        return self.browser.execute_script(script, argument)

    def until(self, read, what):
        """The first true value. A page that is being left can't be read, so it is read again."""
        deadline, trouble = time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline:
            try:
                if self.evaluate(SETTLED) and (value := read()):
                    return value
            except WebDriverException as error:
                trouble = error
            time.sleep(0.1)
        raise AssertionError(
            f"gave up waiting for {what}: see {self.picture('stuck')}"
        ) from trouble

    def goto(self, link):
        self.browser.get(on_plain_http(link))
        self.until(lambda: self.evaluate("!isSecureContext"), link)
        return SimpleNamespace(ok=self.browser.title != "That didn't work")

    def reload(self):
        self.evaluate("() => { window.old = true }")
        self.browser.refresh()
        self.until(lambda: self.evaluate("() => !window.old"), "the reload")

    def set_viewport_size(self, size):
        browser, wanted = self.browser, [size["width"], size["height"]]
        if isinstance(browser, Firefox):  # Its window is never as narrow as a phone.
            browser.browsing_context.set_viewport(context=self._window, viewport=size)
        else:
            frame = self.evaluate("() => outerHeight - innerHeight")
            browser.set_window_size(size["width"], size["height"] + frame)
        until(lambda: self.evaluate("[innerWidth, innerHeight]") == wanted, size)

    def tap(self, *targets, within="body"):
        """Labels or selectors, in turn, with the browser's own pointer."""
        for what in targets:
            x, y = self.until(lambda what=what: self.evaluate(AIM, [what, within]), what)
            chain = ActionChains(self.browser, duration=0)
            # From afar, or it would be taken for an unsteady finger's second tap.
            chain.w3c_actions.pointer_action.move_to_location(1, 1).move_to_location(x, y).click()
            chain.perform()
        self.until(lambda: True, "the answer")

    def type(self, selector, text):
        """Into a file's field, a path."""
        self.until(lambda: self.texts(selector), selector)
        field = self.browser.find_element("css selector", selector)
        if field.get_property("value"):
            field.clear()
        field.send_keys(str(text))

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.evaluate(TEXTS, selector)]

    def expect(self, selector, *parts):
        """As many elements as parts, each with its part in it."""

        def shows():
            texts = self.texts(selector)
            return len(texts) == len(parts) and all(map(str.__contains__, texts, parts))

        self.until(shows, f"{parts} in {selector}")

    def picture(self, name):
        path = self._pictures / f"{name}.png"
        # WebKit takes it at the next painting, which on a still page never comes.
        self.evaluate("void (window.stir = document.body.animate({ opacity: [1, 0.9] }, 1e7))")
        self.browser.save_screenshot(path)
        self.evaluate("window.stir.cancel()")
        return path
