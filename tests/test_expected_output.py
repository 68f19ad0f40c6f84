"""A few files as each style converts them, so that uglier output shows in a diff.

Run this file to write them anew.
"""

from pathlib import Path, PurePosixPath

import pytest

from tomind.project.conversion import convert_sources
from tomind.rewrite.options import Options

FIXTURES = Path(__file__).parent.parent / "fixtures"
EXPECTED = FIXTURES / "expected"
PROJECTS = [
    [FIXTURES / "example" / "model.py", FIXTURES / "example" / "train.py"],
    *([path] for path in sorted((EXPECTED / "source").glob("*.py"))),
]
STYLES = ["exact", "auto", "native"]
ADVICE = "If the new output is meant, run `python tests/test_expected_output.py` and read the diff"


def outputs(style):
    found = {}
    for paths in PROJECTS:
        sources = {PurePosixPath(path.name): path.read_text().encode() for path in paths}
        results = convert_sources(sources, Options(style=style, strict=True))
        found |= {result.path.name: result.output.decode() for result in results}
    return found


@pytest.mark.parametrize("style", STYLES)
def test_the_output_is_as_committed(style):
    made = outputs(style)
    assert {path.name for path in (EXPECTED / style).glob("*.py")} == made.keys(), ADVICE
    for name, text in made.items():
        assert text == (EXPECTED / style / name).read_text(), f"{style}/{name}: {ADVICE}"


if __name__ == "__main__":
    for style in STYLES:
        (EXPECTED / style).mkdir(exist_ok=True)
        for name, text in outputs(style).items():
            (EXPECTED / style / name).write_text(text)
