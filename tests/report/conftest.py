import os
import shutil
from textwrap import dedent

import pytest
from typer.testing import CliRunner

from tomind.cli import app


class Project:
    """A folder `src` in the working directory."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())

    def convert(self, *arguments):
        return CliRunner().invoke(app, ["convert", "src", *arguments], catch_exceptions=False)

    def open_findings(self, *arguments):
        """As `file:line code`."""
        lines = self.convert("--check", "--output-format", "concise", *arguments).stdout
        words = [line.split() for line in lines.splitlines() if ": TM" in line]
        return [f"{w[0].removeprefix('src/').rsplit(':', 2)[0]} {w[1]}" for w in words]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path / "src")


# By the variable that names another program: the usual programs, and how to launch one.
BROWSERS = {
    "CHROMIUM": (("chromium", "chromium-browser", "google-chrome"), {"args": ["--disable-gpu"]}),
    "FIREFOX": (("firefox", "firefox-esr"), {"channel": "moz-firefox"}),
}


@pytest.fixture(scope="module", params=BROWSERS)  # Playwright holds an event loop while it runs
def browser(request):
    names, options = BROWSERS[request.param]
    program = next(
        filter(None, map(shutil.which, (os.environ.get(request.param, ""), *names))), None
    )
    if program is None:
        pytest.skip(f"no {names[0]} is on PATH or in ${request.param}")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=20_000)
    with api.sync_playwright() as playwright:
        kind = getattr(playwright, request.param.lower())
        yield kind.launch(executable_path=program, **options)


@pytest.fixture
def page(browser):
    """Fails the test if the page logs an error, opens a dialog or asks for anything remote."""
    context = browser.new_context(offline=True, viewport={"width": 1280, "height": 800})
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or faults.append(r.url))
    yield page
    context.close()
    assert faults == []
