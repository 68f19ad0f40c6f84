import pytest

import tomind
from tomind import UserError
from tomind.verify import workspace
from tomind.verify.terminal import as_text


def test_a_random_training_script_agrees_step_by_step(folder):
    result = folder.take("example").verify("train.py", steps=2)
    assert (result.verdict, result.steps, result.warnings) == ("agree", 2, []), as_text(result)
    compared = {(p.step, p.kind, p.name) for p in result.points if p.status == "agrees"}
    for step in (0, 1):
        kinds = ("variable", "x"), ("variable", "loss"), ("gradient", "bias"), ("update", "weight")
        assert compared >= {(step, *kind) for kind in kinds}


def test_each_side_has_its_arguments_and_a_copy_of_the_project(folder):
    folder.write("data/count.txt", "2")
    folder.write("tools/sizes.py", "import torch\n\ndef ones(n):\n    return torch.ones(n)\n")
    folder.write(
        "run.py",
        """
        import pathlib, sys
        import numpy as np
        import torch
        from tools.sizes import ones

        file = pathlib.Path("data/count.txt")
        x = ones(int(file.read_text()) * int(sys.argv[2]))
        file.write_text("100")
        unset = torch.empty(3)
        noise = torch.tensor(np.random.default_rng().normal(size=3))
        order = np.random.permutation(9)
        """,
    )
    result = folder.verify("run.py", args=["--times", "3"])
    assert (result.verdict, result.warnings) == ("agree", [])
    shapes = {point.name: point.mindspore.shape for point in result.points}
    assert shapes == {"": [6], "x": [6], "unset": [3], "noise": [3], "order": [9]}
    assert (folder.path / "data/count.txt").read_text() == "2"


def test_edited_output_keeps_its_line_map_and_causes_are_told_from_consequences(folder):
    folder.write(
        "src/run.py",
        """
        import torch
        x = torch.randn(4, 3)
        spread = x.std(0)
        scaled = x / spread
        total = scaled.sum(1)
        """,
    )
    tomind.convert(folder.path / "src", folder.path / "out")
    line = folder.edit("out/run.py", "x / spread", "x * spread")
    other = folder.edit("out/run.py", "total = ", "total = 2 * ")
    result = folder.verify("src/run.py", port="out/run.py", root="src")
    places = [(str(p.torch.place), str(p.mindspore.place)) for p in result.causes]
    assert places == [
        ("src/run.py:4", f"out/run.py:{line}"),
        ("src/run.py:5", f"out/run.py:{other}"),
    ]


def test_a_name_that_conversion_changes_is_still_paired(folder):
    result = folder.take("programs").verify("reserved_attribute_names.py")
    assert result.verdict == "agree", as_text(result)
    assert "self.cells.0.weight" in {point.name for point in result.points}


def test_a_tensor_that_no_gradient_reaches_is_watched_without_harm(folder):
    result = folder.take("programs").verify("sentence_bags.py")
    assert result.verdict == "agree", as_text(result)


def test_updates_by_hand_count_as_steps(folder):
    folder.write(
        "fit.py",
        """
        import torch
        w = torch.zeros(3, requires_grad=True)
        while True:
            loss = ((w - torch.randn(3)) ** 2).sum()
            loss.backward()
            with torch.no_grad():
                w.sub_(0.1 * w.grad)
                w.grad.zero_()
        """,
    )
    result = folder.verify("fit.py", steps=3, timeout=60)
    assert (result.verdict, result.steps) == ("agree", 3), as_text(result)
    assert len(result.warnings) == 1 and "no step at which to stop it" in result.warnings[0]


def test_a_port_that_never_steps_differs(folder):
    folder.take("verify/ports").edit("optimizers_port.py", "optimizer(gradients)", "pass")
    first = folder.verify("optimizers.py", port="optimizers_port.py").first_divergence
    assert (first.torch.place.code, first.problem) == (
        "optimizer.step()",
        "PyTorch took this step, and the port did not",
    )


def test_a_run_that_compared_nothing_is_no_pass(folder):
    folder.write("run.py", "import torch\nx = torch.ones(2)\n")
    folder.write("port.py", "from mindspore import ops\ny = ops.zeros(5)\n")
    result = folder.verify("run.py", port="port.py")
    assert result.verdict == "error"
    assert "nothing was compared" in as_text(result)


def test_a_large_folder_is_refused_unless_its_data_is_shared(folder, monkeypatch):
    monkeypatch.setattr(workspace, "MAX_BYTES", 1000)
    folder.write("data/big.bin", "x" * 2000)
    folder.write("run.py", "import torch\nx = torch.ones(len(open('data/big.bin').read()))\n")
    with pytest.raises(UserError, match="got to data/big.bin.*--share"):
        folder.verify("run.py")
    assert folder.verify("run.py", share=["data"]).points[0].mindspore.shape == [2000]


CLASSIFIER = """
    import numpy as np
    import torch
    from torch import nn
    from torch.utils.data import DataLoader, TensorDataset

    rng = np.random.RandomState(0)
    arrays = rng.randn(8, 6).astype("float32"), rng.randint(0, 3, 8)
    net = nn.Sequential(nn.Linear(6, 3))
    optimizer = torch.optim.SGD(net.parameters(), lr=0.1, momentum=0.9)
    for data, label in DataLoader(TensorDataset(*map(torch.tensor, arrays)), 4, shuffle=True):
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(net(data), label)
        loss.backward()
        optimizer.step()
"""
IN_GRAPH_MODE = """
    import mindspore as ms
    import numpy as np
    from mindspore import dataset, nn

    ms.set_context(mode=ms.GRAPH_MODE)
    rng = np.random.RandomState(0)
    arrays = rng.randn(8, 6).astype("float32"), rng.randint(0, 3, 8).astype("int32")
    net = nn.SequentialCell(nn.Dense(6, 3))
    optimizer = nn.Momentum(net.trainable_params(), 0.1, 0.9)
    step = nn.TrainOneStepCell(nn.WithLossCell(net, nn.CrossEntropyLoss()), optimizer)
    for data, label in dataset.NumpySlicesDataset(arrays, shuffle=True).batch(4):
        loss = step(data, label)
"""


def test_a_port_with_graph_mode_wrappers_int32_labels_and_its_own_shuffle(folder):
    folder.write("train.py", CLASSIFIER)
    folder.write("port.py", IN_GRAPH_MODE)
    folder.verify("train.py", record="trace")
    result = folder.verify(replay="trace", port="port.py")
    assert result.verdict == "agree", as_text(result)
    assert "draw at train.py:10 could not be replayed" in result.warnings[0]
    line = folder.edit("port.py", "0.9", "0.8")
    first = folder.verify(replay="trace", port="port.py").first_divergence
    assert (first.kind, first.step, first.mindspore.built.line) == ("update", 1, line)
