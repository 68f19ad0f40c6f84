"""Convert PyTorch projects to MindSpore. docs/python-api.md describes these names."""

from .api import Conversion, assert_parity, convert, convert_code
from .errors import UserError

__all__ = ["Conversion", "UserError", "assert_parity", "convert", "convert_code"]
__version__ = "0.1.0"
