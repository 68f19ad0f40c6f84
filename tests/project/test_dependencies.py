"""Lists of dependencies, and packages that are built on PyTorch."""

import pytest

import tomind
from trees import make_tree

MINDSPORE = "mindspore>=2.10,<2.11\n"


def convert(tmp_path, name, content):
    done = tomind.convert(make_tree(tmp_path / "src", {"a.py": "", name: content}))
    flagged = [(f.line, f.code, f.api) for f in done.findings if f.is_serious]
    return (done.out / name).read_bytes(), flagged


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("tqdm\nTorch==2.1.0+cu118\ntorchvision", f"tqdm\n{MINDSPORE}numpy<2\n"),
        ("torch[opt] ; os_name == 'posix'\nnumpy\n", f"{MINDSPORE}numpy<2\n"),
        ("numpy>=1.2 # why\ntorch # ours\n", f"numpy>=1.2,<2 # why\n{MINDSPORE}# torch # ours\n"),
        ("numpy==2.1\ntorch @ file:///wheels/torch.whl\n", f"numpy<2\n{MINDSPORE}"),
        ("numpy==1.17.0\ntorch\n", f"numpy<2\n{MINDSPORE}"),
        ("numpy==1.26.4\ntorch\nmindspore\n", "numpy==1.26.4\nmindspore\n"),
        ("-i file:///pytorch/whl\ntorch\n", f"# -i file:///pytorch/whl\n{MINDSPORE}numpy<2\n"),
        ("numpy==2.1\ntorchlike\n# torch\n", "numpy==2.1\ntorchlike\n# torch\n"),
    ],
)
def test_requirements_swap_torch_for_mindspore(tmp_path, before, after):
    assert convert(tmp_path, "requirements-dev.txt", before) == (after.encode(), [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_requirements_keep_their_encoding_and_line_ends(tmp_path, encoding):
    output, _ = convert(tmp_path, "requirements/base.txt", "torch\r\n# 依赖\r\n".encode(encoding))
    assert output == f"{MINDSPORE}numpy<2\n# 依赖\n".replace("\n", "\r\n").encode(encoding)


@pytest.mark.parametrize(
    ("name", "text", "torch_line", "library_line"),
    [
        ("requirements.txt", "torch==2.1 --hash=sha256:00\ntimm==1 --hash=sha256:00\n", 1, 2),
        ("setup.py", "setup(\n keywords=['torch'],\n requires=['torch>=2',\n 'timm'])\n", 3, 4),
        ("pyproject.toml", 'keywords = [\n "torch",\n]\ndeps = ["torch",\n "timm>1"]\n', 4, 5),
        ("pyproject.toml", '[tool.poetry.dependencies]\ntorch = "^2"\ntimm = {x = 1}\n', 2, 3),
        ("setup.cfg", "install_requires =\n  torch>=2\n  timm\n", 2, 3),
        (
            "environment.yml",
            "channels:\n- pytorch\ndependencies:\n- torch=2\n- pip:\n  - timm",
            4,
            6,
        ),
        ("Dockerfile", "RUN conda install -c pytorch torch\nRUN pip install -q 'timm>1'\n", 1, 2),
    ],
)
def test_other_lists_are_kept_and_flagged(tmp_path, name, text, torch_line, library_line):
    flagged = [(torch_line, "TM009", "torch"), (library_line, "TM203", "timm")]
    assert convert(tmp_path, name, text) == (text.encode(), flagged)


@pytest.mark.parametrize("torch", ["", "import torch\n"])
@pytest.mark.parametrize(
    ("package", "counterpart"),
    [
        ("transformers", "--with transformers"),
        ("timm", "--with timm"),
        ("pytorch_lightning", "mindspore.train"),
        ("accelerate", "--with accelerate"),
    ],
)
def test_an_import_of_a_package_built_on_torch_names_its_counterpart(torch, package, counterpart):
    _, (finding,) = tomind.convert_code(f"from {package}.x import y\n{torch}")
    assert (finding.code, finding.api) == ("TM203", package) and counterpart in finding.advice
