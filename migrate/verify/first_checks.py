"""`verify --init`: write the checks for a script and its models into pyproject.toml."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..config import FILE_NAME, find_config, tomllib
from ..errors import UserError
from ..phrases import phrase
from ..report.files import write_report
from .check import Check, configured_checks


def script_check(given: dict[str, Any]) -> Check:
    """`target` may be `-m`, with the module as the first of `args`."""
    if "target" not in given or given.keys() & {"port", "record", "replay", "inputs", "nproc"}:
        raise UserError(
            phrase("--init takes a script and its arguments: tomind verify --init -- train.py")
        )
    check = Check(**given)
    if check.target != "-m":
        return check
    if not check.args:
        raise UserError(
            phrase("-m needs a module, as in: tomind verify --init -- -m package.train")
        )
    module, *args = check.args
    stem = module.replace(".", "/")
    names = (f"{home}{stem}{end}" for home in ("", "src/") for end in (".py", "/__main__.py"))
    if not (name := next((name for name in names if check.path(name).is_file()), None)):
        raise UserError(phrase("-m {module}: there is no {stem}.py here", module=module, stem=stem))
    return replace(check, target=name, args=args)


def write_checks(check: Check, models: Sequence[dict[str, Any]]) -> list[str]:
    """Returns what to tell the user. A check whose target is listed already is left as it is."""
    config = find_config(check.base)
    file = config.file if config else check.base / FILE_NAME
    listed = configured_checks(config) if config else []
    root = os.path.relpath(check.path(check.root or "."), file.parent.resolve())

    def from_file(path: str) -> str:
        return Path(os.path.relpath(check.path(path), file.parent.resolve())).as_posix()

    shared: dict[str, Any] = {
        "root": root * (root != "."),
        "style": check.style,
        "with": check.with_,
    }
    script = {"args": check.args, "share": list(map(from_file, check.share))}
    script |= {
        key: getattr(check, key)
        for key in ("steps", "seed")
        if getattr(check, key) != getattr(Check(), key)
    }
    wanted: list[dict[str, Any]] = [
        {"name": Path(check.target).stem, "target": from_file(check.target), **script}
    ]
    said, names, tables = [], {each.name for each in listed}, []
    for model in models:
        if "problem" in model:
            said.append(
                phrase(
                    "no check for {name}: {problem}; write a function that builds it",
                    name=model["name"],
                    problem=model["problem"],
                )
            )
            continue
        path, _, expression = model["target"].partition(":")
        target = f"{from_file(os.path.join(check.root or '.', path))}:{expression}"
        wanted.append(model | {"target": target})
    for each in wanted:
        if any(other.target == each["target"] for other in listed):
            said.append(phrase("{target} has a check already", target=each["target"]))
            continue
        while each["name"] in names:
            each["name"] += "_"
        names.add(each["name"])
        lines = (f"{key} = {_toml(value)}\n" for key, value in (each | shared).items() if value)
        tables.append(f"\n[[tool.tomind.checks]]\n{''.join(lines)}")
        said.append(phrase("added {name}: {target}", name=each["name"], target=each["target"]))
    _append(file, "".join(tables))
    return [*said, phrase("`tomind verify` runs the checks in {file}", file=os.path.relpath(file))]


def _toml(value: Any) -> str:
    """JSON's strings and lists are TOML's, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _append(file: Path, text: str) -> None:
    old = file.read_bytes() if file.exists() else b""
    text = text if old.endswith(b"\n") else f"\n{text}" if old else text.lstrip()
    new = old + re.sub("\n", "\r\n" if b"\r\n" in old else "\n", text).encode()
    try:
        tomllib.loads(new.decode("utf-8-sig"))
    except ValueError as error:
        raise UserError(
            phrase(
                "{file}: the checks cannot be added to it ({error}); they are:\n{text}",
                file=file,
                error=error,
                text=text,
            )
        ) from error
    write_report(file, new)
