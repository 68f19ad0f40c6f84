"""What each code means, at more length than its title."""

import functools
from pathlib import Path
from typing import NamedTuple

import yaml

from ..findings import Code
from ..phrases import phrase


class Account(NamedTuple):
    text: str = ""
    example: str = ""


def account_of(code: Code) -> Account:
    found = Account(**_accounts().get(code.label, {}))
    return found._replace(text=found.text and phrase(found.text))


@functools.cache
def _accounts() -> dict[str, dict[str, str]]:
    return yaml.safe_load(Path(__file__).with_name("codes.yaml").read_bytes())
