"""Fixtures for tests that use pages as a person does, in Chromium."""

import shutil

import pytest

PATIENCE_MILLISECONDS = 120_000


@pytest.fixture(scope="module")
def browser():
    """One for each file: while Playwright runs it holds the main thread's event loop, which other tests may need."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])


@pytest.fixture
def page(browser):
    """A tab with storage of its own. A script error, or a request to another computer, fails the test."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, has_touch=True)
    context.set_default_timeout(PATIENCE_MILLISECONDS)
    faults, hosts = [], set()
    context.on("request", lambda request: request.url.startswith("http") and hosts.add(request.url.split("/")[2]))
    context.on("weberror", lambda fault: faults.append(fault.error))
    yield context.new_page()
    context.close()
    assert not faults
    assert {host.split(":")[0] for host in hosts} == {"127.0.0.1"}


@pytest.fixture
def desk(page, tmp_path):
    """The studio's ink desk with a blank canvas, and `tmp_path` as its workspace."""
    from .studio_pages import serving, settle, start_blank

    start_blank(tmp_path)
    with serving(tmp_path) as url:
        page.goto(url)
        settle(page)
        yield page
