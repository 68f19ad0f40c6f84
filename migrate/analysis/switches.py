"""The few things that one line sets for a whole process, and the line that sets each."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import libcst as cst

from ..maps.entries import SWITCHES, Entry
from ..phrases import phrase
from . import tree, values
from .layout import is_dependency
from .scopes import SourceFile
from .tree import Expression, Node

if TYPE_CHECKING:
    from .inference import Types


class Cause(NamedTuple):
    file: SourceFile
    node: Node
    what: str  # follows the place in a sentence


class Switches:
    def __init__(self, types: Types) -> None:
        self.types = types
        self._uses: dict[tuple[str, str], Cause | None] = {}

    def nodes(self, *kinds: type[tree.Kind]) -> Iterator[tuple[SourceFile, tree.Kind]]:
        files = self.types.names.files.values()
        return ((file, node) for file in files for kind in kinds for node in file.nodes[kind])

    @cached_property
    def beside_dependency(self) -> dict[SourceFile, Cause]:
        """The files that import a converted package, and then the files of such packages."""
        names, what = (
            self.types.names,
            phrase("imports a converted package, whose code may need it"),
        )
        files = list(names.files.values())
        theirs = [file for file in files if is_dependency(file.path)]
        imports = ((f, names.dependency_import(f)) for f in files if not is_dependency(f.path))
        found = {file: Cause(file, node, what) for file, node in imports if node} if theirs else {}
        return found | {f: Cause(f, f.module, phrase("is part of a dependency")) for f in theirs}

    @property
    def unseen(self) -> Cause | None:
        """A project and its dependencies convert apart, so each may set anything for the other."""
        return next(iter(self.beside_dependency.values()), None)

    @cached_property
    def mentions(self) -> dict[str, list[tuple[SourceFile, Expression]]]:
        """The places that name each thing of a library's."""
        found: dict[str, list[tuple[SourceFile, Expression]]] = defaultdict(list)
        names = self.types.names
        for file in names.files.values():
            for node in (*file.nodes[cst.Name], *file.nodes[cst.Attribute]):
                if name := names.external(file, node):
                    found[name].append((file, node))
        return dict(found)

    def of(self, entry: Entry) -> Iterator[tuple[SourceFile, Expression]]:
        """The places that name an API, in any spelling."""
        for name, places in self.mentions.items():
            if (api := self.types.table.find(name)) and api.entry.name == entry.name:
                yield from places

    @cached_property
    def set_by_apis(self) -> dict[str, Cause]:
        """By the `sets` of a table entry."""
        return self.seen_set | (dict.fromkeys(SWITCHES, self.unseen) if self.unseen else {})

    @cached_property
    def seen_set(self) -> dict[str, Cause]:
        found: dict[str, Cause] = {}
        table = self.types.table
        for file, call in self.nodes(cst.Call):
            name = call.func.attr.value if type(call.func) is cst.Attribute else None
            if name is None or name in table.setters:
                external = self.types.names.external(file, call.func)
                api = table.find(external) if external else table.module_member(name or "")
                if api and api.entry.sets and not self._changes_nothing(file, call, api.entry):
                    found.setdefault(
                        api.entry.sets,
                        Cause(file, call, phrase("calls {short_name}", short_name=api.short_name)),
                    )
        return found

    def _changes_nothing(self, file: SourceFile, call: cst.Call, entry: Entry) -> bool:
        """As `set_default_dtype(torch.float32)`, which the entry's first case lists."""
        listed = {
            text for case in entry.cases[:1] for c in case.when.values() for text in c.literals
        }
        given = (
            tree.literal(a.value) or self.types.names.external(file, a.value) for a in call.args
        )
        return bool(listed) and all(text in listed for text in given)

    def first_use(self, what: str, layer: str) -> Cause | None:
        """For an item of `support_if_used`."""
        if self.unseen:
            return self.unseen
        if what[0].isalpha() and what != "inf" and not what.endswith("="):
            return self._first_mention(what)
        if (what, layer) not in self._uses:
            kinds, is_use = self._test_for(what, layer)
            found = (
                Cause(f, n, phrase("uses {name}", name=what))
                for f, n in self.nodes(*kinds)
                if is_use(f, n)
            )
            self._uses[what, layer] = next(found, None)
        return self._uses[what, layer]

    def _first_mention(self, what: str) -> Cause | None:
        for name, places in self.mentions.items():
            api = self.types.table.find(name)
            if f"{name}.".startswith(f"{what}.") or (api and api.entry.name == what):
                return Cause(*places[0], phrase("uses {name}", name=what))
        return None

    def _test_for(
        self, what: str, layer: str
    ) -> tuple[tuple[type[Node], ...], Callable[[SourceFile, Any], object]]:
        word = what.strip("'.=")
        if what == "1j":
            return (cst.Imaginary,), lambda file, node: True
        if what == "inf":
            return (cst.SimpleString, cst.Attribute), lambda file, node: _INFINITY.search(
                node.value if type(node) is cst.SimpleString else node.attr.value
            )
        if what.startswith("'"):
            pattern = re.compile(rf"\b{re.escape(word)}\b", re.IGNORECASE)
            return (cst.SimpleString,), lambda file, node: pattern.search(node.value)
        if what.startswith("*."):
            return (cst.Attribute,), lambda file, node: node.attr.value == what[2:]
        if what.startswith("."):
            return (
                (cst.Attribute,),
                lambda file, node: (
                    node.attr.value == word
                    and (not what.endswith("=") or file.is_target(node))
                    and _may_be(self.types.of(file, node.value), layer)
                ),
            )
        return (cst.Call,), lambda file, node: tree.keyword_argument(node, word) is not None


_INFINITY = re.compile(r"\b(n?inf|infty|infinity|finfo)\b", re.IGNORECASE)


def _may_be(owner: values.Type, layer: str) -> bool:
    is_made = any(entry.name == layer for entry in values.details(owner, "made"))
    return is_made or bool(values.kinds(owner) & {"module", "unknown"})
