"""All that is known about a group of files that import each other."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import PurePosixPath

import libcst as cst

from ..maps.table import Table, is_replaced
from . import tree, values
from .aliases import Aliases
from .classes import Class, Classes
from .forward_pass import ForwardPasses, keeps_graph
from .history import History
from .inference import Types
from .layout import Layout
from .look_alikes import CELL_RESERVED
from .members import WEIGHTS
from .names import Names
from .scopes import Origin, SourceFile
from .tape import Tape
from .writes import SharedViews, shared_views

# These leave NumPy's global stream alone, so they are no use of `numpy.random`.
_OWN_STREAMS = {f"numpy.random.{name}" for name in ("RandomState", "default_rng", "Generator")}
# The lowest number of `finfo` is one too, once two masks are added.
_INFINITIES = ("inf", "Inf", "infty", "NINF", "finfo", "generate_square_subsequent_mask")


class Project:
    def __init__(
        self, files: Mapping[PurePosixPath, SourceFile], layout: Layout, table: Table
    ) -> None:
        self.files, self.table = files, table
        self.names = Names(files, layout, table)
        self.classes = Classes(self.names)
        self.types = Types(self.classes)
        self.aliases = Aliases(self.types)
        self.history = History(self.types)
        self._used: dict[tuple[str, str], bool] = {}

    @cached_property
    def views(self) -> SharedViews:
        return shared_views(self.aliases)

    @cached_property
    def forward_passes(self) -> ForwardPasses:
        return ForwardPasses(self.types, self.history)

    @cached_property
    def tape(self) -> Tape:
        return Tape(self.forward_passes, is_forced=False)

    @cached_property
    def forced_tape(self) -> Tape:
        """Where every `backward()` runs on it."""
        return Tape(self.forward_passes, is_forced=True)

    def imports_torch(self, file: SourceFile) -> bool:
        for binding in file.bindings.values():
            if binding.origin is Origin.IMPORT:
                referents = self.names.follow(binding)
                if any(isinstance(found, str) and is_replaced(found) for found in referents):
                    return True
        return any(is_replaced(star.module) for star in file.scope.star_imports)

    @cached_property
    def has_torch(self) -> bool:
        return any(map(self.imports_torch, self.files.values()))

    @cached_property
    def words(self) -> set[str]:
        """The words in string literals, in lower case: the names that `getattr` may be given."""
        strings = (
            node.value
            for file in self.files.values()
            for node in file.nodes[cst.SimpleString]
            if type(file.parent(node)) is not cst.Expr  # a docstring
        )
        return {word for text in strings for word in re.findall(r"\w+", text.lower())}

    @cached_property
    def keywords(self) -> set[str]:
        """Those that any call passes."""
        calls = (call for file in self.files.values() for call in file.nodes[cst.Call])
        return {item.keyword.value for call in calls for item in call.args if item.keyword}

    @cached_property
    def external_names(self) -> set[str]:
        """Every library name that is used, and the namespace of each."""
        found: set[str] = set()
        for file in self.files.values():
            for node in (*file.nodes[cst.Name], *file.nodes[cst.Attribute]):
                name = self.names.external(file, node)
                if (
                    name
                    and type(file.parent(node)) is not cst.Attribute
                    and name not in _OWN_STREAMS
                ):
                    found.update((name, name.rpartition(".")[0]))
        return found

    @cached_property
    def has_second_derivatives(self) -> bool:
        return any(
            keeps_graph(self.types, file, call)
            for file in self.files.values()
            for call in file.nodes[cst.Call]
        )

    @cached_property
    def has_imaginary(self) -> bool:
        return any(file.nodes[cst.Imaginary] for file in self.files.values())

    @cached_property
    def has_infinity(self) -> bool:
        """Whether the code makes an infinity, as a mask of attention does."""
        accesses = self.types.members.accesses
        return (
            not self.words.isdisjoint(("inf", "infinity"))
            or any(accesses.get(name) for name in _INFINITIES)
            or any(name.rpartition(".")[2] in _INFINITIES for name in self.external_names)
        )

    def uses(self, what: str, layer: str) -> bool:
        """Whether a library name is used, or an `.attribute` of something that may be the layer."""
        if what == "1j":
            return self.has_imaginary
        if what == "inf":
            return self.has_infinity
        if what.startswith("'"):
            return what.strip("'").lower() in self.words
        if not what.startswith(".") and what.endswith("="):
            return what[:-1] in self.keywords
        if not what.startswith("."):
            return what in self.external_names
        if (what, layer) not in self._used:
            attribute = what.strip(".=")
            self._used[what, layer] = any(
                self._may_be_layer(self.types.of(file, access.value), attribute, layer)
                for file, access in self.types.members.accesses.get(attribute, ())
                if not what.endswith("=") or file.is_target(access)
            )
        return self._used[what, layer]

    def _may_be_layer(self, owner: values.Type, attribute: str, layer: str) -> bool:
        if any(entry.name == layer for entry in values.details(owner, "made")):
            return True
        if attribute in ("append", "extend", "insert", "pop"):  # far more often a list's
            return "module" in values.kinds(owner)
        return bool(values.kinds(owner) & {"module", "unknown"})

    @cached_property
    def classes_as_values(self) -> set[str]:
        """Entries whose class is compared or used as a key, so that all uses must agree on it."""
        found = set()
        comparing = (cst.Comparison, cst.ComparisonTarget, cst.Element, cst.DictElement)
        for file in self.files.values():
            for node in (*file.nodes[cst.Name], *file.nodes[cst.Attribute]):
                if type(file.parent(node)) not in comparing:
                    continue
                api = self.table.find(self.names.external(file, node) or "")
                call = file.enclosing(node, (cst.Call,))
                is_test = call and getattr(call.func, "value", "") in ("isinstance", "issubclass")
                if api and api.entry.is_class and not is_test:
                    found.add(api.entry.name)
        return found

    @cached_property
    def buffer_names(self) -> set[str | None]:
        accesses = self.types.members.accesses.get("register_buffer", ())
        calls = (file.call_of(access) for file, access in accesses)
        return {tree.text_of(call.args[0].value) for call in calls if call and call.args}

    @cached_property
    def parameter_names(self) -> set[str]:
        """Of `weight` and `bias`, those that hold no tensor but a parameter, whoever owns them."""
        return {
            name
            for name in WEIGHTS
            if name not in self.buffer_names
            and all(
                facts.parameter
                for file, access in self.types.members.accesses.get(name, ())
                if (stored := file.bindings.get(id(access)))
                for facts in values.tensors(self.types.of_binding(stored))
            )
        }

    def reserved_in(self, cls: Class) -> set[str]:
        """The names that a module class uses, and that Cell keeps for itself."""
        if not cls.serves_module:
            return set()
        used = (name for c in cls.family() for name in (*c.scope.bindings, *c.assigned))
        return set(CELL_RESERVED.intersection(used))

    @cached_property
    def reserved_names(self) -> set[str]:
        return {name for cls in self.classes for name in self.reserved_in(cls)}
