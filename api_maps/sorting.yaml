version: 2

_ordered: &ordered
  forms: [function, method, out]
  returns: {values: tensor, indices: int_tensor}
  note: MindSpore's indices are int32, and its pair has no names

_sort: &sort
  <<: *ordered
  sig: input, dim=-1, descending=False, *, stable=False
  samples: ["f32(2,4)", "f32(4,2).relu(), 0, True", "i64(2,6, high=3), descending=True, stable=True"]

torch.sort:
  <<: *sort
  support: sort

torch.argsort:
  <<: *sort
  support: argsort
  forms: [function, method]
  returns: index_tensor
  note: MindSpore's indices are int32
  ascend: {to: mint.argsort}

torch.msort:
  forms: [function, method, out]
  sig: input
  support: msort
  note: on CPU, MindSpore's `{api}` does not take every dtype and shape
  samples: ["f32(4,2)"]

torch.topk:
  <<: *ordered
  support: topk
  sig: input, k, dim=-1, largest=True, sorted=True
  sized_by: [k]
  note: MindSpore's indices are int32. Of equal values the first come first, where PyTorch promises no order
  differs:
    int: &topk_int {why: "Of equal values the first are taken, where PyTorch's choice is unspecified", shows: [values], routes: [support]}
    kink: &topk_kink {why: "Of equal values the first are taken, where PyTorch's choice is unspecified", shows: [values, gradient], routes: [support]}
    scalar: {why: "`k=0` raises an error for a 0-d tensor", shows: [raises], routes: [support]}
  samples: ["f32(2,5), 2", "f32(5,2), k=3, dim=0, largest=False", "f64(4), 2", "f32(2,3), 0"]

torch.kthvalue:
  <<: *ordered
  support: kthvalue
  sig: input, k, dim=-1, keepdim=False
  note: on CPU, MindSpore's `{api}` does not run. PyTorch does not promise which of equal values gives the index
  differs:
    int: *topk_int
    kink: *topk_kink
  samples: ["f32(2,5), 2", "f32(5,2), 4, 0, True"]

torch.mode:
  <<: *ordered
  support: mode
  sig: input, dim=-1, keepdim=False
  note: {mindspore: MindSpore has no such function, routine: true}
  samples: ["i64(3,7, high=3)", "f32(5,2).relu(), 0, True"]

_median: &median
  forms: [function, method, out]
  sig: input, dim=None, keepdim=False
  returns: {values: tensor, indices: int_tensor}
  note:
    pytorch: With no `dim`, PyTorch takes all the elements
    mindspore: MindSpore's `{api}` works along the last axis, and always returns indices
  samples: ["f32(2,5), -1", "f32(2,4)", "f32(5).relu()", "i64(2,5), 1", "torch.tensor([[1.0, np.nan], [3, 2], [0, 5]]), 0, True"]

_quantile: &quantile
  forms: [function, method, out]
  sig: input, q, dim=None, keepdim=False, *, interpolation='linear'
  note: MindSpore's `{api}` has no `interpolation`
  samples:
    - "f32(2,4), 0.3"
    - "f32(5,2,3), unit(2), 0, True"
    - "f32(2,6), 0.45, 1, interpolation='nearest'"
    - "torch.tensor([[1.0, np.nan, 4], [3, 2, 0]]), 0.4, 1, interpolation='midpoint'"

torch.median:
  <<: *median
  support: median
  cases:
    - {sig: input, to: ms_support.median, returns: tensor}

torch.nanmedian:
  <<: *median
  support: nanmedian
  cases:
    - {sig: input, to: ms_support.nanmedian, returns: tensor}

torch.quantile:
  <<: *quantile
  support: quantile

torch.nanquantile:
  <<: *quantile
  support: nanquantile

torch.unique:
  forms: [function, method]
  aliases: [torch.functional.unique]
  sig: input, sorted=True, return_inverse=False, return_counts=False, dim=None
  cases:
    - {sig: "input, sorted=True, *, dim=None", to: ms_support.unique, returns: tensor}
  support: unique
  returns: any
  ragged: true
  note: MindSpore's `{api}` does not sort, and always returns the inverse too
  samples: ["i64(3,4, high=3)", "i64(6,2, high=2), return_inverse=True, return_counts=True, dim=0", "i64(2,3) / 2, return_inverse=True"]
  ascend: {to: mint.unique}

torch.unique_consecutive:
  forms: [function, method]
  aliases: [torch.functional.unique_consecutive]
  sig: input, return_inverse=False, return_counts=False, dim=None
  cases:
    - {sig: "input, *, dim=None", to: ms_support.unique_consecutive, returns: tensor}
  support: unique_consecutive
  returns: any
  ragged: true
  note: MindSpore's indices and counts are not always int64
  samples: ["i64(3,4, high=3)", "i64(6,2, high=2), return_inverse=True, return_counts=True, dim=0", "i64(2,3) / 2, return_inverse=True"]
  ascend: {to: mint.unique_consecutive}

torch.bincount:
  forms: [function, method]
  sig: input, weights=None, minlength=0
  support: bincount
  returns: any_tensor
  sized_by: [any]
  note: MindSpore's `{api}` counts in float32
  samples: ["i64(7, high=4)", "i64(5, high=3), i64(5) / 2, minlength=6"]
  ascend: {to: mint.bincount}

torch.histc:
  forms: [function, method, out]
  sig: input, bins=100, min=0, max=0
  support: histc
  note: MindSpore's `{api}` does not take every dtype
  samples: ["i64(3,5) / 2, 4", "i64(9) / 2, bins=3, min=-1, max=2"]
  ascend: {to: mint.histc}

torch.histogram:
  forms: [function, method, out]
  sig: input, bins=100, *, range=None, weight=None, density=False
  support: histogram
  returns: {hist: tensor, bin_edges: tensor}
  note: MindSpore has `{api}` only in mindspore.numpy, with other argument names
  samples: ["i64(3,5) / 2, 4", "i64(9) / 2, 2, range=(-1, 3), density=True", "i64(6) / 2, torch.tensor([-2.0, 0, 3]), weight=i64(6) / 2"]

torch.histogramdd:
  sig: input, bins, range=None, weight=None, density=False
  support: histogramdd
  returns: {hist: tensor, bin_edges: tensors}
  note: MindSpore has `{api}` only in mindspore.numpy, with other argument names
  samples: ["i64(6,2) / 2, [2, 4]", "i64(6,2) / 2, 2, range=[-2, 2, -1, 3], density=True"]

torch.searchsorted:
  forms: [function, out]
  support: searchsorted
  returns: any_tensor
  note: MindSpore's `{api}` takes no number to search for
  samples:
    - "torch.arange(6).reshape(2, 3), i64(2,4), right=True"
    - "torch.tensor([3.0, -1, 0]), 0.5, side='left', sorter=torch.tensor([1, 2, 0]), out_int32=True"

torch.bucketize:
  forms: [function, out]
  sig: input, boundaries, *, out_int32=False, right=False
  support: bucketize
  returns: any_tensor
  note: MindSpore's indices are int32
  samples: ["f32(2,3), torch.tensor([-1, 0, 0.5])", "i64(2,3), torch.tensor([-1, 0, 2]), right=True"]

torch.isin:
  forms: [function, out]
  support: isin
  returns: bool_tensor
  note: MindSpore has `{api}` only in mindspore.numpy
  samples: ["i64(2,3), i64(4)", "i64(2,3), 1, invert=True"]
