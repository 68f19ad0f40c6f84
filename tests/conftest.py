import os

import pytest

os.environ.setdefault("GLOG_v", "3")  # MindSpore's warnings would drown a failure's output
os.environ["LANGUAGE"] = "en"  # whatever the locale is
pytest.register_assert_rewrite("converting", "harness")

# As a converted program does: it must come before MindSpore's first operation in this process.
import tomind.support.base.startup  # noqa: E402, F401
