"""python -m benchmarks.slow_phone: a first visit at 1.6 Mbit/s and 150 ms, on a slowed CPU."""

import json
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.chromium import launch
from benchmarks.client import seat_people
from benchmarks.served import serving

RUNS = 7
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
# By the page's own clock, which starts with the request for it.
_WATCH = """
window.seen = {};
new MutationObserver(() => {
  for (const [name, selector] of Object.entries({
    playable_s: '#hand [data-card]:not([aria-disabled="true"])',
    connected_s: '#link[data-live="true"]',
  })) if (document.querySelector(selector)) seen[name] ??= performance.now() / 1000;
}).observe(document, { subtree: true, childList: true, attributes: true });
"""


def first_visit(browser: Browser, site: str) -> dict[str, float]:
    """To a table where it is the visitor's turn to pass, with nothing cached."""
    code, [visitor] = seat_people([site], 1)
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True) as phone:
        for name, cookie in visitor.cookies.items():
            phone.add_cookies([{"name": name, "value": cookie.value, "url": site}])
        page = phone.new_page()
        page.add_init_script(_WATCH)
        chromium = phone.new_cdp_session(page)
        chromium.send("Network.enable")
        chromium.send("Network.emulateNetworkConditions", NETWORK)
        chromium.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(f"{site}/t/{code}")
        page.locator('#link[data-live="true"]').wait_for(state="attached")
        seen: dict[str, float] = page.evaluate("seen")
        return seen


def main() -> None:
    with serving() as server, sync_playwright() as playwright:
        server.wait_for_compiler()
        browser = launch(playwright)
        visits = [first_visit(browser, server.url) for _ in range(RUNS)]
    print(json.dumps({key: round(median(v[key] for v in visits), 2) for key in visits[0]}))


if __name__ == "__main__":
    main()
