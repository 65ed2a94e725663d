"""What every screen owes its users, whatever their eyes, fingers or device."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.pages.browser import scrolls_sideways

SMALL_TARGETS = """() => [...document.querySelectorAll(
    "a, button, input:not([type=hidden]), select, summary, [role=button], [data-command], "
    + "[data-sheet], [data-why], [data-post]:not(form)")]
  .map((target) => target.matches("input") && target.closest("label") || target)
  .filter((target) => {
    const { width, height } = target.getBoundingClientRect();
    const inProse = target.matches("a") && getComputedStyle(target).display === "inline";
    return target.checkVisibility() && !inProse && Math.min(width, height) < 43.5;
  })
  .map((target) => target.outerHTML.slice(0, 160))"""

SPILT_PANELS = """() => [...document.querySelectorAll(".panel")]
  .filter((panel) => getComputedStyle(panel).overflowY === "visible")
  .filter((panel) => panel.scrollHeight > panel.offsetHeight + 4)
  .map((panel) => panel.outerHTML.slice(0, 160))"""


def check_screen(page):
    """Nothing serious from axe-core, no target under 44 px, no spilling or sideways scrolling."""
    axe = Axe(axe_script="0") if page.evaluate("'axe' in window") else Axe()  # Once a page load.
    found = axe.run(page, options={"resultTypes": ["violations"], "preload": False}).response
    serious = [
        (violation["id"], [node["html"][:160] for node in violation["nodes"][:4]])
        for violation in found["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    assert serious == [], page.url
    assert page.evaluate(SMALL_TARGETS) == [], page.url
    assert page.evaluate(SPILT_PANELS) == [], page.url
    assert not scrolls_sideways(page), page.url
