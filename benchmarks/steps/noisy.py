"""A step with the operations that most tempt a port to ask the host."""

from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import nn


class Noisy(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv, self.drop = nn.Conv2d(3, 8, 3, padding=1), nn.Dropout2d(0.2)
        self.head = nn.Linear(8, 1)

    def forward(self, x: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        x = x + torch.randn_like(x) * torch.randn(len(x), 1, 1, 1, device=x.device)
        maps = F.max_pool2d(self.drop(F.relu(self.conv(x))), 3, 2, 1)
        tokens = maps.flatten(2).transpose(1, 2)
        tokens = F.scaled_dot_product_attention(tokens, tokens, tokens, is_causal=True)
        last = tokens[rows, rows - 2] + tokens.max(1).values[rows]
        last[last > 3] = 3
        return torch.sigmoid(self.head(last.clamp(min=-3)))


def make_step(name: str) -> Callable[[], float]:
    model, x, rows = Noisy(), torch.randn(4, 3, 8, 8), torch.arange(4)
    wanted = torch.ones(4, 1)
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-2, momentum=0.9)

    def step() -> float:
        optimizer.zero_grad()
        loss = F.binary_cross_entropy(model(x, rows), wanted)
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 0.1)
        optimizer.step()
        return loss.item()

    return step
