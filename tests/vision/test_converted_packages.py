"""torchvision and timm, converted from their source. These need the `test-vision` extra."""

import functools
import hashlib
import http.server
import os
import pickle
import re
import threading
from pathlib import Path

import pytest
import torch

import tomind
from harness import assert_same
from trees import make_tree, python

torchvision = pytest.importorskip("torchvision")

FOLDER = Path(__file__).parents[2] / "fixtures" / "vision"
USES = re.findall(r"^@use\ndef (\w+)", (FOLDER / "uses.py").read_text(), re.MULTILINE)


@pytest.fixture(scope="module")
def weights_url(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    (folder := root / "served").mkdir()
    torch.save(torchvision.models.squeezenet1_1().state_dict(), saved := folder / "net.pth")
    name = f"net-{hashlib.sha256(saved.read_bytes()).hexdigest()[:8]}.pth"
    saved.rename(folder / name)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=root)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/served/{name}"
        server.shutdown()


@pytest.fixture(scope="module")
def possible_uses():
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")
    except OSError:
        return [name for name in USES if name != "real_weights"]
    return USES


@pytest.fixture(scope="module")
def both_results(tmp_path_factory, weights_url, possible_uses):
    out = tmp_path_factory.mktemp("converted") / "out"
    done = tomind.convert(FOLDER, out, style="exact", with_=["auto"])
    assert not [finding for finding in done.findings if finding.is_serious]
    found = []
    for folder, files in ((FOLDER, {}), (out, {"torch.py": "raise ImportError('no PyTorch')"})):
        home = make_tree(tmp_path_factory.mktemp("home"), files)
        settings = {"TORCH_HOME": str(home), "PYTHONPATH": str(home), "HF_HUB_OFFLINE": "1"}
        settings = os.environ | settings | {"no_proxy": "127.0.0.1"}
        ran = python(folder / "uses.py", home / "found", weights_url, *possible_uses, env=settings)
        assert ran.returncode == 0, ran.stderr
        assert "was not converted" not in ran.stderr
        found.append(pickle.loads((home / "found").read_bytes()))
    return found


@pytest.mark.parametrize("name", USES)
def test_a_use_gives_pytorchs_results(both_results, possible_uses, name):
    if name not in possible_uses:
        pytest.skip("Hugging Face cannot be reached")
    want, got = both_results
    assert_same(want[name], got[name], rtol=2e-3, atol=1e-4)


def test_names_of_the_tables_do_not_bring_the_package(tmp_path):
    source = """
        import torchvision
        from torchvision import datasets
        from torchvision.transforms import InterpolationMode, v2

        data = datasets.ImageFolder(".", v2.Resize(4, InterpolationMode.BICUBIC))
        print(torchvision.io.read_image("a.png"), torchvision.__version__)
    """
    src = make_tree(tmp_path / "src", {"main.py": source})
    done = tomind.convert(src, tmp_path / "out", with_=["auto"])
    assert not done.dependency_files
    assert not [finding for finding in done.findings if finding.is_serious]


def test_the_tables_agree():
    done = python("-m", "tomind", "check-maps", "*torchvision*")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "not run" not in done.stdout
