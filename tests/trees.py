"""Make source trees, and look at output trees."""

import ast
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

# Its output calls ms_support.
SUPPORTED = "import torch\n\ny = torch.einsum('i,i', torch.ones(2), torch.ones(2))\n"
# Its output calls only MindSpore.
NATIVE = "import torch\n\n\ndef join(a, b):\n    return torch.cat([a.float(), b.float()], dim=1)\n"


def make_tree(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return root


def snapshot(root):
    """The bytes of each file and the target of each link."""
    found = {}
    for folder, folders, names in os.walk(root):
        for path in (Path(folder, name) for name in (*folders, *names)):
            if path.is_symlink() or path.is_file():
                content = os.readlink(path) if path.is_symlink() else path.read_bytes()
                found[path.relative_to(root).as_posix()] = content
    return found


def own_files(root):
    """Without those that tomind adds."""
    return sorted(n for n in snapshot(root) if "ms_support" not in n and n != ".tomind.json")


def offered(out):
    """The names that the output's ms_support lists."""
    body = ast.parse((out / "ms_support" / "__init__.py").read_bytes()).body
    return set(next(ast.literal_eval(s.value) for s in body if isinstance(s, ast.Assign)))


def codes(conversion, *wanted):
    """(path, code) for the findings with these codes, or else for all about whole files."""
    return [(f.path, f.code) for f in conversion.findings if f.code.startswith(wanted or "TM0")]


def python(*arguments, **options):
    command = [sys.executable, "-B", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
