"""Keep an f-string valid before Python 3.12, when a field may not hold the string's own quote."""

import libcst as cst

from ...analysis.tree import Expression, Node
from .. import syntax
from ..context import Context
from ..registry import rule


@rule()
def on_formatted_string(
    context: Context, original: cst.FormattedString, updated: cst.FormattedString
) -> Expression:
    if updated is original or len(original.quote) > 1:
        return updated
    other = "'" if original.quote == '"' else '"'

    def requoted(node: Node) -> Node:
        if id(node) in context.file.parents:
            return node  # the user's own
        if type(node) is cst.SimpleString and node.quote == original.quote:
            return node.with_changes(value=f"{node.prefix}{other}{node.raw_value}{other}")
        return syntax.map_children(node, requoted)

    return syntax.map_children(updated, requoted)
