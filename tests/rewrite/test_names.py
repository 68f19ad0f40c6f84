"""Every way to import PyTorch, and names that only look like it."""

from textwrap import dedent

import pytest

from converting import assert_agrees, convert, convert_files, converted, serious


@pytest.mark.parametrize(
    "source",
    [
        "import torch.nn.functional\ny = torch.nn.functional.relu(x)",
        "import torch as th\ny = th.nn.functional.relu(x)",
        "from torch.nn import functional as G\ny = G.relu(x)",
        "from torch.nn.functional import relu as act\ny = act(x)",
        "from torch.nn.functional import *\ny = relu(x)",
        "from torch.functional import F\ny = F.relu(x)",
        "from torch import *\ny = nn.functional.relu(x)",
        "import torch\nF = torch.nn.functional\ny = F.relu(x)",
        "import torch.nn.functional as F\ny = getattr(F, 'relu')(x)",
    ],
)
def test_import_styles(source):
    assert convert(source + "\n").output == b"from mindspore import ops\ny = ops.relu(x)\n"


def test_an_import_inside_a_function_stays_there():
    result = convert("def f(x):\n    import torch\n    return torch.ravel(x)\n")
    assert result.output == b"def f(x):\n    from mindspore import ops\n    return ops.ravel(x)\n"


def test_an_optional_import_stays_optional():
    source = "try:\n    import torch\nexcept ImportError:\n    torch = None\ny = torch.tanh(x)\n"
    assert convert(source).output.startswith(b"try:\n    from mindspore import ops\nexcept")


def test_a_name_that_a_fallback_import_shares_stays_bound():
    assert_agrees("""
        try:
            from faster_layers_that_are_missing import Act
        except ImportError:
            from torch.nn import Tanh as Act
        result = Act()(torch.ones(2))
    """)


def test_names_that_the_project_exports_again():
    results = convert_files(
        {
            "pkg/__init__.py": "from .common import *\n",
            "pkg/common.py": "import os\nimport torch.nn.functional as F\nfrom torch import nn\n",
            "a.py": "from pkg import F, os\ny = F.relu(x)\n",
            "b.py": "import pkg.common\ny = pkg.common.nn.Tanh()\n",
        }
    )
    assert results["pkg/common.py"].output == b"import os\n"
    assert (
        results["a.py"].output
        == b"from mindspore import ops\nfrom pkg import os\ny = ops.relu(x)\n"
    )
    assert results["b.py"].output.endswith(b"y = nn.Tanh()\n")


def test_a_local_name_hides_the_import():
    body = dedent("""
        def f(F, torch):
            return F.relu(1), torch.cat(2)
        squares = [nn.Linear for nn in others]
    """)
    source = "import torch\nimport torch.nn.functional as F\nfrom torch import nn" + body
    assert convert(source).output.decode().strip() == body.strip()


def test_the_users_own_ops_and_ms_are_left_alone():
    output = assert_agrees("""
        ops, ms = [torch.tanh], 5
        result = [ops[0](torch.ones(2, dtype=torch.float32)), torch.sigmoid(torch.ones(2)) * ms]
    """)
    assert "mindspore.ops.sigmoid" in output


def test_comments_on_removed_imports_survive():
    output = convert("import os\n# why\nimport torch  # noqa\nimport sys\n").output
    assert output == b"import os\n# why\n# noqa\nimport sys\n"


def test_a_member_chosen_at_run_time():
    assert_agrees("""
        def make(name):
            return getattr(nn, name)()
        result = [make(name)(torch.ones(2)) for name in ("Tanh", "Sigmoid")]
    """)


def test_an_unknown_api_is_flagged_and_the_file_still_imports():
    result = convert("import torch\nclass A(torch.Novel): pass\n@torch.novel\ndef f(): pass\n")
    assert serious(result) == [("TM301", "torch.Novel"), ("TM301", "torch.novel")]
    assert result.output.count(b"# tomind: TM301") == 2


def test_a_library_built_on_torch_is_flagged():
    result = convert("import torch\nfrom timm.layers import DropPath\n")
    assert serious(result) == [("TM203", "timm")]


def test_a_file_with_no_torch_changes_only_where_it_may_be_handed_tensors():
    source = "import numpy as np\ndef f(n):\n    x = np.ones(n)\n    x += 1\n    return x.std()\n"
    assert convert(source).output == source.encode()
    assert b"x.shape[0]" in convert("def f(x):\n    return x.size(0)\n").output


def test_assigning_to_a_refused_name_still_parses():
    result = convert("import torch\ntorch.novel.flag = True\n")
    assert serious(result) == [("TM301", "torch.novel.flag")]
    compile(result.output, "main.py", "exec")


def test_a_function_is_imported_from_the_module_that_it_hides():
    assert_agrees("""
        from torch.nn.utils.weight_norm import remove_weight_norm, weight_norm
        layer = weight_norm(nn.Linear(2, 3))
        result = sorted(layer.state_dict()), sorted(remove_weight_norm(layer).state_dict())
    """)


def test_a_name_that_is_torch_on_one_path_only_keeps_the_other():
    output = assert_agrees("""
        class Own:
            Tanh = nn.Sigmoid
        def build(own):
            if own:
                layers = Own
            else:
                layers = torch.nn
            return layers.Tanh()
        result = [build(own)(torch.ones(2)) for own in (True, False)]
    """)
    assert 'namespace("torch.nn")' in output


def test_a_rule_finds_a_librarys_function_under_another_name():
    source = "import torch\nfrom pickle import dumps as pack\npack(torch.nn.Linear(2, 2))\n"
    assert "pack(ms_support.picklable(" in converted(source)
