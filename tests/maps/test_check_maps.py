"""Every entry agrees in both frameworks, and check-maps notices one that does not."""

import subprocess
import sys
from pathlib import Path

FAULTY = """
version: 1
torch.sin: {sig: input, to: ops.cos, samples: ["f32(2,3)"]}
torch.cos: {sig: input, template: ops.stop_gradient(ops.cos($input)), samples: ["f32(2,3)"]}
torch.tan: {sig: input, template: ops.tan($input).double(), samples: ["f32(2,3)"]}
torch.Tensor.neg_: {sig: input, template: -$input, samples: ["f32(2,3)"]}
torch.sinh: {sig: input, template: "__import__('os').abort() or $input", samples: ["f32(2,3)"]}
torch.cosh:
  sig: input
  cases: [{to: ops.cosh}, {to: mint.cosh}]
  samples: ["f32(2,3)"]
torch.tanh: {sig: input, to: ops.tanh, samples: ["f32(2,3)"]}
"""


TEAM = Path(__file__).parents[2] / "fixtures" / "team"


def check_maps(*arguments, folder=None):
    command = [sys.executable, "-m", "tomind", "check-maps", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder)


def test_the_bundled_tables_agree():
    done = check_maps()
    assert done.returncode == 0, done.stdout + done.stderr


def test_each_kind_of_fault_is_found(tmp_path):
    (tmp_path / "faulty.yaml").write_text(FAULTY)
    done = check_maps("--maps", str(tmp_path), "--file", "faulty", "--no-edges")
    reports = done.stdout.replace("\n    ", "\t").splitlines()
    lines = {line.partition("\t")[0].rpartition(" ")[2]: line for line in reports}
    assert done.returncode == 1
    assert "result: values" in lines["torch.sin"]
    assert "gradient of a0: values" in lines["torch.cos"]
    assert "dtype float64, want float32" in lines["torch.tan"]
    assert "argument[0]: values" in lines["torch.Tensor.neg_"]
    assert "the process died" in lines["torch.sinh"]
    assert "no sample reaches case 2" in lines["torch.cosh"]
    assert "torch.tanh" not in lines


def test_a_teams_library_is_checked_against_its_port():
    done = check_maps("acme*", folder=TEAM)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "2 agree, 0 fail, 1 only flag" in done.stdout
