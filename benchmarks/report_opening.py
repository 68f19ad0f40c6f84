"""How long the review page of a project takes to open in headless Chromium.

    python benchmarks/report_opening.py FOLDER [--runs 3] [--screenshots DIR]

Each time runs until the page has been drawn. A page for one small file is the baseline.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

SIZES = {"laptop": (1366, 800), "phone": (390, 800)}


def write_report(source: Path, report: Path) -> Path:
    options = ["--check", "--fail-on", "never", "--report", report]
    command = [sys.executable, "-m", "tomind", "convert", source, *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return report


def seconds_to_draw(page: Page, action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    return time.perf_counter() - start


def visit(browser: Browser, report: Path) -> tuple[float, float]:
    """The seconds to open it, and to go from there to the first finding."""
    with browser.new_page(offline=True) as page:
        opening = seconds_to_draw(page, lambda: page.goto(report.as_uri()))
        return opening, seconds_to_draw(page, lambda: page.keyboard.press("j"))


def save_screenshots(browser: Browser, report: Path, folder: Path) -> None:
    for name, (width, height) in SIZES.items():
        with browser.new_page(offline=True, viewport={"width": width, "height": height}) as page:
            page.goto(report.as_uri())
            page.screenshot(path=folder / f"{name}-overview.png")
            page.keyboard.press("j")
            page.screenshot(path=folder / f"{name}-finding.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="the fastest counts")
    parser.add_argument("--screenshots", type=Path, help="a folder, for laptop and phone widths")
    options = parser.parse_args()
    if not (program := shutil.which("chromium")):
        sys.exit("no chromium is on PATH")
    lines = sum(path.read_bytes().count(b"\n") for path in options.folder.rglob("*.py"))
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        small = Path(scratch, "small.py")
        small.write_text("import torch\n\nnet = torch.jit.load('net.pt')\n")
        reports = {
            "one small file": write_report(small, Path(scratch, "small.html")),
            f"{lines:,} lines": write_report(options.folder, Path(scratch, "large.html")),
        }
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        baseline = 0.0
        for name, report in reports.items():
            opening, step = map(min, zip(*(visit(browser, report) for _ in range(options.runs))))
            baseline = baseline or opening
            print(
                f"{name:15} {report.stat().st_size / 2**20:5.1f} MB, opens in {opening:.2f} s "
                f"({opening / baseline:.1f} times the small one), first finding in {step:.2f} s"
            )
        if options.screenshots:
            save_screenshots(browser, report, options.screenshots)


if __name__ == "__main__":
    main()
