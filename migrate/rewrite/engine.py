"""One walk from the leaves up, which hands each node to the rules for its type."""

from collections import Counter
from dataclasses import dataclass, field, replace

import libcst as cst

from ..analysis import tree
from ..analysis.project import Project
from ..analysis.scopes import SourceFile
from ..analysis.tree import Node
from ..findings import Finding
from . import imports, positions, syntax, target
from .context import Context
from .options import Options
from .registry import rules_by_kind
from .view import Decisions

_EXPRESSIONS = (
    cst.Name,
    cst.Attribute,
    cst.Call,
    cst.Subscript,
    cst.BinaryOperation,
    cst.UnaryOperation,
)
# A third of all nodes, which are worth passing over quickly.
_NUMEROUS = {cst.Arg, cst.AssignTarget, cst.Element, cst.Param, cst.Integer}


@dataclass
class Converted:
    text: str | None  # None: nothing changed, so the file keeps its bytes
    findings: list[Finding] = field(default_factory=list)
    support: set[str] = field(default_factory=set)
    line_map: dict[int, int] = field(default_factory=dict)  # first lines of statements, in to out
    reached: set[object] = field(default_factory=set)
    uses: int = 0
    source: str = ""  # as libcst prints it


def convert_file(
    project: Project, file: SourceFile, options: Options, decisions: Decisions
) -> Converted:
    context = Context(project, file, options, decisions)
    context.rewrite_again = lambda node: _Walk(replace(context, remarks=[], comments={})).visit(
        node
    )
    walk = _Walk(context)
    module = walk.visit(file.module)
    del context.rewrite_again  # a cycle, which would keep this file's new tree in memory
    if module is file.module and not context.remarks:
        return Converted(None, reached=context.reached)
    module, support = imports.finish_imports(context, module)
    statements = {id(node): node for kind in tree.STATEMENTS for node in file.nodes[kind]}
    wanted = statements.keys() | {id(remark.node) for remark in context.remarks}
    source, before = positions.render(file.module, wanted)
    text, after = positions.render(module, statements.keys() | context.origins.keys())
    placed: dict[int, positions.Position] = {}
    for key, position in after.items():
        placed.setdefault(id(context.origins[key][1]) if key in context.origins else key, position)
    findings = set()
    for remark in context.remarks:
        statement = id(file.statement_of(remark.node))
        line, column = before[id(remark.node)]
        if statement in placed:
            out_line, out_column = placed[statement]
            out_line += line - before[statement][0]
        else:  # it is gone, so the next statement stands in its place
            later = (at for key, at in placed.items() if key in before and before[key][0] > line)
            out_line, out_column = min(later, default=max(placed.values(), default=(1, 1)))
        code = remark.code
        details = code.label, code.severity, remark.api, remark.message, remark.advice
        case = context.cases.get(id(remark.node))
        rest = out_line, out_column, case, remark.differences
        findings.add(Finding(str(file.path), line, column, *details, *rest))
    line_map = {before[key][0]: line for key, (line, _) in placed.items() if key in before}
    support |= {"start_tape"} if context.starts_tape else set()
    uses = len(walk.rewritten | {id(remark.node) for remark in context.remarks})
    output = None if text == source else text
    return Converted(output, sorted(findings), support, line_map, context.reached, uses, source)


class _Walk:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.rules, self.wrappers = rules_by_kind(wraps=False), rules_by_kind(wraps=True)
        self.passed_over = _NUMEROUS - self.rules.keys() - self.wrappers.keys()
        self.rewritten: set[int] = set()  # original expressions

    def visit(self, original: Node) -> Node:
        kind, context = type(original), self.context
        node = syntax.map_children(original, self.visit) if tree.CHILD_FIELDS[kind] else original
        if kind in self.passed_over:
            return node
        context.at = original
        for rule in self.rules.get(kind, ()):
            if (result := rule(context, original, node)) is not node:
                node = self._placed(original, result)
                break
        for rule in self.wrappers.get(kind, ()):
            context.at = original
            if (result := rule(context, original, node)) is not node:
                node = self._placed(original, result)
        if context.options.target and (kind in tree.STATEMENTS or kind is cst.Module):
            for statement in node if type(node) is list else [node]:
                target.check_emitted(context, statement)
        if kind in tree.STATEMENTS and (node is not original or id(original) in context.comments):
            return self._finished(original, node)
        return node

    def _placed(self, original: Node, new: Node) -> Node:
        if type(original) not in _EXPRESSIONS:
            return new
        self.rewritten.add(id(original))
        return syntax.in_place_of(original, new, self.context.file.parent(original))

    def _finished(self, original: Node, new: Node) -> Node:
        context = self.context
        first, *others = new if type(new) is list else [new]
        comments = context.comments.pop(id(original), [])
        is_line = type(original) is cst.SimpleStatementLine
        if is_line:
            comments = self._lost_comments(original, first) + comments
        if comments:
            first = syntax.with_comments_above(first, comments)
        context.came_from(first, original)
        return [first, *others] if others else first

    def _lost_comments(self, original: Node, new: Node) -> list[str]:
        """Those between arguments that were dropped, or in a chain that was taken apart."""
        if not self.context.file.has_comments:
            return []
        module = self.context.file.module
        lost = Counter(positions.comments_in(original, module))
        return list((lost - Counter(positions.comments_in(new, module) if lost else ())).elements())
