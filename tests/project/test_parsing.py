"""Trees whose equal whitespace is one node."""

import libcst as cst
import pytest

from tomind.analysis.parsing import parse_module


def test_the_tree_equals_libcsts_and_shares_its_whitespace():
    source = b"a = f(x.y, k=1)  # one\nb = f(x.y,\n      k=2)\n"
    module = parse_module(source)
    assert module.deep_equals(cst.parse_module(source)) and module.bytes == source
    first, second = (line.body[0].targets[0] for line in module.body)
    assert first.whitespace_after_equal is second.whitespace_after_equal


def test_libcst_is_left_as_it_was_after_an_error():
    before = dict(vars(cst))
    with pytest.raises(cst.ParserSyntaxError):
        parse_module(b"def (:\n")
    assert vars(cst) == before
