"""One walk from the leaves up, which hands each node to the rules for its type."""

import copy
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

import libcst as cst

from ..analysis import tree
from ..analysis.project import Project
from ..analysis.scopes import SourceFile
from ..analysis.tree import Expression, Node, Replacement
from ..findings import Finding
from . import imports, positions, syntax, target
from .context import Context
from .options import Options
from .printer import Printed
from .registry import rules_for
from .view import Decisions

_EXPRESSIONS = (
    cst.Name,
    cst.Attribute,
    cst.Call,
    cst.Subscript,
    cst.BinaryOperation,
    cst.UnaryOperation,
)


_WHOLE_LINES = {*tree.STATEMENTS, cst.Module}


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
    context.rewrite_again = partial(_rewritten_again, context)
    walk = _Walk(context)
    module = cst.ensure_type(walk.visit(file.module), cst.Module)
    del context.rewrite_again  # a cycle, which would keep this file's new tree in memory
    if module is file.module and not context.remarks:
        return Converted(None, reached=context.reached)
    module, support = imports.finish_imports(context, module)
    statements = {id(node): node for kind in tree.STATEMENTS for node in file.nodes[kind]}
    wanted = statements.keys() | {id(remark.node) for remark in context.remarks}
    printed: Printed = {}
    source, before = positions.render(file.module, wanted, printed)
    new_lines = statements.keys() | context.origins.keys()
    text, after = positions.render(module, new_lines, printed | context.printed)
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
        texts = remark.api, remark.message, remark.advice, remark.differences
        api, message, advice, differences = decisions.texts.setdefault(texts, texts)
        details = code.label, code.severity, api, message, advice
        case = context.cases.get(id(remark.node))
        rest = out_line, out_column, case, differences
        findings.add(Finding(str(file.path), line, column, *details, *rest))
    line_map = {before[key][0]: line for key, (line, _) in placed.items() if key in before}
    support |= {"start_tape"} if context.starts_tape else set()
    uses = len(walk.rewritten | {id(remark.node) for remark in context.remarks})
    output = None if text == source else text
    return Converted(output, sorted(findings), support, line_map, context.reached, uses, source)


def _rewritten_again(context: Context, node: Expression) -> Expression:
    quiet = copy.copy(context)
    quiet.remarks, quiet.comments = [], {}
    return tree.as_expression(_Walk(quiet).visit(node))


class _Walk:
    def __init__(self, context: Context) -> None:
        self.context, self.rules = context, rules_for(context.options)
        self.rewritten: set[int] = set()  # original expressions

    def visit(self, original: Node) -> Replacement:
        kind, context, rules = type(original), self.context, self.rules
        node: Replacement = (
            syntax.map_children(original, self.visit) if tree.CHILD_FIELDS[kind] else original
        )
        if kind in rules.idle:
            return node
        parent = context.file.parents.get(id(original))
        word = original.value if type(original) is cst.Name else self._word(original)
        rivals, wrappers = rules[kind, word if word in rules.words else None, type(parent)]
        context.at = original
        for function in rivals:
            if (result := function(context, original, node)) is not node:
                node = self._placed(original, result, parent)
                break
        for rule in wrappers:
            context.at = original
            if node is original or isinstance(node, rule.updated):
                if (result := rule.function(context, original, node)) is not node:
                    node = self._placed(original, result, parent)
        if kind not in _WHOLE_LINES:
            return node
        if context.options.target:
            target.check_emitted(context, node)
        if kind is not cst.Module and (node is not original or id(original) in context.comments):
            return self._finished(original, node)
        return node

    def _word(self, node: Node) -> str | None:
        """A library's function goes by its own name, whatever it was imported as."""
        if type(node) is cst.Call and (called := self.context.external(node.func)):
            return called.rpartition(".")[2]
        return tree.word_of(node)

    def _placed(self, original: Node, new: Replacement, parent: Node | None) -> Replacement:
        if not tree.is_any(original, _EXPRESSIONS):
            return new
        self.rewritten.add(id(original))
        return syntax.in_place_of(original, tree.as_expression(new), parent)

    def _finished(self, original: Node, new: Replacement) -> Replacement:
        context = self.context
        first, *others = new if isinstance(new, list) else [new]
        assert tree.is_any(first, tree.STATEMENTS)
        comments = context.comments.pop(id(original), [])
        if type(original) is cst.SimpleStatementLine:
            comments = self._lost_comments(original, first) + comments
        if comments:
            first = syntax.with_comments_above(first, comments)
        context.came_from(first, original)
        return [first, *others] if others else first

    def _lost_comments(self, original: cst.SimpleStatementLine, new: Node) -> list[str]:
        """Those between arguments that were dropped, or in a chain that was taken apart."""
        if not self.context.file.has_comments or new is original:
            return []
        module = self.context.file.module
        lost = Counter(positions.comments_in(original, module))
        return list((lost - Counter(positions.comments_in(new, module) if lost else ())).elements())
