"""The values that options take, on the command line and in `[tool.tomind]`."""

from enum import Enum


class Grad(str, Enum):
    auto = "auto"
    functional = "functional"
    tape = "tape"


class Style(str, Enum):
    auto = "auto"
    exact = "exact"
    native = "native"


class Target(str, Enum):
    cpu = "cpu"
    gpu = "gpu"
    ascend = "ascend"


class OutputFormat(str, Enum):
    full = "full"
    concise = "concise"
    github = "github"


class FailOn(str, Enum):
    note = "note"
    review = "review"
    unsupported = "unsupported"
    never = "never"


class Device(str, Enum):
    cpu = "cpu"
    gpu = "gpu"
    ascend = "ascend"
    auto = "auto"


class Language(str, Enum):
    en = "en"
    zh = "zh"
