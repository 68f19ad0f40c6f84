"""`--select` and `--ignore`: which findings are reported at all."""

import fnmatch
from collections.abc import Sequence

from ..errors import UserError
from ..findings import SEVERITIES, Code, Finding
from ..maps.table import Table, is_replaced
from ..phrases import phrase


def is_code_prefix(text: str) -> bool:
    return text.startswith("TM") and any(code.label.startswith(text) for code in Code)


class Selection:
    """Where both options match a finding, the narrower selector wins, and `ignore` wins a tie."""

    def __init__(self, select: Sequence[str], ignore: Sequence[str], table: Table) -> None:
        self.select = _selectors("select", select, table)
        self.ignore = _selectors("ignore", ignore, table)

    def keeps(self, finding: Finding) -> bool:
        selected = _narrowest(self.select, finding) if self.select else 0
        return selected > _narrowest(self.ignore, finding)


def _selectors(option: str, values: Sequence[str], table: Table) -> list[str]:
    found = [part.strip() for value in values for part in value.split(",") if part.strip()]
    found = [text.upper() if is_code_prefix(text.upper()) else text for text in found]
    for text in found:
        if not (text in SEVERITIES or is_code_prefix(text) or _names_an_api(text, table)):
            raise UserError(
                phrase(
                    "--{option} {text}: expected a code or its start (TM302, TM3), a severity "
                    "({severities}) or an API ('torch.fx.*')",
                    option=option,
                    text=text,
                    severities=", ".join(SEVERITIES),
                )
            )
    return found


def _names_an_api(pattern: str, table: Table) -> bool:
    return is_replaced(pattern) or bool(fnmatch.filter([*table.apis, *table.namespaces], pattern))


def _narrowest(selectors: list[str], finding: Finding) -> int:
    """-1 if none matches. A severity is wider than a code, and a code than an API."""
    best = -1
    for text in selectors:
        if text == finding.severity:
            best = max(best, len("TM3"))
        elif finding.code.startswith(text):
            best = max(best, len(text))
        elif fnmatch.fnmatchcase(finding.api, text) or finding.api.startswith(f"{text}."):
            best = max(best, len(finding.code) + len(text))
    return best
