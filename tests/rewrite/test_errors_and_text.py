"""The classes of errors, and the text of dtypes, shapes and tensors."""

import pytest

from converting import assert_agrees, converted

X = "x = torch.arange(6.0).reshape(2, 3) / 4\n"
FAULTS = """
def own():
    raise ValueError("the program's own")
faults = [
    lambda: x.view(4, 2), lambda: x + torch.ones(4), lambda: x @ x, lambda: x.item(),
    lambda: torch.cat([x, torch.ones(3)]), lambda: nn.Linear(2, 2)(x), lambda: x.sum(5),
    lambda: x.transpose(0, 5), lambda: x[7], lambda: int("a"), own, lambda: len(x[0, 0]),
    lambda: nn.ReLU()(), lambda: None + 1,
]
result = []
"""


def test_each_fault_reaches_pytorchs_handler():
    assert_agrees(f"""{X}{FAULTS}
for fault in faults:
    try:
        fault().tolist()
    except (TypeError, ValueError):
        result.append("value")
    except torch.cuda.OutOfMemoryError:
        result.append("memory")
    except IndexError:
        result.append("index")
    except RuntimeError as error:
        result.append("runtime")
""")


@pytest.mark.parametrize(
    "expect", ["pytest.raises", "unittest.TestCase().assertRaises", "contextlib.suppress"]
)
def test_an_expected_error_is_pytorchs(expect):
    assert_agrees(f"""import contextlib, pytest, unittest\n{X}{FAULTS}
for fault in faults:
    try:
        with {expect}(RuntimeError):
            fault().tolist()
        result.append("expected")
    except Exception as error:
        result.append(isinstance(error, IndexError))
""")


@pytest.mark.parametrize(
    "expression",
    [
        "[str(x.dtype), repr(x.long().dtype), f'{x.dtype} {(x > 0).dtype!r}', str(torch.half)]",
        "['%s and %s' % (x.dtype, x.shape), '{} {}'.format(x.size(), x.dtype), '%s' % x.dtype]",
        "[str(x.shape[1:]), f'{x.size()} {x.size(0)} {x.shape[0]}', str(torch.Size([2]))]",
        "[str([x.dtype]), f'{[it.shape for it in (x, x.T)]}', str({'size': x.size()})]",
        "'{0.shape} {0.dtype}'.format(x)",
        "list(map(lambda it: f'{it.shape} {it.dtype}', [x, np.ones(2)]))",
        "list(map(lambda it: str(it).split('.')[-1], [x.dtype, 1.5]))",
        "[str(size := x.shape), f'{size}'][1:]",
        "list(map(lambda d: [d.is_floating_point, d.is_signed, d.itemsize], [x.dtype]))",
        "list(map(lambda it: [it.dtype.is_floating_point, it.device.type, it.device.index], [x]))",
        "list(map(lambda size: [size.count(2), size.index(3)], [x.shape]))",
        "list(map(lambda it: [it.shape.numel(), it.size()[1:].numel(), str(it.device)], [x]))",
        "'{avg:.3f} {n}'.format(**{'avg': x.mean(), 'n': 2})",
        "'{avg:.3f}'.format_map({'avg': x.mean()})",
        "'{:.1f} {:d}'.format(*[x.sum(), x.long().sum()])",
        "'{0[loss]:.2f}'.format({'loss': x.sum()})",
        "list(map(lambda form: form.format(x.sum()), ['{:.2f}']))",
        "[format(x.sum(), '.2f'), '%.2f %d' % (x.sum(), x.sum())]",
    ],
)
def test_text(expression):
    assert_agrees(f"{X}result = {expression}")


def test_other_text_is_left_alone():
    body = "def name(prefix, i):\n    return f'{prefix}_{i}', 'conv' + str(i)\n"
    assert converted(body).endswith(body)
