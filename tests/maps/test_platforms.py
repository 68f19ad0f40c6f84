"""`--target` flags what a device may lack, from data that matches the installed MindSpore."""

import mmap
import runpy
import subprocess
import sys
from pathlib import Path, PurePosixPath

import mindspore
import pytest
from mindspore import mint, nn, ops

from converting import convert
from tomind.maps.platforms import DOCUMENTED, load_platforms, methods_called
from tomind.maps.support_calls import apis_reached
from tomind.maps.support_index import support_index
from tomind.maps.table import load_table
from tomind.project.conversion import convert_sources
from tomind.rewrite.emitter import MEANINGS
from tomind.rewrite.options import Options

SCRIPT = Path(__file__).parents[2] / "scripts" / "update_platforms.py"
PLATFORMS = load_platforms()


def flagged(lines, target, **options):
    source = "import torch\nx = torch.ones(2, 4)\n" + "\n".join(lines) + "\n"
    files = {PurePosixPath("m.py"): source.encode()}
    (result,) = convert_sources(files, Options(target=target, strict=True, **options))
    return {finding.line - 3: finding for finding in result.findings if finding.code == "TM204"}


USES = [
    "a = torch.fft.fft(x)",  # a function
    "b = x.i0()",  # a method that is left as it is
    "c = torch.distributions.Beta(x, x)",  # through the support package
    "d = [torch.logical_xor]",  # as a value
    "e = torch.sin(x).sum()",
]


@pytest.mark.parametrize(
    ("target", "lines"), [(None, []), ("cpu", []), ("gpu", [0, 3]), ("ascend", [1, 2])]
)
def test_a_use_is_flagged_for_the_device_that_lacks_it(target, lines):
    assert list(flagged(USES, target)) == lines


def test_the_finding_names_both_apis_and_leaves_a_comment():
    finding = flagged(USES, "gpu")[0]
    assert (finding.api, finding.severity, finding.column) == ("torch.fft.fft", "review", 5)
    assert finding.message == "mindspore.ops.fft is documented only for CPU and Ascend"
    output = convert("import torch\ny = torch.fft.fft(x)\n", target="gpu").output.decode()
    assert "# tomind: TM204 torch.fft.fft" in output and "y = ops.fft(x)" in output


def test_a_kernel_of_the_support_package_is_named_once_in_a_file():
    found = flagged(["torch.fft.fft(*x)", "torch.fft.fft2(*x)"], "gpu")
    assert list(found) == [0]
    assert "ops.fftn is documented only for CPU and Ascend. ms_support.fft_fft" in found[0].message


def test_the_gpu_library_has_the_kernels_that_are_listed():
    assert flagged(["x.add_(1)", "torch.nn.functional.cross_entropy(x, x)"], "gpu") == {}
    libraries = sorted(Path(mindspore.__file__).parent.glob("lib/plugin/libmindspore_gpu.so*"))
    if not libraries:
        pytest.skip("this build of MindSpore has no GPU library")
    with libraries[-1].open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as code:
        assert all(code.find(kernel.encode()) > 0 for kernel in PLATFORMS.in_gpu_library.values())


def test_code_that_tests_the_device_is_not_counted():
    assert "mindspore.ops.split" in apis_reached("LSTM")
    assert "mindspore.ops.LSTM" not in apis_reached("LSTM")


def test_a_teams_entry_is_flagged_on_cpu(tmp_path):
    (tmp_path / "own.yaml").write_text(
        "version: 1\n"
        "torch.acos: {sig: input, to: mint.acos, samples: ['f32(2)']}\n"
        "torch.argsort: {sig: input, to: mint.argsort, samples: ['f32(2)']}\n"
        "torch.clone: {sig: input, template: $input.clone(), samples: ['f32(2)']}\n"
    )
    calls = ["torch.acos(x)", "torch.argsort(x)", "torch.clone(x)"]
    found = flagged(calls, "cpu", maps=(tmp_path,))
    assert "fails on CPU, although it is documented" in found[0].message
    assert "mint.argsort is documented only for Ascend" in found[1].message
    assert "Tensor.clone is documented only for Ascend" in found[2].message


def test_nothing_bundled_is_flagged_on_cpu():
    """check-maps runs it all there. Add a call to observed.yaml for an API that this lists."""
    names = {api for name in support_index().module_of for api in apis_reached(name)}
    for api in load_table(()).apis.values():
        for case in api.entry.cases if not api.in_place else ():
            names.update(methods_called(case, api.short_name, api.is_member))
            root, _, rest = (case.target.name if case.target else "").partition(".")
            names.add(f"{MEANINGS.get(root)}.{rest}")
    assert [name for name in sorted(names) if PLATFORMS.objection(name, "cpu")] == []


def run(call):
    x = mindspore.tensor([[0.1, 0.2, 0.3, 0.4], [0.5, 0.6, 0.7, 0.8]])
    return str(eval(call, dict(mindspore=mindspore, mint=mint, nn=nn, ops=ops, x=x)))


def test_what_is_observed_to_run_does_and_is_not_documented():
    for name, call in PLATFORMS.runs_on_cpu.items():
        assert "cpu" not in PLATFORMS.documented[name]
        assert name.rpartition(".")[2] in call and run(call)


def test_what_is_observed_to_fail_does_and_is_documented():
    for name, call in PLATFORMS.fails_on_cpu.items():
        assert "cpu" in PLATFORMS.documented.get(name, ["cpu"])
        with pytest.raises(RuntimeError, match="unregistered"):
            run(call)


def test_the_stored_table_is_what_the_script_writes():
    if mindspore.__version__ != PLATFORMS.release:
        pytest.skip(f"the table is of MindSpore {PLATFORMS.release}")
    assert runpy.run_path(str(SCRIPT))["table_text"]() == DOCUMENTED.read_text("utf-8")


def test_the_option_sets_the_exit_status(tmp_path):
    (tmp_path / "m.py").write_text("import torch\ny = torch.fft.fft(torch.ones(4))\n")
    command = [sys.executable, "-m", "tomind", "convert", str(tmp_path / "m.py"), "--check"]
    assert subprocess.run([*command, "--target", "gpu"], capture_output=True).returncode == 1
    assert subprocess.run([*command, "--target", "cpu"], capture_output=True).returncode == 0
