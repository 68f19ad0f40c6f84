"""Where a value of unknown type may be a tensor or a layer."""

import libcst as cst

from ..maps import look_alikes
from ..maps.table import is_replaced
from . import tree, values
from .inference import Types
from .layout import is_dependency
from .scopes import Origin, Scope, SourceFile
from .torch_members import TENSOR_MEMBERS
from .tree import Node
from .usage import rules_out_tensor

SIGNS_OF_ARRAYS = (look_alikes.ARRAY_METHODS & TENSOR_MEMBERS) - look_alikes.BUILTIN_MEMBERS | set(
    "shape ndim abs clamp clone detach dim float long numel permute pow softmax unsqueeze".split()
)


def _is_torch(referent: object) -> bool:
    """Another library's part for it counts too, as `safetensors.torch` does."""
    return isinstance(referent, str) and (is_replaced(referent) or ".torch." in f"{referent}.")


class Reach:
    def __init__(self, types: Types) -> None:
        self.types = types
        self._imports_torch: dict[SourceFile, bool] = {}
        self._computes: dict[Scope, bool] = {}

    def imports_torch(self, file: SourceFile) -> bool:
        if file not in self._imports_torch:
            imports = (b for b in file.bindings.values() if b.origin is Origin.IMPORT)
            names = [found for binding in imports for found in self.types.names.follow(binding)]
            calls = file.nodes[cst.Call] if not any(map(_is_torch, names)) else ()
            names += [
                found
                for call in calls
                if call.args and type(call.args[0].value) is cst.SimpleString
                for found in self.types.names.referents(file, call)
            ]
            names += [star.module for star in file.scope.star_imports]
            is_user = file in self.types.switches.beside_dependency and not is_dependency(file.path)
            self._imports_torch[file] = is_user or any(map(_is_torch, names))
        return self._imports_torch[file]

    def may_be_tensor(self, file: SourceFile, node: Node) -> bool:
        found = self.types.of(file, node)
        if values.tensors(found):
            return True
        if not values.is_open(found) or found <= values.INTEGRAL or not self.is_handed(file, node):
            return False
        return not any(rules_out_tensor(file, twin) for twin in self._twins(file, node))

    def _twins(self, file: SourceFile, node: Node) -> list[Node]:
        """The other mentions of `a.b` in its function; those of a variable are in its type."""
        if type(node) is not cst.Attribute or not (name := tree.dotted(node)):
            return []
        scope = file.scope_of(node)
        return [
            access
            for where, access in self.types.members.accesses[node.attr.value]
            if where is file and tree.dotted(access) == name and file.scope_of(access) is scope
        ]

    def is_handed(self, file: SourceFile, node: Node) -> bool:
        """Whether PyTorch's objects may get here. Without its import, only callers bring them."""
        if self.imports_torch(file):
            return True
        return self.comes_from_caller(file, node) and self._may_compute(file.scope_of(node))

    def comes_from_caller(self, file: SourceFile, node: Node) -> bool:
        return self._from_caller(file, node, set())

    def _from_caller(self, file: SourceFile, node: Node, seen: set[object]) -> bool:
        for part in tree.descendants(node):
            use = file.uses.get(id(part))
            for binding in use.reaching if use else ():
                if binding in seen:
                    continue
                seen.add(binding)
                if binding.origin is Origin.PARAMETER:
                    found = values.flattened(self.types.of_binding(binding))
                    if values.may_be_tensor(found) or self.types.classes.receiving(binding):
                        return True
                elif binding.origin in (Origin.VALUE, Origin.AUGMENTED) and binding.node:
                    if self._from_caller(file, binding.node, seen):
                        return True
        return False

    def computes(self, file: SourceFile) -> bool:
        """Whether some function treats what it is given as an array or a tensor."""
        accesses = (n for n in file.nodes[cst.Attribute] if _is_sign(file, n))
        return any(self.is_handed(file, access.value) for access in accesses)

    def _may_compute(self, scope: Scope) -> bool:
        """Whether a function treats something as an array, or PyTorch code calls it."""
        if scope not in self._computes:
            callers = self.types.parameters.callers.get(scope, ())
            self._computes[scope] = any(self.imports_torch(c.file) for c in callers) or any(
                (type(node) is cst.Attribute and _is_sign(scope.file, node))
                or (type(node) is cst.Subscript and len(node.slice) > 1)
                for node in scope.inner_nodes()
            )
        return self._computes[scope]


def _is_sign(file: SourceFile, access: cst.Attribute) -> bool:
    """Files and images have a size too, but only a tensor's is asked for by axis."""
    if access.attr.value != "size":
        return access.attr.value in SIGNS_OF_ARRAYS
    if not (call := file.call_of(access)) or len(call.args) != 1:
        return False
    return (tree.literal(call.args[0].value) or "").lstrip("-").isdigit()
