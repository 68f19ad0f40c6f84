"""Converted models train under ms.jit as they do eagerly, and survive an export to MINDIR."""

import subprocess
import sys
from pathlib import Path

import pytest

import tomind

MODELS = Path(__file__).parent.parent / "fixtures" / "compiled"
DRIVER = Path(__file__).with_name("compiling.py")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    done = tomind.convert(MODELS, tmp_path_factory.mktemp("compiled") / "out", jit=True, jobs=1)
    assert all("makes a new tensor" in f.message for f in done.findings if f.is_serious)
    return done.out


@pytest.mark.parametrize("name", ["ResNet", "ViT", "UNet", "Tagger", "GPT"])
def test_a_model_trains_compiled_and_exports(out, name):
    done = subprocess.run([sys.executable, DRIVER, name], cwd=out, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    assert "agrees" in done.stdout
