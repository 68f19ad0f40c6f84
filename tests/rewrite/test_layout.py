"""The diff is small: comments, line breaks and untouched lines stay."""

from converting import convert, converted


def test_a_call_keeps_its_line_breaks_and_comments():
    output = converted("""
        a = b = torch.ones(2, 3)
        y = torch.cat(
            [a, b],  # the parts
            dim=1,
        )
    """)
    assert output.endswith("y = ops.cat(\n    [a, b],  # the parts\n    axis=1,\n)\n")


def test_the_comment_of_a_dropped_argument_survives():
    output = converted("""
        y = torch.ones(
            3,
            device=where,  # on the card
            dtype=torch.float32,
        )
    """)
    assert "# on the card" in output


def test_inserted_text_gets_the_parentheses_that_it_needs():
    assert "(a + b).shape[0]" in converted("a = b = torch.ones(2)\nn = (a + b).size(0)")


def test_findings_have_a_position_in_both_files():
    result = convert(
        "import torch\nimport torch.nn as nn\n\nif True:\n    y = [1, torch.novel()]\n"
    )
    (finding,) = result.findings
    assert (finding.line, finding.column) == (5, 13)
    assert b"unsupported(" in result.output.splitlines()[finding.out_line - 1]
    assert result.line_map[5] == finding.out_line


def test_converting_converted_code_changes_nothing():
    once = converted("class A(nn.Module):\n    def forward(self, x):\n        return x.size(0)\n")
    assert convert(once).output.decode() == once


def test_a_string_that_is_put_into_an_f_string_takes_the_other_quote():
    output = converted("""
        a = f"{torch.novel()} {names['x']}"
        b = f'{torch.novel()}'
    """)
    assert """f"{ms_support.unsupported('TM301', 'torch.novel')()} {names['x']}\"""" in output
    assert """f'{ms_support.unsupported("TM301", "torch.novel")()}'""" in output


def test_a_trailing_comma_leaves_the_spacing_of_equal_commas_alone():
    assert "nn.Conv2d(3,4,5, has_bias=True, pad_mode='pad',)" in converted("nn.Conv2d(3,4,5,)")
