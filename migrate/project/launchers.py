"""`torchrun` and `torch.distributed.launch` in shell scripts become `msrun`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ..findings import Code
from ..maps.entries import SUPPORT
from ..phrases import phrase
from .dependencies import decoded
from .results import FileResult, Sources, file_finding

BRIDGE = "under_msrun"
IMPORT = f"from {SUPPORT} import {BRIDGE}  # noqa: F401"

_GAP = r"(?:[ \t]|\\\r?\n)+"
_WORD = r"""(?:"(?:\\.|[^"\\])*"|'[^']*'|\$\((?:[^()]|\([^()]*\))*\)|\\.|[^\s;&|<>()\\'"`])+"""
_NEXT = re.compile(f"({_GAP})({_WORD})")
_LAUNCHER = re.compile(
    rf"(?<![\w.-])(?:(?:[\w./]*/)?torchrun|(?P<python>{_WORD})(?:{_GAP}-[uBO])*{_GAP}-m{_GAP}"
    rf"torch\.distributed\.(?P<module>launch|run))(?={_GAP})"
)
_TEXT = re.compile(r"""(?<!\S)#.*|\\.|"(?:\\.|[^"\\])*"|'[^'\n]*'""")
_NO_COMMAND = re.compile(r"\b(?:echo|printf|which|command|type|pkill|grep|install)\b[^;&|]*$")
_FLAGS = ("standalone", "use_env", "module")
_VALUES = (
    *("nproc_per_node", "nnodes", "node_rank", "master_addr", "master_port"),
    *("rdzv_endpoint", "rdzv_backend", "rdzv_id", "max_restarts", "monitor_interval", "log_dir"),
)
_BARE_IMPORT = IMPORT.partition("  #")[0]
_ADVICE = phrase(
    "Write `msrun --worker_num=ALL --local_worker_num=HERE --node_rank=HOST --join=True "
    "SCRIPT`, and start the script with `{bare_import}`",
    bare_import=_BARE_IMPORT,
)
_DIFFERENCE = phrase(
    "this became msrun, which also keeps each rank's output in a file under msrun_log"
)


class _Refused(Exception):
    """Why a command stays as it is."""


@dataclass
class _Command:
    end: int  # of the script's name
    script: str = ""
    options: dict[str, str] = field(default_factory=dict)
    breaks: str = ""  # the line continuations that it had


def convert_launchers(result: FileResult, sources: Sources) -> set[PurePosixPath]:
    """Rewrites the result, and gives the sources that its commands start."""
    if b"torchrun" not in result.output and b"torch.distributed" not in result.output:
        return set()
    text, *codec = decoded(result.output)
    output, done, started = "", 0, set()
    for found, is_quoted in _mentions(text):
        line = text.count("\n", 0, found.start()) + 1
        try:
            if is_quoted:
                raise _Refused(phrase("this command is within a string"))
            command = _read(text, found.end())
            written = _as_msrun(command, found, sources)
        except _Refused as refusal:
            code, problem = (
                Code.NOT_LAUNCHED,
                phrase("{refusal}, so it was not converted", refusal=refusal),
            )
        else:
            output, done = output + text[done : found.start()] + written, command.end
            started |= (scripts := _scripts(command, sources))
            code, problem = Code.LAUNCHED, _DIFFERENCE
            if not scripts:
                code, problem = (
                    Code.NOT_LAUNCHED,
                    phrase("{script} is no script of the project", script=command.script),
                )
        advice = _ADVICE if code is Code.NOT_LAUNCHED else ""
        result.findings.append(
            file_finding(result.path, code, problem, advice, line, api="torchrun")
        )
    result.findings.sort()
    result.output = (output + text[done:]).encode(*codec)
    return started


def _mentions(text: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Each launcher that may be run, and whether it is in quotes."""
    passages = list(_TEXT.finditer(text))
    for found in _LAUNCHER.finditer(text):
        around = next((p[0] for p in passages if p.start() < found.end() <= p.end()), "")
        before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        if not around.startswith("#") and not _NO_COMMAND.search(before):
            yield found, bool(around)


def _read(text: str, position: int) -> _Command:
    command, awaited = _Command(position), None
    while not command.script:
        if not (found := _NEXT.match(text, command.end)):
            raise _Refused(phrase("this command names no script"))
        gap, word = found.groups()
        command.end, command.breaks = found.end(), command.breaks + gap * ("\n" in gap)
        if awaited:
            command.options[awaited], awaited = word, None
        elif word.startswith("-"):
            name, equals, value = word.partition("=")
            command.options[name := _option(name)] = value
            awaited = name if name in _VALUES and not equals else None
        elif "$" in word.rpartition("/")[2] and "module" not in command.options:
            raise _Refused(phrase("{word} may hold options", word=word))
        else:
            command.script = word
    return command


def _option(written: str) -> str:
    """torchrun takes any prefix that is unambiguous."""
    name = "module" if written == "-m" else written.lstrip("-").replace("-", "_")
    fitting = [each for each in (*_FLAGS, *_VALUES) if each.startswith(name)]
    if len(fitting) != 1 or not written.startswith(("--", "-m")):
        raise _Refused(phrase("msrun has nothing like {written}", written=written))
    return fitting[0]


def _as_msrun(command: _Command, launcher: re.Match[str], sources: Sources) -> str:
    options = command.options
    local, hosts = _count(options, "nproc_per_node"), _count(options, "nnodes")
    if options.get("max_restarts", "0") != "0":
        raise _Refused(phrase("msrun does not restart a job"))
    if hosts != "1" and "node_rank" not in options:
        raise _Refused(phrase("msrun needs each host's --node_rank"))
    if hosts == "1" or (hosts + local).isdigit():
        total = local if hosts == "1" else str(int(hosts) * int(local))
    else:
        total = "$(({} * {}))".format(*(each.replace('"', "") for each in (hosts, local)))
    address, port = _meeting_place(options)
    words = ["msrun", f"--worker_num={total}", f"--local_worker_num={local}"]
    words += [f"--node_rank={options['node_rank']}"] if "node_rank" in options else []
    words += [f"--master_addr={address}"] if address else []
    words += [f"--master_port={port}", "--join=True", "--log_dir=msrun_log/$$"]
    python = launcher["python"] or "python"
    if python not in ("python", "python3"):  # msrun starts whichever is first on PATH
        words.insert(0, f'env PATH="$(dirname "$(command -v {python})"):$PATH"')
    script = [python if python == "python3" else "python", "-m"][: 1 + ("module" in options)]
    script = [*([] if script == ["python"] else script), command.script]
    if launcher["module"] == "launch" and "use_env" not in options:
        is_new = any(b"--local-rank" in source for source in sources.values())
        script.append(f"--local{'-' if is_new else '_'}rank={{LOCAL_RANK}}")
    # As many lines as before, so that findings keep their places.
    breaks = "".join(re.findall(r"\\\r?\n", launcher[0])) + command.breaks
    return " ".join(words) + (f" {breaks.lstrip()}" if breaks else " ") + " ".join(script)


def _count(options: dict[str, str], name: str) -> str:
    value = options.get(name, "1")
    plain = value.strip("\"'")
    least, colon, most = plain.partition(":")
    if least.isdigit() and (not colon or least == most):
        return least
    if "$" not in value:
        raise _Refused(phrase("msrun needs a number for --{name}={plain}", name=name, plain=plain))
    return value


def _meeting_place(options: dict[str, str]) -> tuple[str, str]:
    any_port = "$((20000 + $$ % 10000))"
    if "standalone" in options:
        return "", any_port
    if "rdzv_endpoint" not in options:
        return options.get("master_addr", ""), options.get("master_port", "29500")
    host, colon, port = options["rdzv_endpoint"].strip("\"'").rpartition(":")
    if "$" in port and (not colon or host.count("{") > host.count("}")):
        raise _Refused(phrase("msrun needs the endpoint's host and port apart"))
    return (host, any_port if port == "0" else port) if colon else (port, "29400")


def _scripts(command: _Command, sources: Sources) -> set[PurePosixPath]:
    """By the end of its name, since the shell may be in any folder."""
    name = re.sub("[\"']", "", command.script)
    if "module" in command.options:
        endings = [name.replace(".", "/") + end for end in (".py", "/__main__.py")]
    else:
        endings = [re.sub(r".*(?:[$)}][^/]*|\.)/", "", name)]
    return {path for path in sources for end in endings if f"/{path}".endswith(f"/{end}")}
