"""Snippets whose values pass through a function that the converter cannot see through."""

from pathlib import Path

FOLDER = Path(__file__).parent.parent / "fixtures" / "hidden_types"
HIDE = 'globals()["hide"] = lambda value: value\nhide = globals()["hi" + "de"]\n'


def snippets(path):
    cells = (cell.partition("\n") for cell in path.read_text().split("# %% ")[1:])
    return {name: HIDE + body for name, _, body in cells}
