version: 2

torch.testing:
  kind: namespace
  unsupported: {why: MindSpore has no testing module, advice: compare the arrays from `asnumpy()` with numpy.testing}

torch.testing.assert_close:
  sig: actual, expected, *, allow_subclasses=True, rtol=None, atol=None, equal_nan=False, check_device=True, check_dtype=True, check_layout=True, check_stride=False, msg=None
  support: assert_close
  returns: none
  note: {mindspore: MindSpore has no such function, routine: true}
  samples:
    - code: |
        x = torch.tensor([1.0, float("inf")])
        others = [x + 1e-6, x + 1e-3, x.double(), x[None], x * float("nan"), torch.stack([x, x], 1)[:, 0]]
        result = []
        for options in ({}, {"rtol": 0.01, "atol": 0}, {"check_dtype": False}, {"check_stride": True}):
            for other in others:
                try:
                    result.append(torch.testing.assert_close({"a": [other, 1]}, {"a": [x, 1]}, **options))
                except AssertionError:
                    result.append("differs")

torch.testing.assert_allclose:
  sig: actual, expected, rtol=None, atol=None, equal_nan=True, msg=''
  support: assert_allclose
  returns: none
  note: {mindspore: MindSpore has no such function, routine: true}
  samples: [code: "result = torch.testing.assert_allclose(torch.tensor([1.00005]), [1.0])"]

torch.testing.make_tensor:
  sig: "*shape, dtype, device, low=None, high=None, requires_grad=False, noncontiguous=False, exclude_zero=False, memory_format=None"
  support: make_tensor
  note: {mindspore: MindSpore has no such function, routine: true}
  random: true
  samples:
    - "40, 50, dtype=torch.float64, device='cpu'"
    - "(40, 50), dtype=torch.float32, device='cpu', low=1, high=2, noncontiguous=True, requires_grad=True"
    - "2000, dtype=torch.uint8, device='cpu', high=2.5, exclude_zero=True"
