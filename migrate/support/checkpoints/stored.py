"""A tensor as a file holds it."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(eq=False)
class Stored:
    """A tensor or a storage. NumPy has no bfloat16, so its values are held as uint16."""

    values: np.ndarray
    dtype: str

    def widened(self) -> np.ndarray:
        """The values, with bfloat16 as float32."""
        if self.dtype != "bfloat16":
            return self.values
        return np.asarray(self.values.astype(np.uint32) << np.uint32(16)).view(np.float32)


def held_as(dtype: str) -> np.dtype[Any]:
    return np.dtype("uint16" if dtype == "bfloat16" else dtype)
