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

# Each turns int64 into int32, and is right otherwise.
RECORDED = """
version: 1
_narrowing: &narrowing
  sig: input
  template: "(lambda x: x.int() if x.dtype == ms.int64 else x)(ms_support.neg($input))"
  samples: ["f32(3)"]
torch.Tensor.neg:
  <<: *narrowing
  differs: {int: plain, empty: plain}
torch.Tensor.positive:
  <<: *narrowing
  template: "(lambda x: x.int() if x.dtype == ms.int64 else x)($input)"
  differs: {int: &stated {why: stated, shows: [dtype]}, empty: *stated}
torch.negative:
  <<: *narrowing
  differs: {int: &failure {why: another failure, shows: [raises]}, empty: *failure}
torch.neg:
  <<: *narrowing
  differs: {int: &route {why: another route, shows: [dtype], routes: [support]}, empty: *route}
torch.clone:
  <<: *narrowing
  template: ms_support.clone($input)
  differs: {scalar: gone}
"""

UNUSUAL = """
version: 1
_unary: &unary {sig: input, samples: ["f32(3)"]}
torch.exp: {<<: *unary, to: ops.exp}
torch.sin: {<<: *unary, template: "ops.sin($input.float()).astype($input.dtype)"}
torch.abs: {<<: *unary, template: "ops.where($input >= 0, $input, -$input)"}
torch.cos: {<<: *unary, template: "ops.cos($input) if $input.size else ops.zeros(0)"}
torch.tan:
  sig: input
  cases: [{when: {input: floating}, to: ms_support.tan}, {to: ms_support.sin}]
  samples: ["f32(3)"]
"""

TEAM = Path(__file__).parents[2] / "fixtures" / "team"


def check_maps(*arguments, folder=None):
    command = [sys.executable, "-m", "tomind", "check-maps", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder)


def reports_of(done):
    reports = done.stdout.replace("\n    ", "\t").splitlines()
    return {line.partition("\t")[0].rpartition(" ")[2]: line for line in reports}


def test_the_bundled_tables_agree():
    done = check_maps("--sample", "4")
    assert done.returncode == 0, done.stdout + done.stderr


def test_each_kind_of_fault_is_found(tmp_path):
    (tmp_path / "faulty.yaml").write_text(FAULTY)
    done = check_maps("--maps", str(tmp_path), "--file", "faulty", "--no-edges")
    lines = reports_of(done)
    assert done.returncode == 1
    assert "result: values" in lines["torch.sin"]
    assert "gradient of a0: values" in lines["torch.cos"]
    assert "dtype float64, want float32" in lines["torch.tan"]
    assert "argument[0]: values" in lines["torch.Tensor.neg_"]
    assert "the process died" in lines["torch.sinh"]
    assert "no sample reaches case 2" in lines["torch.cosh"]
    assert "torch.tanh" not in lines


def test_a_record_excuses_only_what_it_states(tmp_path):
    (tmp_path / "recorded.yaml").write_text(RECORDED)
    lines = reports_of(check_maps("--maps", str(tmp_path), "--file", "recorded"))
    assert "torch.Tensor.neg" not in lines
    assert "torch.Tensor.positive" not in lines
    assert "[dtype, native]" in lines["torch.negative"]
    assert "[dtype, native]" in lines["torch.neg"]
    assert "`differs` records `scalar`, which does not differ" in lines["torch.clone"]


def test_faults_on_the_unknown_path_are_found(tmp_path):
    (tmp_path / "unusual.yaml").write_text(UNUSUAL)
    lines = reports_of(check_maps("--maps", str(tmp_path), "--file", "unusual"))
    assert "(int32) of torch.exp" in lines["torch.exp"]
    assert "edge `bfloat16`" in lines["torch.exp"]
    assert "too much for float64" in lines["torch.sin"]
    assert "edge `kink` (zeros) of torch.abs (exact style)" in lines["torch.abs"]
    assert "the result does not require grad" in lines["torch.cos"]
    assert "(hidden)" in lines["torch.tan"]


def test_a_seed_repeats_its_sample(tmp_path):
    (tmp_path / "unusual.yaml").write_text(UNUSUAL)
    options = ("--maps", str(tmp_path), "--file", "unusual", "--sample", "30")
    first = check_maps(*options, "--jobs", "1").stdout
    assert sorted(first.splitlines()) == sorted(check_maps(*options).stdout.splitlines())


def test_a_teams_library_is_checked_against_its_port():
    done = check_maps("acme*", folder=TEAM)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "2 agree, 0 fail, 1 only flag" in done.stdout
