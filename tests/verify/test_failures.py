import contextlib
import time

import mindspore as ms
import numpy as np
import psutil
import pytest
import torch
from mindspore import nn, ops

from tomind.verify.diagnosis import likely_cause
from tomind.verify.result import Failure
from tomind.verify.terminal import as_text


def operands(failure):
    return [(each.name, each.shape, each.origin and each.origin.line) for each in failure.operands]


def test_a_wrong_split_is_named_before_the_error_that_it_causes(folder):
    options = {"port": "gates_port.py", "inputs": ["f32(16,1,4,4)", "f32(16,64,4,4)"]}
    result = folder.take("verify/shapes").verify("gates.py:Cell", eval_only=True, **options)
    first, failure = result.first_divergence, result.failure
    assert (str(first.torch.place), str(first.mindspore.place)) == (
        "gates.py:13",
        "gates_port.py:12",
    )
    assert (first.torch.shape, first.mindspore.shape) == ([16, 64, 4, 4], [16, 2, 4, 4])
    assert "`ops.Split` is not torch.split" in first.explanations[0]
    assert (failure.side, failure.place.code) == ("mindspore", "kept = reset * state")
    assert operands(failure) == [("reset", [16, 2, 4, 4], 12), ("state", [16, 64, 4, 4], None)]
    assert first.fix and not failure.likely_cause  # no guess stands beside a cause that is proven
    assert "`reset` was cut at gates_port.py:12" in likely_cause(failure)


@pytest.mark.parametrize(
    ("script", "line", "expected", "cause"),
    [
        (
            "lost_batch.py",
            11,
            [("scaled", [40, 448, 448], 9), ("target", [448, 448], 9)],
            "the batch axis was lost at lost_batch.py:9",
        ),
        (
            "short_batch.py",
            12,
            [("logits", [159, 5], 11), ("labels", [160], 8)],
            "has 159 rows, since short_batch.py:10, and `labels` [160] has 160",
        ),
        (
            "small_out.py",
            6,
            [("image", [1, 28, 28], 4), ("mean", [3, 28, 28], 5)],
            "shape [3, 28, 28], and is written into `image` [1, 28, 28]",
        ),
        (
            "small_in_place.py",
            7,
            [("image", [1, 28, 28], 4), ("shift", [3, 1, 1], 6)],
            "shape [3, 28, 28], and is written into `image` [1, 28, 28]",
        ),
    ],
)
def test_a_shape_error_of_the_original_is_explained(folder, script, line, expected, cause):
    result = folder.take("verify/shapes").verify(script)
    assert (result.verdict, result.failure.side, result.failure.place.line) == (
        "error",
        "torch",
        line,
    )
    assert operands(result.failure) == expected
    assert cause in result.failure.likely_cause


def test_a_layer_of_the_wrong_width_is_named_with_its_weight(folder):
    result = folder.take("verify/ports").verify("convnet.py:Net", inputs=["f32(2,3,28,28)"])
    assert result.failure.module == "Net.hidden"
    assert operands(result.failure) == [("x", [2, 72], 47), ("Linear.weight", [16, 32], 36)]
    assert "takes 32 features, and `x` [2, 72] has 72" in result.failure.likely_cause


# What each framework really says is what the patterns must match.
MISTAKES = {
    "last axis": "x(4, 6) @ x(8, 2)",
    "do not broadcast": "x(2, 3) + x(2, 4)",
    "number of channels": "nn.Conv2d(3, 2, 1)(x(1, 4, 2, 2))",
    "number of axes": "nn.Conv2d(3, 2, 1)(x(3, 2))",
    "smaller than the kernel": "conv(x(1, 1, 2, 2), x(1, 1, 3, 3))",
    "number of elements": "x(6).view(-1, 4)",
    "every other axis": "cat([x(2, 3), x(2, 4)])",
    "takes logits": "nn.CrossEntropyLoss()(x(4, 3), labels(5))",
}
NAMES = {
    "torch": {
        "x": torch.ones,
        "nn": torch.nn,
        "conv": torch.conv2d,
        "cat": torch.cat,
        "labels": lambda size: torch.zeros(size).long(),
    },
    "mindspore": {
        "x": lambda *shape: ops.ones(shape),
        "nn": nn,
        "conv": ops.conv2d,
        "cat": ops.cat,
        "labels": lambda size: ms.Tensor(np.zeros(size, "int32")),
    },
}


@pytest.mark.parametrize("side", NAMES)
@pytest.mark.parametrize("cause", MISTAKES)
def test_the_same_mistake_has_the_same_cause_in_both_frameworks(side, cause):
    with pytest.raises((RuntimeError, ValueError)) as raised:
        eval(MISTAKES[cause], dict(NAMES[side])).numpy()
    assert cause in likely_cause(Failure(side, "raised", str(raised.value)))


@pytest.fixture(scope="module")
def recorded(module_folder):
    module_folder.write("run.py", "import torch\nx = torch.ones(2)\n")
    module_folder.verify("run.py", record="trace")
    # This also starts MindSpore, which would use up a short timeout.
    assert module_folder.verify(replay="trace").verdict == "agree"
    return module_folder


@pytest.mark.parametrize(
    ("code", "kind", "message"),
    [
        ("ctypes.string_at(0)", "crashed", "SIGSEGV"),
        ("sys.exit(3)", "exited", "sys.exit(3)"),
        ("os._exit(0)", "exited", "with code 0"),
        ("time.sleep(999)", "timed out", "--timeout"),
    ],
)
def test_a_side_that_ends_badly_has_a_result_and_leaves_no_process(recorded, code, kind, message):
    child = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(999)'])"
    recorded.write(
        "port.py", f"import ctypes, os, subprocess, sys, time\nprint({child}.pid)\n{code}\n"
    )
    timeout = 4 if kind == "timed out" else 600
    result = recorded.verify(replay="trace", port="port.py", timeout=timeout)
    failure = result.failure
    assert (result.verdict, failure.kind) == ("differ", kind)
    assert message in as_text(result)
    assert code.startswith("os.") or failure.place.line == 3
    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(int(failure.output.split()[0]))
        deadline = time.monotonic() + 5  # a signal takes a moment to arrive
        while process.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.01)
