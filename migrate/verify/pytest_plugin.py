"""Make each check of a pyproject.toml that pytest collects into a test.

pytest imports this on every run, so the rest of tomind is imported only where there are checks.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from ..errors import UserError

if TYPE_CHECKING:
    from .check import Check


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    if file_path.name == "pyproject.toml" and b"tool.tomind" in file_path.read_bytes():
        return ChecksFile.from_parent(parent, path=file_path)
    return None


class ChecksFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from ..config import read_config
        from .check import configured_checks

        try:
            checks = configured_checks(read_config(self.path))
        except UserError as error:
            raise self.CollectError(str(error)) from error
        for check in checks:
            yield CheckItem.from_parent(self, name=check.title, check=check)


class CheckItem(pytest.Item):
    def __init__(self, *, check: "Check", **details: Any) -> None:
        super().__init__(**details)
        self.check = check
        self.extra_keyword_matches.add("tomind")

    def runtest(self) -> None:
        from .assertion import require_agreement

        require_agreement(self.check)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        is_report = isinstance(excinfo.value, AssertionError | UserError)
        return str(excinfo.value) if is_report else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"tomind verify {self.name}"
