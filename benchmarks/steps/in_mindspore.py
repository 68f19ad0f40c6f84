"""The same three steps, with MindSpore's own layers in eager mode, and tuned for CPU."""

import os
from collections.abc import Callable

import mindspore as ms
from mindspore import Tensor, nn, ops

os.environ.setdefault("ONEDNN_MAX_CPU_ISA", "AVX2")
ms.runtime.launch_blocking()


class CNN(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.SequentialCell(
            nn.Conv2d(3, 16, 3, has_bias=True),
            nn.BatchNorm2d(16),
            nn.ReLU(),
            nn.MaxPool2d(2, 2),
            nn.Conv2d(16, 32, 3, has_bias=True),
            nn.BatchNorm2d(32),
            nn.ReLU(),
            nn.MaxPool2d(2, 2),
            nn.Flatten(),
        )
        self.head = nn.Dense(32 * 8 * 8, 10)

    def construct(self, x: Tensor) -> Tensor:
        return self.head(self.features(x))


class LSTM(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Embedding(500, 64)
        self.rnn = nn.LSTM(64, 128, num_layers=2, batch_first=True)
        self.head = nn.Dense(128, 10)

    def construct(self, x: Tensor) -> Tensor:
        states, _ = self.rnn(self.embed(x))
        return self.head(states[:, -1])


class Transformer(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Embedding(500, 64)
        layer = nn.TransformerEncoderLayer(64, 4, 128, dropout=0.1, batch_first=True)
        self.encoder = nn.TransformerEncoder(layer, 2)
        self.head = nn.Dense(64, 10)

    def construct(self, x: Tensor) -> Tensor:
        return self.head(self.encoder(self.embed(x)).mean(1))


def make_step(name: str) -> Callable[[], float]:
    model = {"cnn": CNN, "lstm": LSTM, "transformer": Transformer}[name]().set_train()
    x = ops.randn(32, 3, 32, 32) if name == "cnn" else ops.randint(0, 500, (32, 24))
    y = ops.randint(0, 10, (32,)).int()
    criterion, optimizer = nn.CrossEntropyLoss(), nn.Adam(model.trainable_params(), 1e-3)
    with_gradients = ms.value_and_grad(lambda x: criterion(model(x), y), None, optimizer.parameters)

    def step() -> float:
        loss, gradients = with_gradients(x)
        optimizer(gradients)
        return loss.item()

    return step
