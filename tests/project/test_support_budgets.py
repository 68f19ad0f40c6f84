"""How many lines of ms_support a small program carries, and that its short paths are right."""

import mindspore as ms
import pytest

import tomind
from converting import assert_agrees, convert, convert_files
from tomind.support.base import memory
from tomind.support.vision.transforms import Normalize
from trees import make_tree

# It uses what the usual MNIST script does.
DIGITS = """
    import sys
    import torch
    import torch.nn.functional as F
    from torch import nn
    from torchvision import datasets, transforms

    class Digits(nn.Module):
        def __init__(self):
            super().__init__()
            self.edges, self.drop = nn.Conv2d(1, 4, 3), nn.Dropout(0.2)
            self.head = nn.Linear(676, 10)

        def forward(self, images):
            maps = self.drop(F.max_pool2d(F.relu(self.edges(images)), 2))
            return F.log_softmax(self.head(torch.flatten(maps, 1)), dim=1)

    def main():
        is_quick = torch.accelerator.is_available() and "--cpu" not in sys.argv
        torch.manual_seed(0)
        where = torch.accelerator.current_accelerator() if is_quick else torch.device("cpu")
        options = {"batch_size": 8}
        if is_quick:
            options.update({"num_workers": 2, "shuffle": True})
        steps = transforms.Compose([transforms.ToTensor(), transforms.Normalize((0.1,), (0.3,))])
        batches = torch.utils.data.DataLoader(datasets.MNIST("data", transform=steps), **options)
        net = Digits().to(where)
        optimizer = torch.optim.Adadelta(net.parameters())
        schedule = torch.optim.lr_scheduler.StepLR(optimizer, 1, 0.5)
        for _ in range(2):
            net.train()
            for images, labels in batches:
                optimizer.zero_grad()
                loss = F.nll_loss(net(images.to(where)), labels.to(where))
                loss.backward()
                optimizer.step()
            net.eval()
            with torch.no_grad():
                for images, labels in batches:
                    best = net(images).argmax(dim=1, keepdim=True)
                    print(best.eq(labels.view_as(best)).sum().item())
            schedule.step()
        torch.save(net.state_dict(), "digits.pt")

    if __name__ == "__main__":
        main()
"""


def support_lines(src, out, style):
    done = tomind.convert(src, out, style=style)
    assert not [finding for finding in done.findings if finding.severity == "unsupported"]
    return sum(file.read_text().count("\n") for file in out.glob("ms_support/**/*.py"))


@pytest.mark.parametrize(("style", "most"), [("auto", 2500), ("native", 1000)])
def test_a_digit_classifier_stays_within_its_budget(tmp_path, style, most):
    src = make_tree(tmp_path / "src", {"main.py": DIGITS})
    assert 0 < support_lines(src, tmp_path / "out", style) <= most


@pytest.mark.parametrize(("style", "most"), [("auto", 300), ("native", 0)])
def test_the_example_model_stays_within_its_budget(tmp_path, pytestconfig, style, most):
    assert (
        support_lines(pytestconfig.rootpath / "fixtures/example/model.py", tmp_path, style) <= most
    )


@pytest.mark.parametrize(
    ("program", "is_early"),
    [
        ("print(1)\nSEED\nnet = nn.Dropout()", True),
        ("class Net(nn.Module): ...\ndef main():\n    SEED\n    Net()\nmain()", True),
        ("net = nn.Sequential(nn.Dropout())\nSEED", False),
        ("def make(): return nn.Dropout()\nnets = [f() for f in (make,)]\nSEED", False),
        ("net = torch.load('net.pt')\nSEED", False),
        ("for _ in range(2):\n    SEED\n    net = nn.Dropout()", False),
        ("def main():\n    SEED\nnet = nn.Dropout()\nmain()", False),
        ("def main(net):\n    SEED\nmain(None)", False),
        ("def reseed():\n    SEED", False),
        ("def reseed():\n    SEED\ndef run():\n    nn.Dropout(), reseed()\nreseed()", False),
    ],
)
def test_seeding_reaches_dropouts_unless_none_can_exist(program, is_early):
    source = "import torch\nfrom torch import nn\n" + program.replace(
        "SEED", "torch.manual_seed(0)"
    )
    assert convert(source).support & {"manual_seed", "plain_manual_seed"} == {
        "plain_manual_seed" if is_early else "manual_seed"
    }


def test_an_import_may_have_made_a_layer():
    files = {"main.py": "import torch, net\ntorch.manual_seed(0)", "net.py": "import torch"}
    assert "manual_seed" in convert_files(files)["main.py"].support


@pytest.mark.parametrize("dtype", ["float32", "float64", "bfloat16"])
def test_whole_writes_need_no_links(monkeypatch, dtype):
    monkeypatch.setattr(memory, "_writers", [])  # as in a copy that makes no views
    assert_agrees(f"""
        w = torch.tensor([1.0, -2.0], dtype=torch.{dtype}, requires_grad=True)
        optimizer = torch.optim.SGD([w], 0.25, momentum=0.5)
        for _ in range(2):
            optimizer.zero_grad(set_to_none=False)
            (w * w).sum().backward()
            w.sum().backward()
            optimizer.step()
        result = w.float(), w.grad.float()
    """)


@pytest.mark.parametrize("writers", [[], memory._writers])
def test_normalizing_in_place_reaches_the_batch_and_its_gradient(monkeypatch, writers):
    monkeypatch.setattr(memory, "_writers", writers)
    normalize = Normalize(1.0, 0.5, inplace=True)

    def total(x):
        batch = x * 1
        normalize(batch[1])
        return batch.sum()

    value, gradient = ms.value_and_grad(total)(ms.ops.ones((2, 1, 1, 2)) * 3)
    assert (value.item(), gradient.flatten().tolist()) == (14, [1, 1, 2, 2])
    batch = ms.ops.ones((2, 1, 1, 2)) * 3
    normalize(batch[1])
    assert batch.flatten().tolist() == [3, 3, 4, 4]
