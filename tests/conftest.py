import os

import pytest

os.environ.setdefault("GLOG_v", "3")  # MindSpore's warnings would drown a failure's output
pytest.register_assert_rewrite("converting", "harness")
