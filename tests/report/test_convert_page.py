import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tomind import language
from tomind.choices import Language
from tomind.cli import app
from tomind.report.html.side_by_side import rows

expect = pytest.importorskip("playwright.sync_api").expect

MODEL = (
    "import torch\n"
    "pool = torch.nn.MaxPool2d(2)\n"
    + "".join(f"plain_{number} = {number}\n" for number in range(30))
    + 'first = torch.jit.load("a.pt")\n'
    'second = torch.jit.load("b.pt")\n'
)
TRAIN = "import torch\nnet = torch.nn.DataParallel(torch.nn.ReLU())\n"


def show(project, page, *options):
    project.convert("--check", "--report", "r.html", *options)
    page.goto("about:blank")
    page.goto(Path("r.html").resolve().as_uri())


def exported(page):
    button = page.get_by_role("button", name="Export baseline")
    if page.context.browser.browser_type.name == "firefox":  # whose downloads Playwright cannot see
        page.evaluate("() => { URL.createObjectURL = (blob) => ((window.saved = blob), '#') }")
        page.evaluate("() => { HTMLAnchorElement.prototype.click = () => {} }")
        button.click()
        return page.evaluate("() => window.saved.text()")
    with page.expect_download() as download:
        button.click()
    return Path(download.value.path()).read_text()


@pytest.fixture
def review(project, page):
    project.write("nets/model.py", MODEL)
    project.write("train.py", TRAIN)
    show(project, page)
    return page


def test_the_overview_leads_to_a_folded_diff_with_the_two_apis(review):
    expect(review.locator("#open-unsupported")).to_have_text("2")
    causes = review.locator(".cause")
    expect(causes).to_contain_text(["torch.jit.load · 2 places in 1 file", "DataParallel"])
    causes.first.locator("summary").click()
    review.get_by_role("link", name="nets/model.py:34").click()
    expect(review.locator(".finding.current")).to_be_in_viewport()
    expect(review.locator(".row:has(+ .current) .code.old")).to_contain_text("second =")

    expect(review.get_by_text("plain_15")).to_have_count(0)
    review.get_by_role("button", name="24 unchanged lines").click()
    expect(review.get_by_text("plain_15")).to_have_count(2)

    pool = review.locator(".row", has_text="MaxPool2d")
    assert "".join(pool.locator(".old mark").all_inner_texts()) == "torch."
    pool.locator(".reveal").click()
    note = review.locator(".finding.note", has_text="TM101")
    note.get_by_text("The two APIs").click()
    cells = ["kernel_size", "the size of the window", "stride=1", "stride is 1 by default"]
    expect(note.locator("td")).to_contain_text(cells)


def test_keys_links_filters_and_search(review):
    progress, title = review.locator("#progress"), review.locator("#file h1")
    for key in "jjj":
        review.keyboard.press(key)
    expect(progress).to_have_text("3 of 3")
    review.reload()  # the address alone names the finding
    expect(review.locator(".finding.current")).to_contain_text("TM201")
    review.keyboard.press("k")
    expect(title).to_have_text("nets/model.py")
    review.go_back()
    expect(title).to_have_text("train.py")
    review.keyboard.press("]")
    expect(title).to_have_text("nets/model.py")

    review.keyboard.press("o")
    review.locator("#show-unsupported").uncheck()
    expect(progress).to_have_text("1 finding")
    review.locator("#show-unsupported").check()
    review.keyboard.press("/")
    review.keyboard.type("jit b.pt")
    expect(progress).to_have_text("1 finding")
    expect(review.locator("#tree [data-file]:visible")).to_have_text(["model.py1"])


def test_ticks_last_and_export_a_baseline_that_convert_reads(project, review):
    for key in "jjx":
        review.keyboard.press(key)
    review.reload()
    expect(review.locator("#count-settled")).to_have_text("1")
    Path("b.json").write_text(exported(review))
    project.write("nets/model.py", f"# moved\n{MODEL}")
    left = project.open_findings("--baseline", "b.json")
    assert left == ["nets/model.py:34 TM302", "train.py:2 TM201"]

    # Another reader's export keeps what the baseline had.
    review.evaluate("localStorage.clear()")
    show(project, review, "--baseline", "b.json")
    review.locator(".cause.review summary").click()
    review.get_by_role("button", name="Tick off 1 place").click()
    marks = json.loads(exported(review))["baseline"]
    assert [mark["code"] for mark in marks] == ["TM302", "TM201"]


def test_source_names_and_messages_stay_text(project, page):
    markup = "</script><!--<img src=x onerror=alert(1)>{{ 1 }}😀"
    name = "<img src=x>&#=模型.py"
    project.write(f"<i>/{name}", f'import torch, ours\nours.f("{markup}")\n')
    project.write("../maps/ours.yaml", f"version: 1\nours.f: {{unsupported: '{markup}'}}\n")
    show(project, page, "--maps", "maps")
    expect(page.locator(".cause p")).to_have_text(markup)
    page.locator("#tree").get_by_text(name).click()
    expect(page.locator("#file h1")).to_have_text(f"<i>/{name}")
    expect(page.locator(".code.old").last).to_have_text(f'ours.f("{markup}")')
    expect(page.locator("img, i")).to_have_count(0)


def test_a_phone_and_the_dark(review):
    review.set_viewport_size({"width": 360, "height": 700})
    review.get_by_role("button", name="Files").click()
    review.locator("#tree").get_by_text("train.py").click()
    review.keyboard.press("j")
    expect(review.locator(".finding.current dl")).to_be_visible()
    for part in ("html", "main"):
        assert review.locator(part).evaluate("node => node.scrollWidth") <= 360
    expect(review.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    review.locator("#theme").click()
    expect(review.locator("body")).to_have_css("background-color", "rgb(18, 22, 28)")


def test_a_file_that_does_not_parse_and_a_project_with_nothing_to_do(project, page):
    project.write("plain.py", "print(1)\n")
    show(project, page)
    expect(page.locator("#causes")).to_contain_text("Nothing is left to review")
    expect(page.locator(".tiles")).not_to_contain_text("%")
    project.write("old.py", b"print 'caf\xe9'\n")
    show(project, page)
    page.keyboard.press("j")
    expect(page.locator(".finding.current")).to_contain_text("TM001")


def test_rows_hold_every_line_once_and_pair_mapped_statements():
    before = ['a = """', "if", '"""', "b = f(x)", "c = 1", "d = 2"]
    after = ['a = """', "if", '"""', "d = 2", "# tomind: TM302 f", "b = g(x, 1)", "c = 1"]
    found = rows(before, after, {1: 1, 4: 6, 5: 7, 6: 4})
    pairs = [(1, 1), (2, 2), (3, 3), (0, 4), (0, 5), (4, 6), (5, 7), (6, 0)]
    assert [tuple(row[:2]) for row in found] == pairs
    assert found[1][2] == ["sif"]  # part of a string, and no keyword
    assert found[5][3] == ["pb = ", "Pg", "p(x", "P, ", "N1", "p)"]


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def test_neither_a_tick_nor_a_link_passes_to_an_equal_line(project, page):
    line = "x = 1\ntorch.jit.load(path)\nx = 2\n"
    source = "import torch\n" + "".join(f"{name} = 0\n{line}" for name in "abc")
    project.write("m.py", source)
    show(project, page)
    press(page, "jx")
    link = page.url
    project.write("m.py", source.replace("torch.jit.load(path)", "pass", 1))
    show(project, page)
    expect(page.locator("#count-settled")).to_have_text("0")
    page.goto(link)
    expect(page.locator("#overview")).to_be_visible()


def test_a_second_tab_exports_the_ticks_of_the_first(review):
    other = review.context.new_page()
    other.goto(review.url)
    press(review, "jx")
    expect(other.locator("#count-settled")).to_have_text("1")
    assert len(json.loads(exported(other))["baseline"]) == 1


def test_an_untick_does_not_outlast_its_baseline(project, review):
    press(review, "jxx")
    project.convert("--check", "--baseline", "b.json", "--update-baseline")
    show(project, review, "--baseline", "b.json")
    assert len(json.loads(exported(review))["baseline"]) == 3
    review.locator("#show-settled").check()
    press(review, "jx")
    review.reload()
    expect(review.locator("#count-settled")).to_have_text("2")
    project.write("more.py", TRAIN)
    project.convert("--check", "--baseline", "b.json", "--update-baseline")
    show(project, review, "--baseline", "b.json")
    expect(review.locator("#count-settled")).to_have_text("4")


def test_ticks_follow_a_project_to_another_folder_and_no_further(project, review):
    press(review, "jjjx")
    for name, model, count in (("moved", MODEL, "1"), ("other", "import torch.jit\n" + TRAIN, "0")):
        project.write(f"../{name}/nets/model.py", model)
        project.write(f"../{name}/train.py", TRAIN)
        CliRunner().invoke(app, ["convert", name, "--check", "--report", "r.html"])
        review.reload()
        expect(review.locator("#count-settled")).to_have_text(count)


def test_the_keys_scroll_and_return(project, page):
    for number in range(20):
        project.write(f"m{number:02}.py", "import torch\n" + f"torch.absent_{number}()\n" * 30)
    show(project, page)
    main, scrolled = page.locator("main"), "() => document.querySelector('main').scrollTop > 0"
    page.locator(".cause summary").first.click()
    page.locator("#show-note").click()
    page.keyboard.press("End")
    page.wait_for_function(
        "() => { const m = document.querySelector('main'); "
        "return m.scrollTop > 0 && m.scrollTop + m.clientHeight >= m.scrollHeight - 1 }"
    )
    top = main.evaluate("node => node.scrollTop")
    page.keyboard.press("Control+Alt+]")  # as Windows reports AltGr
    expect(page.locator("#file h1")).to_have_text("m00.py")
    page.keyboard.press("o")
    expect(page.locator(".cause[open]")).to_have_count(1)
    assert main.evaluate("node => node.scrollTop") == top
    press(page, "]jx")
    ticked = page.url
    press(page, "jk")
    assert page.url == ticked
    page.keyboard.press("]")
    page.keyboard.press("Space")
    page.wait_for_function(scrolled)


def test_settled_alone_and_one_api_alone(project, page):
    project.write("m.py", "import torch\ntorch.absent()\ntorch.absent_too()\n")
    show(project, page)
    page.locator("#apis").get_by_text("torch.absent", exact=True).click()
    expect(page.locator("#progress")).to_have_text("1 finding")
    press(page, "jxo")
    for kind in ("unsupported", "review"):
        page.locator(f"#show-{kind}").uncheck()
    page.locator("#show-settled").check()
    expect(page.locator("#progress")).to_have_text("1 finding")


def test_a_notebooks_lines_count_from_their_cell(project, page):
    empty = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [empty | {"source": text} for text in ("import torch", "x = 1\ntorch.jit.load(x)")]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    project.write("n.ipynb", json.dumps(notebook))
    show(project, page)
    page.locator(".cause summary").click()
    page.get_by_role("link", name="n.ipynb:cell 2:2").click()
    expect(page.locator(".row:has(+ .current) .at.old")).to_have_text("2")


def test_the_page_in_chinese(project, page, monkeypatch):
    monkeypatch.setattr(language, "_current", Language.zh)
    project.write("train.py", TRAIN)
    show(project, page)
    expect(page.locator("#causes")).to_contain_text("1 个文件中的 1 处")
    page.keyboard.press("j")
    expect(page.locator(".finding.current")).to_contain_text("处理建议：请检查内存")
    expect(page.get_by_role("button", name="导出基线")).to_be_visible()
    assert page.locator("html").get_attribute("lang") == "zh-Hans"
