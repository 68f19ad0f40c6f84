"""A few of the planted faults; benchmarks/verify_faults.py runs them all."""

import pytest
import yaml

from tomind.verify.terminal import as_text

# The pair, the wrong text of one of its faults, and what the report must say.
FAULTS = [
    (
        "convnet",
        "GELU()",
        "output in Net.blocks.0.act",
        "with: self.act = nn.GELU(approximate=False)",
    ),
    (
        "convnet",
        "momentum=0.03",
        "buffer `running_mean` in Net.stem.1",
        "`momentum=0.03` needs 0.97",
    ),
    ("convnet", "Dropout(0.2)", "output in Net.drop (train)", "0.2 goes to `keep_prob`"),
    ("convnet", "x = ops.selu(", "gradient `Net.hidden.weight`", "with: x = ms_support.selu("),
    ("convnet", "LeakyReLU()", "`alpha` is 0.2 in the port", "with: nn.LeakyReLU(alpha=0.01),"),
    ("convnet", "16, False", "goes to `weight_init`", "nn.Dense(32, 16, has_bias=False)"),
    ("convnet", "ops.Split(1, self.width)(gates)[:2]", "shapes differ", "is not torch.split"),
    ("mixer", "8", "`eps` is 1e-05 in the port", "with: self.batch = nn.BatchNorm1d(8, eps=0.01)"),
    ("schedule", "scale = 10", "what is printed", "`scale` is 100 in PyTorch, and 10 in the port"),
    ("schedule", "except ValueError", "what is printed", "PyTorch runs `width = 3`"),
    ("schedule", "history[-1] > history[0]", "what is printed", "take different branches"),
    ("schedule", "step % 20 == 19", "what is printed", "prints 4 times in PyTorch, and 2"),
    ("schedule", "total += amount", "what is printed", "write here reaches `seen`"),
    ("schedule", "gamma=0.1", "learning rate (unwatched, after 10 steps)", "`gamma` is 0.1"),
    ("schedule", "step_size=15", "learning rate", "StepLR(optimizer, gamma=0.5, step_size=10)"),
    ("schedule", "range(30)", "update", "40 optimizer steps, and the port only 30"),
    ("tagger", "mask.any()", "variable `is_used`", "True is stored as"),
    ("tagger", "2)[1]", "variable `best`", "int32 [3, 2]"),
    ("memory", "row -= features[1]", "variable `memory`", "the port's does not"),
    ("memory", "copy.deepcopy(memory)", "variable `drift`", "`before` shares memory with `memory`"),
    ("training", "Normal(0.0, 1.0)", "weight `weight` in Net.codes", "deviation 0,"),
    ("training", "SmoothL1Loss()", "variable `loss`", "float32 [16]"),
    ("training", "randperm(32)", "draw (step 2)", "the same values every time"),
    ("training", "bernoulli(chance)", "draw", "share of ones"),
    ("training", "16)", "draw (step 1)", "only the port draws with replacement"),
    ("optimizers", "mint.optim.SGD(", "update `weight`", "moved in PyTorch, and not in the port"),
    ("optimizers", "p -= 0.1 * p", "weight `weight`", "it was written here"),
    ("metric", "gated[...] = gated * z", "gradient `Encoder.tail.1.bias`", "another use of `z`"),
    ("metric", 'self.tail.insert_child_to_cell("2", ', "output", "did not run Encoder.tail.2"),
    ("metric", "doubled = np.float64(2) * z", "variable `doubled`", "has a NumPy array"),
]


@pytest.fixture(scope="module")
def ports(module_folder):
    module_folder.take("verify/ports")
    module_folder.pairs = yaml.safe_load((module_folder.path / "faults.yaml").read_text())
    return module_folder


def replay(ports, name, port):
    check = ports.pairs[name]["check"]
    if not (ports.path / name).exists():
        ports.verify(**check, record=name)
    return ports.verify(**check, port=port, replay=name)


@pytest.mark.parametrize("name", dict.fromkeys(fault[0] for fault in FAULTS))
def test_a_right_port_agrees(ports, name):
    result = replay(ports, name, f"{name}_port.py")
    assert (result.verdict, result.warnings) == ("agree", []), as_text(result)


@pytest.mark.parametrize(("name", "wrong", "subject", "reason"), FAULTS, ids=[f[1] for f in FAULTS])
def test_a_fault_is_the_first_divergence(ports, name, wrong, subject, reason):
    (right,) = (fault[1] for fault in ports.pairs[name]["faults"] if fault[2] == wrong)
    ports.write("faulty.py", (ports.path / f"{name}_port.py").read_text())
    line = ports.edit("faulty.py", right, wrong)
    result = replay(ports, name, "faulty.py")
    half, text = result.first_divergence.mindspore, " ".join(as_text(result).split())
    assert f"faulty.py:{line}" in (str(half.place), str(half.built))
    assert subject in text and reason in text
