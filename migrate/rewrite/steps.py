"""Whether a project trains in steps that MindSpore's own optimizers can take.

They are called with fresh gradients, and keep none. So each `backward()` must stand between a
`zero_grad()` and a `step()` of its own, and nothing else may look at gradients or optimizers.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import libcst as cst

from ..analysis import tree, values
from ..analysis.forward_pass import ForwardPass
from ..analysis.scopes import SourceFile
from ..analysis.switches import Cause
from ..analysis.tree import Expression, Node
from ..maps.entries import Entry
from ..phrases import phrase
from .arguments import Bound, arguments_of, bind
from .context import Context

_OPTIMIZERS, _CLIPPING = "torch.optim", "torch.nn.utils.clip_grad"
_OF_GRADIENTS = ("grad", "_grad", "register_hook", "requires_grad_", "param_groups", "zero_grad")
_JUMPS = (cst.Break, cst.Continue, cst.Return, cst.Raise)
_BRANCHES = (cst.If, cst.IfExp, cst.While, cst.Try, cst.Match)


@dataclass
class Step:
    forward: ForwardPass
    optimizer: Expression
    clearing: tree.Line
    clipping: tree.Line | None
    update: tree.Line


@dataclass
class Steps:
    obstacle: Cause | None = None
    found: dict[int, Step] = field(default_factory=dict)  # by the statement of `backward()`
    optimizers: dict[int, Bound] = field(default_factory=dict)  # by the call that makes it
    taken: set[int] = field(default_factory=set)  # the callees that a step replaces
    rates: set[int] = field(default_factory=set)  # the expressions that read learning rates
    branches: bool = False  # steps may differ in the weights that they use


class _Obstacle(Exception):
    def __init__(self, file: SourceFile, node: Node, what: str) -> None:
        self.cause = Cause(file, node, what)


def steps_of(context: Context) -> Steps:
    """None are found unless all are."""
    if Steps not in (known := context.decisions.made):
        try:
            known[Steps] = _Search(context).run() if context.options.style == "native" else Steps()
        except _Obstacle as obstacle:
            known[Steps] = Steps(obstacle.cause)
    return known[Steps]


def called_member(statement: Node, name: str) -> cst.Attribute | None:
    """The `owner.name` of a statement that only calls it."""
    return tree.method_of(_call_in(statement), name)


def _call_in(statement: Node) -> cst.Call | None:
    if type(statement) is not cst.SimpleStatementLine or len(statement.body) != 1:
        return None
    small = statement.body[0]
    return small.value if type(small) is cst.Expr and type(small.value) is cst.Call else None


def _stepped(entry: Entry) -> str | None:
    """`params` for an optimizer that MindSpore has, and `optimizer` for a scheduler."""
    conditions = (item for case in entry.cases if case.variant for item in case.when.items())
    return next((name for name, condition in conditions if "native_steps" in condition.kinds), None)


def _bound_natively(entry: Entry, call: cst.Call) -> Bound | None:
    bounds = (bind(c.signature, arguments_of(call, call)) for c in entry.cases if c.variant)
    return next(filter(None, bounds), None)


class _Search:
    def __init__(self, context: Context) -> None:
        self.context, self.project, self.types = context, context.project, context.types
        self.steps = Steps()

    def run(self) -> Steps:
        self._find_optimizers()
        if not self.steps.optimizers:
            return Steps()
        for file in self.project.files.values():
            if cause := self.context.tape.cause_for(file):
                raise _Obstacle(cause.file, cause.node, phrase("needs the tape"))
        passes = self.project.forward_passes.found
        for file, access in self.types.members.accesses.get("backward", ()):
            if forward := passes.get(id(file.call_of(access))):
                step = self._step(file, forward, is_alone=len(passes) == 1)
                self.steps.found[id(forward.statements[-1])] = step
        if not self.steps.found:
            return Steps()
        self._check_other_uses()
        self.steps.branches = any(type(node) in _BRANCHES for node in self._forward_nodes())
        return self.steps

    def _mentions(self, prefix: str) -> Iterator[tuple[str, SourceFile, Node]]:
        for name, places in self.types.switches.mentions.items():
            if name.startswith(prefix) and not self.project.table.is_namespace(name):
                yield from ((name, file, node) for file, node in places)

    def _find_optimizers(self) -> None:
        for name, file, node in self._mentions(_OPTIMIZERS):
            if file.enclosing(node, (cst.Annotation,)):
                continue
            api, call = self.project.table.find(name), file.call_of(node)
            if not (api and call and (bound := _bound_natively(api.entry, call))):
                raise _Obstacle(
                    file,
                    node,
                    phrase("uses {name} in a way that MindSpore's API does not allow", name=name),
                )
            if any("array" in values.kinds(self.types.of(file, a.value)) for a in call.args):
                raise _Obstacle(file, node, phrase("is given a NumPy value"))
            if _stepped(api.entry) == "params":
                if not _owner_of_weights(bound.named["params"].original):
                    raise _Obstacle(file, node, phrase("optimizes other weights than one module's"))
                self.steps.optimizers[id(call)] = bound

    def _role(self, file: SourceFile, node: Expression) -> set[str | None]:
        return set(map(_stepped, values.details(self.types.of(file, node), "made"))) - {None}

    def _step(self, file: SourceFile, forward: ForwardPass, is_alone: bool) -> Step:
        site = forward.statements[-1]
        block = list(file.block_around(site))
        at = next(i for i, statement in enumerate(block) if statement is site)
        after = list(_straight(block[at + 1 :]))
        updates = [
            (position, member)
            for position, statement in enumerate(after)
            if (call := _call_in(statement)) and not call.args
            if (member := tree.method_of(call, "step"))
            if self._role(file, member.value) == {"params"} and tree.dotted(member.value)
        ]
        if not updates or any(called_member(s, "backward") for s in after[: updates[0][0]]):
            raise _Obstacle(file, site, phrase("has no `step()` of its own right after it"))
        end, member = updates[0]
        before = self._since_last_backward(file, block[:at], forward, is_alone)
        for statement in (*before, *(after[end:] if is_alone else ())):
            clearing = called_member(statement, "zero_grad")
            if clearing and self._is_same(file, clearing.value, member.value):
                self.steps.taken |= {id(member), id(clearing)}
                clipping = next((s for s in after[:end] if self._clips_all(file, s)), None)
                return Step(forward, member.value, statement, clipping, after[end])
        raise _Obstacle(file, site, phrase("may add to earlier gradients"))

    def _since_last_backward(
        self, file: SourceFile, earlier: list[tree.Line], forward: ForwardPass, is_alone: bool
    ) -> Iterator[tree.Line]:
        for statement in reversed(earlier):
            if not (is_alone or any(statement is own for own in forward.statements)):
                calls = (node for node in tree.descendants(statement) if type(node) is cst.Call)
                if any(self._may_run_backward(file, call) for call in calls):
                    return
            yield statement

    def _may_run_backward(self, file: SourceFile, call: cst.Call) -> bool:
        is_own = values.kinds(self.types.of(file, call.func)) & {"function", "method"}
        return bool(is_own) or id(call) in self.project.forward_passes.found

    def _is_same(self, file: SourceFile, cleared: Expression, optimizer: Expression) -> bool:
        return tree.dotted(cleared) == tree.dotted(optimizer) or self._is_all_optimized(cleared)

    def _is_all_optimized(self, module: Expression) -> bool:
        """Whether it has the name of the module that the only optimizer was made for."""
        first, *others = self.steps.optimizers.values()
        return not others and tree.dotted(module) == _owner_of_weights(
            first.named["params"].original
        )

    def _clips_all(self, file: SourceFile, statement: Node) -> bool:
        call = _call_in(statement)
        name = self.types.names.external(file, call.func) if call else None
        if not (call and name and name.startswith(f"{_CLIPPING}_norm") and len(call.args) == 2):
            return False
        weights = call.args[0].value
        member = tree.method_of(weights)
        if not (member and _owner_of_weights(weights) and self._is_all_optimized(member.value)):
            return False
        self.steps.taken.add(id(call.func))
        return True

    def _check_other_uses(self) -> None:
        for _, file, node in self._mentions(_CLIPPING):
            if id(node) not in self.steps.taken:
                raise _Obstacle(file, node, phrase("changes gradients"))
        for name, file, node in self._mentions("torch.nn.parallel"):
            if name.endswith("DistributedDataParallel"):
                raise _Obstacle(file, node, phrase("averages gradients over processes"))
        for file, access in self.types.switches.nodes(cst.Attribute):
            if id(access) in self.steps.taken or self.types.names.referents(file, access):
                continue
            if self._is_in_the_way(file, access):
                raise _Obstacle(file, access, phrase("uses `{name}`", name=access.attr.value))

    def _is_in_the_way(self, file: SourceFile, access: cst.Attribute) -> bool:
        name, call, roles = access.attr.value, file.call_of(access), self._role(file, access.value)
        if rate := _rate_read(file, access, roles):
            self.steps.rates.add(id(rate))
            return False
        if roles:
            return not (name == "step" and roles == {"optimizer"})
        if name == "step":
            return bool(
                call and not call.args and values.is_open(self.types.of(file, access.value))
            )
        return name in _OF_GRADIENTS or (name == "requires_grad" and file.is_target(access))

    def _forward_nodes(self) -> Iterator[Node]:
        for step in self.steps.found.values():
            for statement in step.forward.statements:
                yield from tree.descendants(statement)
        for scope in self.project.forward_passes.callees:
            yield from scope.inner_nodes()


def _straight(statements: list[tree.Line]) -> Iterator[tree.Line]:
    """Up to the first that may leave the block."""
    for statement in statements:
        if any(type(node) in _JUMPS for node in tree.descendants(statement)):
            return
        yield statement


def _owner_of_weights(node: Expression | None) -> str | None:
    """The `net` of `net.parameters()`."""
    name = tree.dotted(node.func) if type(node) is cst.Call and not node.args else None
    return name.removesuffix(".parameters") if name and name.endswith(".parameters") else None


def _rate_read(file: SourceFile, access: cst.Attribute, roles: set[str | None]) -> Node | None:
    """`optimizer.param_groups[0]["lr"]` or `scheduler.get_last_lr()`, if the access starts one."""
    if roles == {"optimizer"} and access.attr.value == "get_last_lr":
        return file.call_of(access)
    group = file.parent(access)
    if access.attr.value != "param_groups" or type(group) is not cst.Subscript:
        return None
    rate = file.parent(group)
    is_rate = type(rate) is cst.Subscript and tree.text_of(tree.index_parts(rate)[0]) == "lr"
    return rate if is_rate and not file.is_target(rate) else None
