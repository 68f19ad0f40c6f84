"""All entries, looked up by any of their spellings."""

import functools
from collections.abc import Container, Iterable, Iterator, Sequence
from importlib import resources
from pathlib import Path

from ..findings import Problem
from ..phrases import Phrase, phrase
from .cache import Slot, digest
from .entries import ASCEND, FROM_SOURCE, MODULE, NATIVE, TENSOR, Api, Entry
from .loader import read_table
from .located import TableError
from .support_index import SOURCE

BUNDLED = Path(str(resources.files("tomind.api_maps")))
# These packages are gone after conversion, so every use of them needs an entry.
REPLACED_PACKAGES = ("torch", "torchvision")
_BUILT_ON_TORCH = Problem(
    phrase("the package is built on PyTorch"),
    phrase("convert it too, with --with {package} or --with auto"),
)


class Table:
    def __init__(self, layers: Sequence[Sequence[Entry]]) -> None:
        """An entry of a later layer replaces those of earlier ones."""
        self._layers, self._varied = layers, dict[bool, Table]()
        self.entries: dict[str, Entry] = {}
        self.apis: dict[str, Api] = {}
        self.namespaces: dict[str, Entry] = {}
        self.bridges: dict[str, Entry] = {}
        for layer in layers:
            named = _unique([Api(entry.name, entry) for entry in layer])
            self.entries |= {name: api.entry for name, api in named.items()}
            for kind, found in (("namespace", self.namespaces), ("bridge", self.bridges)):
                found |= {
                    name: entry
                    for entry in layer
                    if entry.kind == kind
                    for name in (entry.name, *entry.aliases)
                }
            spellings = [
                api
                for entry in layer
                if entry.kind not in ("namespace", "bridge")
                for api in spellings_of(entry)
                if api.name == entry.name or api.name not in named
            ]
            self.apis |= _unique(spellings)
        self._of_tensor, self._of_module = (
            {api.short_name: api for api in self.members_of(owner)} for owner in (TENSOR, MODULE)
        )
        self.member_names = self._of_tensor.keys() | self._of_module.keys()
        self._matches: dict[str, tuple[Api | None, list[str]]] = {}
        self.lacking: dict[str, list[Entry]] = {}  # by an item of `lacks`
        for entry in self.entries.values():
            for member in entry.lacks:
                self.lacking.setdefault(member, []).append(entry)
        self.lacked_names = {name.strip("=()") for name in self.lacking}
        self.renamed = {name for entry in self.entries.values() for name in entry.renames}
        self.imports = _imports(self.entries.values())
        self.prefixes = {
            name.rsplit(".", cut)[0] for name in self.apis for cut in range(1, name.count(".") + 1)
        } | self.namespaces.keys()

    def in_style(self, style: str, target: str | None) -> "Table":
        """With each entry replaced by its variant for that style and device, if it has one."""
        if style != NATIVE:
            return self
        if (for_ascend := target == ASCEND) not in self._varied:
            keys = (ASCEND, NATIVE) if for_ascend else (NATIVE,)
            self._varied[for_ascend] = Table(
                [
                    [next(filter(None, map(entry.variants.get, keys)), entry) for entry in layer]
                    for layer in self._layers
                ]
            )
        return self._varied[for_ascend]

    def find(self, name: str) -> Api | None:
        if api := self.apis.get(name):
            return api
        home, _, member = name.rpartition(".")
        if (namesake := self.apis.get(home)) and namesake.entry.kind == "function":
            # As torch.nn.utils.weight_norm, a function may hide the module that defines it.
            return self.apis.get(f"{home.rpartition('.')[0]}.{member}")
        namespace = self._namespace_of(name, "same_as")
        if namespace is None:
            return None
        return self.apis.get(f"{namespace.same_as}.{name.rpartition('.')[2]}")

    def longest_match(self, name: str) -> tuple[Api | None, list[str]]:
        """The API that starts a dotted name, and the attributes that follow it."""
        if name not in self._matches:
            self._matches[name] = self._longest_match(name)
        return self._matches[name]

    def _longest_match(self, name: str) -> tuple[Api | None, list[str]]:
        parts = name.split(".")
        for end in range(len(parts), 1, -1):
            if api := self.find(".".join(parts[:end])):
                return api, parts[end:]
        return None, []

    def tensor_member(self, name: str) -> Api | None:
        return self._of_tensor.get(name)

    def module_member(self, name: str) -> Api | None:
        return self._of_module.get(name)

    def is_namespace(self, name: str) -> bool:
        return name in self.prefixes and name not in self.apis

    def refusal_for(self, name: str) -> Entry | None:
        """The namespace entry that says why this name, which has no entry, is not converted."""
        return self._namespace_of(f"{name}.", "unsupported")

    def library_problem(
        self, module: str, left_out: Container[str] = ()
    ) -> tuple[str, Problem] | None:
        """The package and what to say, if a module needs PyTorch. `left_out` has such packages."""
        entry, top = self.refusal_for(module), module.partition(".")[0]
        if not (entry and entry.unsupported):
            return (top, _naming(top, _BUILT_ON_TORCH)) if top in left_out else None
        names = [
            name for name in (entry.name, *entry.aliases) if f"{module}.".startswith(f"{name}.")
        ]
        return max(names, key=len), _naming(top, entry.unsupported)

    @functools.cached_property
    def bridged_methods(self) -> frozenset[str]:
        owners = (name.split(".")[-2:] for name in self.bridges if "." in name)
        return frozenset(method for owner, method in owners if owner[0].isupper())

    @functools.cached_property
    def setters(self) -> frozenset[str]:
        """The last names of the APIs that set something for the whole process."""
        return frozenset(api.short_name for api in self.apis.values() if api.entry.sets)

    def stays_installed(self, name: str) -> bool:
        """Whether it is in a package that converted code uses as it is."""
        return self._namespace_of(f"{name}.", "as_installed") is not None

    def if_converted(self, name: str) -> str | None:
        """That key of the name's own entry, or of a namespace around it."""
        entry = api.entry if (api := self.find(name)) else self.entries.get(name)
        if not (entry and entry.if_converted):
            entry = self._namespace_of(f"{name}.", "if_converted")
        return entry.if_converted if entry else None

    def replaces_source(self, name: str) -> bool:
        """Whether the name converts by its entry, though its package is converted too."""
        api = self.find(name)
        is_converted = bool(api and (api.entry.cases or api.entry.support))
        return is_converted and self.if_converted(name) != FROM_SOURCE

    def members_of(self, namespace: str) -> list[Api]:
        return [api for name, api in self.apis.items() if name.rpartition(".")[0] == namespace]

    def _namespace_of(self, name: str, having: str) -> Entry | None:
        while name := name.rpartition(".")[0]:
            entry = self.namespaces.get(name)
            if entry and getattr(entry, having):
                return entry
        return None


def _naming(package: str, problem: Problem) -> Problem:
    return Problem(*(t.with_values(package=package) if type(t) is Phrase else t for t in problem))


def is_replaced(name: str) -> bool:
    return name.partition(".")[0] in REPLACED_PACKAGES


def spellings_of(entry: Entry) -> Iterator[Api]:
    home = entry.name.rpartition(".")[0]
    functions = "torch" if home == TENSOR else home
    methods = MODULE if home == MODULE else TENSOR
    patterns = {
        "function": f"{functions}.{{}}",
        "method": f"{methods}.{{}}",
        "inplace": f"{methods}.{{}}_",
        "inplace_function": f"{functions}.{{}}_",
    }
    for name in (entry.name, *entry.aliases):
        yield Api(name, entry)
        namespace, _, short = name.rpartition(".")
        for form in entry.forms if namespace == home else ():
            if form in patterns and (derived := patterns[form].format(short)) != name:
                yield Api(derived, entry, in_place=form.startswith("inplace"))


def _imports(entries: Iterable[Entry]) -> dict[str, str]:
    found: dict[str, str] = {}
    for entry in entries:
        for root, module in entry.imports.items():
            if found.setdefault(root, module) != module:
                raise TableError(f"{entry.file}: another table imports {found[root]} as `{root}`")
    return found


def _unique(apis: list[Api]) -> dict[str, Api]:
    found: dict[str, Api] = {}
    for api in apis:
        first = found.setdefault(api.name, api).entry
        if first is not api.entry:
            raise TableError(
                f"{api.entry.file}:{api.entry.line}: {api.name} is also defined at "
                f"{first.file}:{first.line}"
            )
    return found


def load_table(folders: tuple[Path, ...] = ()) -> Table:
    """The bundled tables, and then those of each folder, as they are now."""
    return _table_of(tuple(tuple(map(_with_bytes, tables_in(folder))) for folder in folders))


@functools.lru_cache(maxsize=8)
def _table_of(layers: tuple[tuple[tuple[Path, bytes], ...], ...]) -> Table:
    """The bytes are only for the cache to tell that a file has changed."""
    own = ([entry for file, _ in files for entry in read_table(file)] for files in layers)
    return Table([_bundled(), *own])


@functools.cache
def _bundled() -> list[Entry]:
    files = tables_in(BUNDLED)
    code = sorted([*Path(__file__).parent.glob("*.py"), *SOURCE.rglob("*.py")])
    code += [Path(__file__).parents[1] / f"{name}.py" for name in ("findings", "phrases")]
    slot = Slot("tables", digest(*(path.read_bytes() for path in (*files, *code))))
    return slot.load_or_make(lambda: [entry for file in files for entry in read_table(file)])


def tables_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise TableError(f"{folder}: not a folder; --maps takes a folder of .yaml tables")
    files = sorted(file for file in folder.glob("*") if file.suffix.lower() in (".yaml", ".yml"))
    if not files:
        raise TableError(f"{folder}: no .yaml table is there")
    return files


def _with_bytes(file: Path) -> tuple[Path, bytes]:
    try:
        return file, file.read_bytes()
    except OSError as error:
        raise TableError(f"{file}: cannot be read: {error.strerror}") from error
