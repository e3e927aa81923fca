"""Real Chromium, driven by keys, a mouse and fingers."""

import os
import shutil
import time
from contextlib import contextmanager

import pytest

_FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
DESKTOP = {"viewport": {"width": 1200, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        (pytest.fail if os.environ.get("WIKIFOLD_REQUIRE_BROWSER") else pytest.skip)("no Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS.split())


@contextmanager
def opened(browser, file, device):
    """Fails on an error in a script, on anything that the page's policy blocks, and on any other request."""
    with browser.new_context(offline=True, **device) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
        page.on("request", lambda sent: None if sent.url.startswith("file:") else faults.append(sent.url))
        page.goto(file.as_uri())
        yield page
        assert faults == []


def spread_fingers(page, x, y):
    _slide(page, x, y, (-1, 1))


def flick(page, x, y):
    _slide(page, x, y, (1,))


def _slide(page, x, y, sides):
    """The touches carry their own times, so the gesture is as quick on a busy machine."""
    session, start = page.context.new_cdp_session(page), time.time()
    steps = (("touchStart", 20), ("touchMove", 40), ("touchMove", 60), ("touchEnd", 0))
    for n, (kind, apart) in enumerate(steps):
        points = [{"x": x + side * apart, "y": y, "id": side + 1} for side in sides if apart]
        touch = {"type": kind, "touchPoints": points, "timestamp": start + n / 100}
        session.send("Input.dispatchTouchEvent", touch)


def comes_true(page, expression):
    """A touch takes effect a moment after it is sent. The page's policy forbids Playwright's own wait."""
    for _ in range(300):
        if page.evaluate(expression):
            return True
        page.wait_for_timeout(100)
    return False
