"""Convert PyTorch projects to MindSpore. docs/python-api.md describes these names."""

from .api import Conversion, convert, convert_code
from .errors import UserError

__all__ = ["Conversion", "UserError", "convert", "convert_code"]
__version__ = "0.1.0"
