"""Fixtures for tests that use pages as a person does, in Chromium."""

import shutil
import signal

import pytest


@pytest.fixture(scope="module")
def browser():
    """One for each file: while Playwright runs it holds the main thread's event loop, which other tests may need."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")  # the first costs half as much a tab
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def page(browser):
    from .studio_pages import tab_of

    with tab_of(browser) as page:
        yield page


@pytest.fixture
def desk(page, tmp_path):
    """The studio's ink desk with a blank canvas, and `tmp_path` as its workspace."""
    from .studio_pages import serving, settle, start_blank

    start_blank(tmp_path)
    with serving(tmp_path) as url:
        page.goto(url)
        settle(page)
        yield page


@pytest.fixture
def ctrl_c():
    """SIGINT works as in a terminal, here and in child processes, though a shell's background job starts without it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def only_font(tmp_path_factory, monkeypatch):
    """The system has one font, Test Brush."""
    from brushwork.painters.ink.inscription import fonts, placing

    from .made_font import font_bytes

    folder = tmp_path_factory.mktemp("fonts")
    (folder / "test.ttf").write_bytes(font_bytes())
    monkeypatch.setattr(fonts, "_folders", lambda: [folder])
    fonts.installed.cache_clear()
    yield
    for kept in (fonts.installed, placing._writing, placing._seal):
        kept.cache_clear()
