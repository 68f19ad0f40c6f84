"""Put the imports that the converted code needs in the place of PyTorch's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import libcst as cst

from ..analysis import tree
from ..analysis.scopes import Scope
from ..analysis.tree import Node, Replacement
from ..maps.entries import SUPPORT
from . import syntax
from .context import Context
from .emitter import Need

_BLOCKS: tuple[type[tree.Block], ...] = (cst.Module, cst.IndentedBlock)


@dataclass
class _Placement:
    """Which new imports go before which original line. None stands for the top of the file."""

    context: Context
    by_site: dict[int | None, set[tuple[str, str, str | None]]] = field(
        default_factory=lambda: defaultdict(set)
    )

    def add_all(self, needs: list[Need]) -> None:
        # An import makes its name local to a whole function, so it must serve every use in there.
        barred: set[tuple[Scope, str]] = set()
        while True:
            before = len(barred)
            placed = [(need, self._sites_for(need, barred)) for need in needs]
            if len(barred) == before:
                break
        for need, sites in placed:
            for site in sites:
                line = need.node.value, need.module, need.member
                self.by_site[id(site) if site else None].add(line)

    @cached_property
    def _scopes(self) -> set[Scope]:
        return set(map(self.context.file.scope_of, self.context.import_sites))

    def _sites_for(self, need: Need, barred: set[tuple[Scope, str]]) -> Sequence[Node | None]:
        file, name = self.context.file, need.node.value
        scope: Scope | None = file.scope_of(need.at)
        meaning = f"{need.module}.{need.member}" if need.member else need.module
        if self.context.is_imported(name, meaning, scope):
            return []
        used = file.statement_of(need.at)
        while scope:
            if scope in self._scopes and (scope, name) not in barred:
                if sites := self._sites_in(scope, used):
                    return sites
                if scope.parent:
                    barred.add((scope, name))
            scope = scope.parent
        return [None]

    def _sites_in(self, scope: Scope, used: Node | None) -> list[Node]:
        """The first import of PyTorch there; all of them, up to one that is sure to run."""
        file = self.context.file
        found: list[Node] = []
        runs_now = file.scope_of(used) is scope or file.scope_of(used).is_class
        for site in self.context.import_sites:
            if type(site) is not cst.SimpleStatementLine or file.scope_of(site) is not scope:
                continue
            if runs_now and used is not None and file.spans[id(site)] > file.spans[id(used)]:
                break
            guard = file.enclosing(site, (cst.If,))
            if scope.is_class or (guard and "TYPE_CHECKING" in tree.code_of(guard.test)):
                continue
            if not any(file.parent(other) is file.parent(site) for other in found):
                found.append(site)
            if file.parent(site) is (scope.node if scope.parent is None else scope.node.body):
                return found
        # Code outside a conditional import may need support functions too.
        return found if found and _share_block(self.context, found, used) else []


def _share_block(context: Context, sites: list[Node], used: Node | None) -> bool:
    file = context.file
    if any(file.enclosing(site, (cst.Try,)) for site in sites):
        return True  # an optional dependency stays optional
    blocks = {id(file.parent(site)) for site in sites}
    while used is not None and id(used) not in blocks:
        used = file.parent(used)
    return used is not None


def finish_imports(context: Context, module: cst.Module) -> tuple[cst.Module, set[str]]:
    """The module with its new imports, and the support names that it uses."""
    placement, used, needs = _Placement(context), set(), []
    todo: list[Node] = [module]
    originals, emitted = context.file.parents, context.needs
    while todo:
        if (key := id(node := todo.pop())) in originals:
            continue  # what is still an original node holds nothing new
        if need := emitted.get(key):
            needs.append(need)
            used |= {need.member} if need.module == SUPPORT and need.member else set()
        elif type(node) is cst.Attribute and (need := emitted.get(id(node.value))):
            used |= {node.attr.value} if need.module == SUPPORT and not need.member else set()
        elif key in context.quoted:
            todo.append(context.quoted[key][1])
        todo += tree.children(node)
    if context.needs_start_up and not used and not context.starts_tape:
        context.at = context.file.module
        needs.append(context.needs[id(context.emit(SUPPORT))])
        used.add("run_in_order")
    placement.add_all(needs)
    module = cst.ensure_type(_with_imports(context, module, placement), cst.Module)
    if header := placement.by_site.get(None):
        position = _after_header(module)
        lines = _import_lines(header)
        module = module.with_changes(
            body=[*module.body[:position], *lines, *module.body[position:]]
        )
    if context.starts_tape:
        module = _with_tape(context, module)
    return module, used


def _with_imports(context: Context, node: Node, placement: _Placement) -> Replacement:
    if id(node) in context.file.parents or isinstance(node, cst.BaseExpression):
        return node
    if type(node) is cst.SimpleStatementLine:
        if not (needs := placement.by_site.pop(id(context.origin_of(node)), None)):
            return node
        lines = _import_lines(needs)
        lines[0] = lines[0].with_changes(leading_lines=node.leading_lines)
        if not syntax.is_vacant(node):
            return [*lines, context.came_from(node.with_changes(leading_lines=()), node)]
        lines[-1] = lines[-1].with_changes(trailing_whitespace=node.trailing_whitespace)
        return [context.came_from(line, node) for line in lines]
    changed = syntax.map_children(node, lambda child: _with_imports(context, child, placement))
    if tree.is_any(changed, _BLOCKS) and any(map(syntax.is_vacant, changed.body)):
        changed = _without_vacated(context, changed)
    return context.came_from(changed, node) if tree.is_any(node, tree.STATEMENTS) else changed


def _without_vacated(context: Context, block: tree.Block) -> tree.Block:
    """Drop the lines that are left with no statement, but not their comments."""
    body: list[Node] = []
    above: list[cst.EmptyLine] = []
    for statement in tree.lines_of(block):
        if type(statement) is cst.SimpleStatementLine and syntax.is_vacant(statement):
            has_comment = any(line.comment for line in statement.leading_lines)
            above += statement.leading_lines if has_comment or not above else ()
            if comment := statement.trailing_whitespace.comment:
                above.append(cst.EmptyLine(comment=comment))
            continue
        has_gap = any(not line.comment for line in statement.leading_lines[:1])
        if above and (any(line.comment for line in above) or not has_gap):
            lines = [*above, *statement.leading_lines]
            statement = context.came_from(statement.with_changes(leading_lines=lines), statement)
        body.append(statement)
        above = []
    footer = [*(line for line in above if line.comment), *block.footer]
    return block.with_changes(body=body, footer=footer)


def _import_lines(needs: set[tuple[str, str, str | None]]) -> list[tree.Line]:
    texts = []
    for module in sorted({module for _, module, _ in needs}):
        own = sorted(
            (name, member) for name, other, member in needs if other == module and not member
        )
        texts += [f"import {module}" + f" as {name}" * (name != module) for name, _ in own]
        if members := sorted(member for _, other, member in needs if other == module and member):
            texts.append(f"from {module} import {', '.join(members)}")
    return [syntax.parse_line(f"{text}\n").with_changes() for text in texts]


def _after_header(module: cst.Module, position: int = 0) -> int:
    """The position after the docstring and the imports that open the file, or that start here."""
    for index, statement in enumerate(module.body[position:], position):
        first = statement.body[0] if type(statement) is cst.SimpleStatementLine else None
        is_docstring = index == 0 and type(getattr(first, "value", None)) is cst.SimpleString
        if type(first) not in (cst.Import, cst.ImportFrom) and not is_docstring:
            break
        position = index + 1
    return position


def _with_tape(context: Context, module: cst.Module) -> cst.Module:
    options = (
        "second_order=True"
        if context.project.settings.takes_second_derivative(context.file)
        else ""
    )
    # The first cells of a notebook often install the framework.
    is_notebook = context.file.path.suffix == ".ipynb"
    sites = {id(site) for site in context.import_sites} if is_notebook else set()
    origins = map(context.origin_of, module.body)
    start = next((index for index, origin in enumerate(origins) if id(origin) in sites), 0)
    position = _after_header(module, start)
    lines = [
        cst.parse_statement(f"{SUPPORT}.start_tape({options})\n").with_changes(
            leading_lines=[cst.EmptyLine()]
        )
    ]
    if not any(f"import {SUPPORT}\n" in tree.code_of(line) for line in module.body[:position]):
        lines[:0] = _import_lines({(SUPPORT, SUPPORT, None)})
    return module.with_changes(body=[*module.body[:position], *lines, *module.body[position:]])
