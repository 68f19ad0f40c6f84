import shutil
from pathlib import Path
from textwrap import dedent

import pytest

from tomind.verify.assertion import shared_servers
from tomind.verify.check import Check
from tomind.verify.runner import run_check

FIXTURES = Path(__file__).parents[2] / "fixtures"


class Folder:
    """A user's project. The frameworks' processes are shared by all tests."""

    def __init__(self, path):
        self.path = path

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(dedent(text).lstrip("\n"))

    def take(self, fixture):
        shutil.copytree(FIXTURES / fixture, self.path, dirs_exist_ok=True)
        return self

    def edit(self, name, old, new):
        """Returns the line of the edit."""
        text = (self.path / name).read_text()
        assert text.count(old) == 1
        (self.path / name).write_text(text.replace(old, new))
        return text.partition(old)[0].count("\n") + 1

    def verify(self, target="", **options):
        return run_check(Check(target, base=self.path, **options), shared_servers())


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture(scope="module")
def module_folder(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("a 项目"))
