"""What each code means, at more length than its title."""

import functools
from pathlib import Path
from typing import NamedTuple

import yaml

from ..findings import Code


class Account(NamedTuple):
    text: str = ""
    example: str = ""


def account_of(code: Code) -> Account:
    return Account(**_accounts().get(code.label, {}))


@functools.cache
def _accounts() -> dict[str, dict[str, str]]:
    return yaml.safe_load(Path(__file__).with_name("codes.yaml").read_bytes())
