"""Libraries that only take tensors: their parts for PyTorch go, and the rest stays."""

import pytest

from converting import convert, serious

IMPORTS = {
    "from safetensors.torch import load_file\nload_file(p)": "from ms_support import load_file",
    "from safetensors import torch as st\nst.load_file(p)": "import ms_support",
    "import safetensors.torch\nsafetensors.torch.load_file(p)": "import ms_support",
    "import safetensors.torch\nsafetensors.torch.save(safetensors.__version__)": (
        "import ms_support\nimport safetensors"
    ),
    "try:\n import einops\nexcept ImportError:\n pass": "import einops",
    "from safetensors.numpy import load_file": "from safetensors.numpy import load_file",
    "from einops import EinopsError, rearrange\nrearrange(p, EinopsError)": (
        "from ms_support import rearrange\nfrom einops import EinopsError"
    ),
    "from einops.layers.torch import Rearrange, Reduce\nReduce(p, p)": (
        "from ms_support import Reduce"
    ),
    "try:\n import safetensors.torch\nexcept ImportError:\n safetensors = None\n"
    "if safetensors: safetensors.torch.load_file(p)": "import ms_support\nimport safetensors",
}


@pytest.mark.parametrize("source", IMPORTS)
def test_imports(source):
    result = convert(f"import torch\n{source}\n")
    lines = [line.strip() for line in result.output.decode().splitlines()]
    assert serious(result) == []
    assert "\n".join(line for line in lines if "import " in line) == IMPORTS[source]
    assert "torch" not in result.output.decode()


def test_a_name_with_no_entry_is_flagged():
    result = convert("from safetensors.torch import _tobytes\n")
    assert serious(result) == [("TM203", "safetensors.torch")]
