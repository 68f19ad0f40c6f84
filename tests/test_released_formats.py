"""What the first release stored opens whole. Commit d20b497 made each sample."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import tomind
from tomind.maps.support_index import support_index
from tomind.support.checkpoints.reading import load
from trees import make_tree, python

STORED = Path(__file__).parent.parent / "fixtures" / "stored" / "version_1"


@pytest.fixture
def project(tmp_path):
    return Path(shutil.copytree(STORED, tmp_path / "project"))


def run(project, *arguments):
    done = python("-m", "tomind", *arguments, cwd=project)
    assert done.returncode == 0, done.stdout + done.stderr


def test_configuration_baseline_and_manifest_still_serve(project):
    run(project, "convert", "src", "--out", "out", "--report", "new.json")
    old, new = (json.loads((project / name).read_text()) for name in ("report.json", "new.json"))
    assert old.keys() <= new.keys() and old["version"] == new["version"]
    assert old["findings"][0].keys() <= new["findings"][0].keys()
    # The manifest told that the old output was not edited, so it was replaced.
    assert "import ms_support" in (project / "out" / "model.py").read_text()
    assert not {"TM004", "TM302"} & {f["code"] for f in new["findings"] if not f.get("settled")}


@pytest.mark.parametrize(
    "use", ["z = 1j", "float('inf')", "print('a wave')", "it.phase", "f(period=2)", "numpy.fft.fft"]
)
def test_a_table_with_the_old_keys_converts_as_before(use):
    head, call = "import numpy, torch\nit = f()\n", "torch.cos(torch.ones(2))\n"
    assert "ops.cos(" in tomind.convert_code(head + call, maps=STORED / "maps")[0]
    output, findings = tomind.convert_code(f"{head}{use}\n{call}", maps=STORED / "maps")
    assert "ms_support.cos(" in output
    assert any(f.code == "TM111" and ":3 " in f.message for f in findings)


def test_a_trace_replays(project):
    run(project, "verify")


def test_a_checkpoint_loads():
    saved = load(STORED / "checkpoint.pt")
    np.testing.assert_allclose(saved["model"]["weight"].asnumpy(), np.full((2, 3), 0.4), rtol=1e-5)
    assert (saved["step"], saved["optimizer"]["param_groups"][0]["lr"]) == (1, 0.1)


def test_the_support_package_exports_every_name_that_it_did():
    """The second list has those that were added since."""
    lists = STORED / "support_names.txt", STORED.parent / "support_names.txt"
    names = {name for file in lists for name in file.read_text().split()}
    assert len(names) > 1500 and names - support_index().module_of.keys() == set()


def test_an_output_of_the_release_gets_todays_support(project):
    out = make_tree(project / "out", {"more.py": "import ms_support\nprint(ms_support.StepLR)\n"})
    run(project, "support", "out")
    assert not (out / "ms_support/base/numpy_release.py").exists()
    done = python("-c", "import model, more", cwd=out)
    assert "StepLR" in done.stdout, done.stderr


READING = """
    import pickle
    import ms_support
    from ms_support import BatchNorm1d, Compose, Dropout, LayerNorm, Resize, Softplus, ToTensor
    from ms_support.training import devices
    from ms_support.training.checkpoints import load

    saved = load("whole.pt")
    assert float((saved["model"](saved["x"]) - saved["y"]).abs().max()) < 1e-6
    with open("plain.pkl", "rb") as file:
        plain = pickle.load(file)
    for steps in (saved["steps"], plain["steps"]):
        assert [type(each) for each in (steps, *steps.transforms)] == [Compose, Resize, ToTensor]
    assert plain["device"] == devices.device("cpu") == ms_support.training.devices.device("cpu")
    assert type(plain["generator"]) is ms_support.Generator
    print(plain["generator"].initial_seed())
"""


def test_objects_and_imports_that_name_the_old_modules_are_found(project):
    """make.py.txt wrote the two files."""
    out = make_tree(project / "objects", {"read.py": READING})
    (project / "out" / ".tomind.json").rename(out / ".tomind.json")
    run(project, "support", "objects")
    done = python("read.py", cwd=out)
    assert done.stdout == "5\n", done.stderr
