"""One walk in order of execution, which finds the bindings that reach each use of a name."""

from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any

import libcst as cst

from . import tree
from .scopes import EACH, REST, Binding, Guard, Imported, Origin, Scope, SourceFile, Use
from .tree import Node

Names = dict[str, Binding]
# Numerous, and never looked for in `SourceFile.nodes`.
_NEVER_LISTED = {
    *(cst.Arg, cst.DictElement, cst.Element, cst.Expr, cst.IndentedBlock, cst.Integer, cst.Param),
    *(cst.Parameters, cst.SubscriptElement),
}


def bind(path: PurePosixPath, source: bytes) -> SourceFile:
    module = cst.parse_module(source)
    file = SourceFile(path, module, has_comments=b"#" in source)
    file.scope = file.scopes[id(module)] = Scope(file, module, None)
    _Binder(file).run()
    return file


class _Binder:
    def __init__(self, file: SourceFile) -> None:
        self.file, self.scope = file, file.scope
        self.parents: dict[int, Node] = {}
        self.uses: dict[int, Use] = {}
        self.spans: dict[int, tuple[int, int]] = {}
        file.parents, file.uses, file.spans = self.parents, self.uses, self.spans
        self.names: Names = {}
        self.reachable = True
        self.jumps: list[Names] = []  # the names at each `break` and `continue` of this loop
        self.order = 0
        self.reached: list[tuple[Use, Binding | None]] = []
        self.outer_writes: list[Binding] = []

    def run(self) -> None:
        self.walk_children(self.file.module)
        for binding in self.outer_writes:
            owner = self.owner(binding.scope, binding.name) or self.file.scope
            owner.bindings.setdefault(binding.name, []).append(binding)
            owner.written_from_inside.setdefault(binding.name, []).append(binding)
        reaching: dict[tuple[Binding, Scope], list[Binding]] = {}  # one list for all its uses
        guarded: set[Binding] = set()
        for use, local in self.reached:
            name = use.node.value
            if local is not None:
                if (local, use.scope) not in reaching:
                    from_inside = use.scope.written_from_inside.get(name, [])
                    found = _flattened(local)
                    real = [binding for binding in found if binding.origin is not Origin.MERGE]
                    reaching[local, use.scope] = real + from_inside
                    if not from_inside and any(binding.guard for binding in found):
                        guarded.add(local)
                use.reaching = reaching[local, use.scope]
                use.narrowed = local if local in guarded else None
            elif outer := self.owner(use.scope, name):
                use.reaching = outer.bindings[name]
            for binding in use.reaching:
                binding.uses.append(use)

    def owner(self, scope: Scope, name: str) -> Scope | None:
        current: Scope | None = self.file.scope if scope.declared_outer.get(name) else scope
        while current and (current.is_class or name not in current.bindings):
            current = current.parent
        return current

    def walk(self, node: Node | None, parent: Node) -> None:
        if node is None:
            return
        kind, key = type(node), id(node)  # each `id` makes an object, so the tables share this one
        self.parents[key] = parent
        if kind not in _NEVER_LISTED:
            self.file.nodes[kind].append(node)
        if type(node) is cst.Name:
            self.order += 1
            use = self.uses[key] = Use(node, self.scope, self.order)
            self.reached.append((use, self.names.get(node.value)))
            return
        start = self.order
        if handler := _HANDLERS.get(kind):
            handler(self, node)
        elif tree.CHILD_FIELDS[kind]:
            self.walk_children(node)
        if kind in tree.STATEMENTS:
            self.order += 1
            self.spans[key] = start, self.order

    def walk_children(self, node: Node) -> None:
        for child in tree.children(node):
            self.walk(child, node)

    def define(self, name: str, origin: Origin, target: Node, **details: Any) -> None:
        self.order += 1
        binding = Binding(name, origin, self.scope, target=target, order=self.order, **details)
        self.file.bindings[id(target)] = binding
        if name in self.scope.declared_outer:
            self.outer_writes.append(binding)
        else:
            self.scope.bindings.setdefault(name, []).append(binding)
            self.names[name] = binding

    def store(
        self, target: Node, parent: Node, value: Node | None, path: tuple[Any, ...] = ()
    ) -> None:
        self.parents[id(target)] = parent
        if type(target) is cst.Name:
            annotation = parent.annotation.annotation if type(parent) is cst.AnnAssign else None
            origin = Origin.VALUE if value or annotation else Origin.OPAQUE
            self.define(target.value, origin, target, node=value, path=path, annotation=annotation)
        elif tree.is_any(target, tree.DISPLAYS):
            shift = 0
            for position, element in enumerate(target.elements):
                self.parents[id(element)] = target
                is_starred = type(element) is cst.StarredElement
                step = REST if is_starred else position - shift
                self.store(element.value, element, value, (*path, step))
                shift = len(target.elements) if is_starred else shift
        else:
            self.walk(target, parent)
            stored = Binding("", Origin.VALUE, self.scope, value, target, self.order, path)
            self.file.bindings[id(target)] = stored

    def join(self, branches: list[Names | None]) -> None:
        live = [names for names in branches if names is not None]
        self.reachable = bool(live)
        self.names = dict(live[0]) if live else self.names
        for other in live[1:]:
            for name, binding in other.items():
                if (first := self.names.setdefault(name, binding)) is not binding:
                    merged = first, binding
                    self.names[name] = Binding(name, Origin.MERGE, self.scope, merged=merged)

    def branch(self, start: Names, parent: Node, *nodes: Node | None) -> Names | None:
        self.names, self.reachable = dict(start), True
        for node in nodes:
            self.walk(node, parent)
        return self.names if self.reachable else None

    def on_assign(self, node: cst.Assign) -> None:
        self.walk(node.value, node)
        for target in node.targets:
            self.parents[id(target)] = node
            self.store(target.target, target, node.value)

    def on_annotated(self, node: cst.AnnAssign) -> None:
        self.walk(node.annotation, node)
        self.on_walrus(node)

    def on_walrus(self, node: cst.NamedExpr | cst.AnnAssign) -> None:
        self.walk(node.value, node)
        self.store(node.target, node, node.value)

    def on_augmented(self, node: cst.AugAssign) -> None:
        self.walk(node.target, node)
        self.walk(node.value, node)
        if type(node.target) is cst.Name:
            self.define(node.target.value, Origin.AUGMENTED, node, node=node)

    def on_import(self, node: cst.Import) -> None:
        for alias in node.names:
            module = alias.evaluated_name
            name = alias.evaluated_alias or module.partition(".")[0]
            imported = Imported(0, module if alias.asname else name)
            self.define(name, Origin.IMPORT, alias, node=node, imported=imported)

    def on_import_from(self, node: cst.ImportFrom) -> None:
        level, module = len(node.relative), tree.dotted(node.module) or ""
        if isinstance(node.names, cst.ImportStar):
            self.scope.star_imports.append(Imported(level, module))
            return
        for alias in node.names:
            imported = Imported(level, module, alias.evaluated_name)
            name = alias.evaluated_alias or alias.evaluated_name
            self.define(name, Origin.IMPORT, alias, node=node, imported=imported)

    def on_outer(self, node: cst.Global | cst.Nonlocal) -> None:
        if self.scope.parent:
            for item in node.names:
                self.scope.declared_outer[item.name.value] = type(node) is cst.Global

    def knowing(self, names: Names, test: Node, holds: bool) -> Names:
        guarded: Names = {}
        for name, guard in _guards(test, holds):
            if binding := guarded.get(name) or names.get(name):
                guarded[name] = Binding(
                    name, Origin.MERGE, self.scope, merged=(binding,), guard=guard
                )
        return names | guarded if guarded else names

    def on_if(self, node: cst.If) -> None:
        self.walk(node.test, node)
        passed, failed = (self.knowing(self.names, node.test, holds) for holds in (True, False))
        self.join([self.branch(passed, node, node.body), self.branch(failed, node, node.orelse)])

    def on_choice(self, node: cst.IfExp | cst.BooleanOperation) -> None:
        """`a if test else b`, `test and a`, and `test or b`."""
        if isinstance(node, cst.BooleanOperation):
            test, options = node.left, [(node.right, type(node.operator) is cst.And)]
        else:
            test, options = node.test, [(node.body, True), (node.orelse, False)]
        self.walk(test, node)
        for option, holds in options:
            outer = self.names
            inner = self.names = self.knowing(outer, test, holds)
            self.walk(option, node)
            if inner is not outer:  # keep what `:=` bound
                outer.update({name: b for name, b in self.names.items() if not b.guard})
                self.names = outer

    def on_assert(self, node: cst.Assert) -> None:
        self.walk_children(node)
        self.names = self.knowing(self.names, node.test, True)

    def on_loop(self, node: tree.Loop) -> None:
        self.walk(node.iter if type(node) is cst.For else None, node)
        heads = {
            name: Binding(name, Origin.MERGE, self.scope, merged=(binding,))
            for name, binding in self.names.items()
        }
        outer_jumps, self.jumps, self.names = self.jumps, [], dict(heads)
        if isinstance(node, cst.For):
            self.store(node.target, node, node.iter, (EACH,))
        else:
            self.walk(node.test, node)
        ends = [self.branch(self.names, node, node.body), *self.jumps]
        self.jumps = outer_jumps
        for names in ends:
            for name, head in heads.items() if names else ():
                if names and names.get(name, head) is not head:
                    head.merged += (names[name],)
        self.join([heads, *ends])
        if node.orelse:
            start = self.names
            self.join([start, self.branch(start, node, node.orelse)])

    def on_jump(self, node: cst.Break | cst.Continue) -> None:
        self.jumps.append(dict(self.names))
        self.reachable = False

    def on_exit(self, node: cst.Return | cst.Raise) -> None:
        self.walk_children(node)
        if type(node) is cst.Return:
            self.scope.results.append(node.value)
        self.reachable = False

    def on_yield(self, node: cst.Yield) -> None:
        self.walk_children(node)
        self.scope.yields.append(node.value)

    def on_try(self, node: cst.Try | cst.TryStar) -> None:
        start = self.names
        self.branch(start, node, node.body)
        finished, completes = self.names, self.reachable
        self.join([start, finished])
        raised = self.names
        ends = [self.branch(raised, node, handler) for handler in node.handlers]
        otherwise = self.branch(finished, node, node.orelse)
        self.join([otherwise if completes else None, *ends])
        self.walk(node.finalbody, node)

    def on_handler(self, node: cst.ExceptHandler | cst.ExceptStarHandler) -> None:
        self.walk(node.type, node)
        if node.name:
            self.store(node.name.name, node.name, None)
        self.walk(node.body, node)

    def on_with_item(self, node: cst.WithItem) -> None:
        self.walk(node.item, node)
        if node.asname:
            self.parents[id(node.asname)] = node
            self.store(node.asname.name, node.asname, None)

    def on_match(self, node: cst.Match) -> None:
        self.walk(node.subject, node)
        start = self.names
        self.join([start, *(self.branch(start, node, case) for case in node.cases)])

    def on_capture(self, node: cst.MatchAs | cst.MatchStar | cst.MatchMapping) -> None:
        self.walk_children(node)
        if name := node.rest if isinstance(node, cst.MatchMapping) else node.name:
            self.store(name, node, None)

    def on_comprehension(self, node: tree.Comprehension) -> None:
        outer, self.names = self.names, dict(self.names)
        known = {name: len(found) for name, found in self.scope.bindings.items()}
        self.walk_children(node)
        # Its variables are its own: take them out of the scope, but keep what `:=` bound.
        for name, binding in self.names.items():
            if outer.get(name) is binding or binding.origin is Origin.MERGE:
                continue
            if type(self.file.parent(binding.target)) is cst.NamedExpr:
                outer[name] = binding
            elif name in known:
                del self.scope.bindings[name][known[name] :]
            else:
                self.scope.bindings.pop(name, None)
        self.names = outer

    def on_comprehension_loop(self, node: cst.CompFor) -> None:
        self.walk(node.iter, node)
        self.store(node.target, node, node.iter, (EACH,))
        for child in (*node.ifs, node.inner_for_in):
            self.walk(child, node)

    def on_definition(self, node: tree.Function | cst.ClassDef) -> None:
        for child in tree.children(node):
            if child is not node.body:
                self.walk(child, node)
        outer = self.scope, self.names, self.reachable
        scopes = self.file.scopes
        self.scope = scopes[id(node)] = Scope(self.file, node, self.scope, len(scopes))
        # A class body runs at once; a lambda may read a comprehension's variable.
        inherits = type(node) is cst.ClassDef and not outer[0].is_class
        self.names = dict(self.names) if inherits else self.comprehension_names(node)
        self.scope.parameters = parameters_of(node)
        for parameter in self.scope.parameters:
            annotation = parameter.annotation.annotation if parameter.annotation else None
            name = parameter.name.value
            self.define(name, Origin.PARAMETER, parameter, node=parameter, annotation=annotation)
        self.walk(node.body, node)
        if type(node) is cst.Lambda:
            self.scope.results.append(node.body)
        self.scope, self.names, self.reachable = outer
        if not isinstance(node, cst.Lambda):
            origin = Origin.CLASS if type(node) is cst.ClassDef else Origin.FUNCTION
            self.define(node.name.value, origin, node, node=node)

    def comprehension_names(self, node: Node) -> Names:
        if type(node) is not cst.Lambda:
            return {}
        return {
            name: binding
            for name, binding in self.names.items()
            if binding.path and self.file.enclosing(binding.target, tree.COMPREHENSIONS)
        }

    def on_parameter(self, node: cst.Param) -> None:
        self.walk(node.annotation, node)
        self.walk(node.default, node)


def parameters_of(definition: Node) -> list[cst.Param]:
    if not tree.is_any(definition, tree.FUNCTIONS):
        return []
    return [child for child in tree.children(definition.params) if type(child) is cst.Param]


def _flattened(binding: Binding) -> list[Binding]:
    if not binding.merged:
        return [binding]
    found, seen, todo = [], set(), [binding]
    while todo:
        if (binding := todo.pop()) not in seen:
            seen.add(binding)
            todo += binding.merged
            found.append(binding)
    return found


def _guards(test: Node, holds: bool) -> Iterator[tuple[str, Guard]]:
    """The tests of a variable's type whose outcome follows from that of the whole."""
    if type(test) is cst.UnaryOperation and type(test.operator) is cst.Not:
        yield from _guards(test.expression, not holds)
    elif type(test) is cst.BooleanOperation and (type(test.operator) is cst.And) == holds:
        yield from (*_guards(test.left, holds), *_guards(test.right, holds))
    elif type(test) is cst.BooleanOperation and holds:  # one of two tests of the same variable
        left, right = (dict(_guards(side, holds)) for side in (test.left, test.right))
        for name in left.keys() & right.keys():
            if left[name] == (test.left, True) and right[name] == (test.right, True):
                yield name, Guard(test, holds)
    elif type(test) is cst.Call and test.args and type(test.args[0].value) is cst.Name:
        if (tree.dotted(test.func) or "").endswith(("isinstance", "is_tensor")):
            yield test.args[0].value.value, Guard(test, holds)


_HANDLERS: dict[type, Callable[[_Binder, Any], None]] = {
    cst.Assign: _Binder.on_assign,
    cst.AnnAssign: _Binder.on_annotated,
    cst.NamedExpr: _Binder.on_walrus,
    cst.AugAssign: _Binder.on_augmented,
    cst.Import: _Binder.on_import,
    cst.ImportFrom: _Binder.on_import_from,
    cst.If: _Binder.on_if,
    cst.IfExp: _Binder.on_choice,
    cst.BooleanOperation: _Binder.on_choice,
    cst.Assert: _Binder.on_assert,
    cst.Yield: _Binder.on_yield,
    cst.WithItem: _Binder.on_with_item,
    cst.Match: _Binder.on_match,
    cst.CompFor: _Binder.on_comprehension_loop,
    cst.Param: _Binder.on_parameter,
    **dict.fromkeys((cst.Global, cst.Nonlocal), _Binder.on_outer),
    **dict.fromkeys((cst.For, cst.While), _Binder.on_loop),
    **dict.fromkeys((cst.Break, cst.Continue), _Binder.on_jump),
    **dict.fromkeys((cst.Return, cst.Raise), _Binder.on_exit),
    **dict.fromkeys((cst.Try, cst.TryStar), _Binder.on_try),
    **dict.fromkeys((cst.ExceptHandler, cst.ExceptStarHandler), _Binder.on_handler),
    **dict.fromkeys((cst.MatchAs, cst.MatchStar, cst.MatchMapping), _Binder.on_capture),
    **dict.fromkeys(tree.COMPREHENSIONS, _Binder.on_comprehension),
    **dict.fromkeys((*tree.FUNCTIONS, cst.ClassDef), _Binder.on_definition),
}
