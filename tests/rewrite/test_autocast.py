"""Autocast regions. `check-maps` compares each entry in one on CPU."""

import fnmatch
import functools
import threading
import warnings

import mindspore as ms
import numpy as np
import pytest
import torch
from torch._subclasses import FakeTensorMode

from converting import (
    HEADER,
    assert_agrees,
    convert,
    converted,
    execute,
    execute_converted,
    serious,
)
from harness import as_array
from tomind.checkmaps.compare import leaves
from tomind.checkmaps.edges import autocast_edges
from tomind.checkmaps.sides import MindSporeSide, TorchSide
from tomind.checkmaps.trials import trials_of
from tomind.maps.table import load_table
from tomind.support.functions.matrices import matmul
from tomind.support.training import regions

TRAINING = """
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(2, 8, 3, padding=1), nn.ReLU(), nn.BatchNorm2d(8))
        self.position = nn.Parameter(torch.zeros(1, 1, 8))
        self.block = nn.TransformerEncoderLayer(8, 2, 16, 0.0, batch_first=True)
        self.head = nn.Linear(16, 3)

    def forward(self, images):
        maps = self.stem(images)
        maps += images.mean(1, keepdim=True)
        tokens = maps.flatten(2).transpose(1, 2)
        mixed = self.block(tokens + self.position)
        scores = tokens @ mixed.transpose(1, 2) / 8
        both = torch.cat([scores.softmax(-1) @ mixed, mixed], -1)
        kinds.extend(str(x.dtype).lower().rpartition(".")[2] for x in (maps, mixed, scores, both))
        return self.head(both.mean(1))

net, kinds, result = Net(), [], []
for weight in net.parameters():
    weight.data.copy_(torch.arange(weight.numel()).cos().view_as(weight) / 3)
optimizer = torch.optim.SGD(net.parameters(), lr=0.05)
scaler = torch.amp.GradScaler("cpu", init_scale=64.0)
images = torch.arange(72.0).sin().view(4, 2, 3, 3)
for _ in range(2):
    optimizer.zero_grad()
    with torch.autocast("cpu", dtype=torch.HALF):
        logits = net(images)
        loss = F.cross_entropy(logits, torch.tensor([0, 1, 2, 1]))
    scaler.scale(loss).backward()
    scaler.step(optimizer)
    scaler.update()
    assert logits.dtype != loss.dtype and loss.dtype == net.head.weight.grad.dtype == torch.float32
    result += [logits.float(), loss, net.head.weight.grad.clone()]
result = kinds, result
"""


@pytest.mark.parametrize(("half", "tolerance"), [("float16", 2**-7), ("bfloat16", 2**-4)])
@pytest.mark.parametrize("options", [{}, {"style": "exact"}, {"grad": "tape"}], ids=str)
def test_a_model_trains(half, tolerance, options):
    source = HEADER + TRAINING.replace("HALF", half)
    result = convert(source, **options)
    assert serious(result) == []
    (kinds, wanted), (own_kinds, found) = execute(source), execute_converted(result.output)
    assert own_kinds == kinds and {half, "float32"} == set(kinds)
    for want, got in zip(wanted, found, strict=True):
        scale = np.abs(as_array(want)).max()
        np.testing.assert_allclose(as_array(got), as_array(want), atol=scale * tolerance)


def test_regions_nest():
    assert_agrees("""
        x, result = torch.ones(2, 2), []
        with torch.autocast("cpu", torch.float16):
            with torch.autocast("cpu", enabled=False):
                result.append(x @ x)
                with torch.autocast("cpu"):
                    result.append(x @ x)
            with torch.autocast("cuda", enabled=False):
                result += [x @ x, x.double() @ x.double(), x.long() @ x.long()]
            try:
                with torch.autocast("cpu", enabled=False):
                    raise ValueError
            except ValueError:
                result += [x @ x, x.clone().addmm_(x * 1e5, x)]
        result.append(x @ x)
    """)


def test_a_region_belongs_to_its_thread():
    x, found = ms.ops.ones((2, 2)), []
    with regions.Autocast("cpu", ms.float16):
        thread = threading.Thread(target=lambda: found.append(matmul(x, x).dtype))
        thread.start()
        thread.join()
        found.append(matmul(x, x).dtype)
    assert found == [ms.float32, ms.float16]


def test_a_region_for_an_absent_accelerator_warns_and_casts_nothing():
    x = ms.ops.ones((2, 2))
    with pytest.warns(UserWarning, match="no accelerator"), regions.AcceleratorAutocast():
        assert matmul(x, x).dtype == ms.float32


@pytest.mark.parametrize(
    ("region", "options", "casts", "has_bfloat16"),
    [
        ("torch.autocast('cpu', enabled=False)", {}, False, False),
        ("torch.cuda.amp.autocast(False)", {}, False, False),
        ("torch.cuda.amp.autocast()", {"target": "cpu"}, False, False),
        ("torch.cuda.amp.autocast(args.amp)", {}, True, False),
        ("torch.autocast('cuda', torch.bfloat16)", {}, True, False),
        ("torch.autocast(device, dtype=torch.float16)", {}, True, False),
        ("torch.autocast(device)", {"target": "ascend"}, True, False),
        ("torch.autocast(device)", {}, True, True),
    ],
)
def test_only_what_a_region_may_reach_leaves_mindspore(region, options, casts, has_bfloat16):
    source = f"y = nn.Linear(2, 2)(x)\nz = y @ y + y\nwith {region}: pass"
    output = converted(source, **options)
    assert ("ms_support.Linear(" in output) == ("ms_support.matrix_product(" in output) == casts
    assert ("ms_support.plus(" in output) == has_bfloat16


def test_the_native_style_flags_it():
    result = convert(f"{HEADER}with torch.autocast('cpu'): pass", style="native")
    assert serious(result) == [("TM201", "torch.autocast")]


def _dtypes(value, tensor_type):
    found = (x.dtype for x in leaves(value) if isinstance(x, tensor_type))
    return [str(dtype).lower().rpartition(".")[2] for dtype in found]


def _dtypes_on_cuda(trial):
    """PyTorch dispatches a fake tensor as it does a real one, and needs no card for that."""
    side = TorchSide(trial.source, trial, "cpu")
    given = side.inputs()
    if trial.build:
        side.build()
    with FakeTensorMode(), torch.device("cuda"), torch.no_grad():
        inputs = [torch.empty(x.shape, dtype=x.dtype) for x in given]
        for module in side.layer.modules() if trial.build else ():
            for held in (module._parameters, module._buffers):
                real = {name: x for name, x in held.items() if x is not None}
                held |= {name: torch.empty(x.shape, dtype=x.dtype) for name, x in real.items()}
        torch.set_autocast_enabled("cuda", True)
        try:
            return _dtypes(side.call("run", inputs), torch.Tensor)
        finally:
            torch.set_autocast_enabled("cuda", False)


def _differences_from_cuda(entry):
    for trial in trials_of(entry):
        is_plain = trial.inputs and trial.arguments and not trial.sample.expect
        edges = autocast_edges(entry, trial) if is_plain and trial.form != "*args" else ()
        for edge in (edge for edge in edges if edge.region == "float16"):
            try:
                want = _dtypes_on_cuda(edge)
            except Exception:
                continue  # it reads values, or CUDA refuses it
            port = MindSporeSide(convert(edge.source).output, edge)
            if edge.build:
                port.build()
            try:
                got = _dtypes(port.call("run", port.inputs()), ms.Tensor)
            except Exception as error:
                got = repr(error)[:100]
            yield None if got == want else f"{edge}: {got}, want {want}"


# Each family of rules, and functions with none that call one which has.
@pytest.mark.parametrize(
    "names",
    """
    torch.*dmm torch.*bmm torch.*mv torch.*dot torch.*softmax torch.log* torch.exp* torch.sum
    torch.cumsum torch.*prod torch.mean torch.std torch.var torch.pow torch.addc* torch.norm
    torch.linalg.*norm torch.cat torch.nn.Conv*d torch.nn.Linear torch.nn.*Norm torch.nn.BatchNorm2d
    torch.nn.Upsample torch.square torch.nan*m torch._foreach_exp
    torch.nn.*Cell torch.nn.functional.*_loss
    """.split(),
)
def test_an_accelerators_rules_give_the_dtypes_of_cuda(names, monkeypatch):
    # The rules run on the CPU here: only the choice between the two lists is replaced.
    by_cuda = functools.partial(lambda own, kind, dtype: own("cuda", dtype), regions.casting)
    monkeypatch.setattr(regions, "casting", by_cuda)
    apis = load_table(()).apis
    entries = dict.fromkeys(apis[name].entry for name in fnmatch.filter(apis, names))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        verdicts = [verdict for entry in entries for verdict in _differences_from_cuda(entry)]
    assert verdicts and not list(filter(None, verdicts))
