version: 2

torch.utils.data:
  kind: namespace
  unsupported:
    why: MindSpore has no DataPipes or other loader internals
    advice: write a Dataset or an IterableDataset

torch.utils.data.dataset:
  kind: namespace
  aliases:
    - torch.utils.data.dataloader
    - torch.utils.data.distributed
    - torch.utils.data.sampler
    - torch.utils.data._utils
  same_as: torch.utils.data

torch.utils.data.DataLoader:
  kind: class
  sig: >-
    dataset, batch_size=1, shuffle=None, sampler=None, batch_sampler=None, num_workers=0,
    collate_fn=None, pin_memory=False, drop_last=False, timeout=0, worker_init_fn=None,
    multiprocessing_context=None, generator=None, *, prefetch_factor=None,
    persistent_workers=False, pin_memory_device='', in_order=True
  support: DataLoader
  counterpart: ms.dataset.dataloader.DataLoader
  look_alikes:
    ms.dataset.GeneratorDataset: it shuffles by default, needs column names and has no collate function
  returns: object
  members:
    items: any
    dataset: any
    sampler: object
    batch_sampler: object
    batch_size: int
    num_workers: int
    drop_last: bool
    pin_memory: bool
    collate_fn: any
  note: MindSpore's `{api}` shuffles in another order, pins no memory, and its workers can hang in an operator
  samples:
    - code: |
        from torch.utils.data import DataLoader, Subset, TensorDataset
        data = TensorDataset(f32(5,3), i64(5), mask(5,2), u8(5,2,2), f64(5), f16(5), f32(3,5).T)
        loader = DataLoader(data, batch_size=2, pin_memory=False)
        kept = DataLoader(Subset(TensorDataset(*data.tensors[:6]), [4, -2, 0]), 2, drop_last=1 > 0)
        result = [len(loader), len(loader.dataset), loader.batch_size, list(loader), list(kept)]
    - code: |
        from torch.utils.data import DataLoader
        rows = [{"x": np.full(2, n, "float32"), "name": str(n), "n": n} for n in range(5)]
        result = [
            list(DataLoader(rows, None, sampler=[3, 1])),
            list(DataLoader(rows, batch_sampler=[[4], [0, 2]])),
            list(DataLoader(rows, 3, collate_fn=len)),
            sorted(int(n) for batch in DataLoader(rows, 2, shuffle=1) for n in batch["n"]),
            len(iter(DataLoader(rows, 2))),
        ]
  native:
    support: SeededLoader
    isinstance: ms.dataset.dataloader.DataLoader
    note: The loader is MindSpore's own, whose shuffles follow the seed but are not PyTorch's
    support_if_used: [num_workers=, generator=, numpy.random, torch.utils.data.Dataset, torch.utils.data.IterableDataset,
      torch.utils.data.TensorDataset, torch.utils.data.get_worker_info]
    samples:
      - code: |
          rows = [(torch.full((2,), n / 2), n) for n in range(5)]
          loader = torch.utils.data.DataLoader(rows, 2, drop_last=True)
          shuffled = torch.utils.data.DataLoader(rows, batch_size=2, shuffle=True)
          result = [len(loader), list(loader), sorted(int(n) for _, batch in shuffled for n in batch)]

torch.utils.data.Dataset:
  kind: class
  sig: ""
  support: Dataset
  counterpart: ms.dataset.dataloader.Dataset
  returns: object
  note: MindSpore's datasets cannot be joined with `+`
  samples:
    - code: |
        class Squares(torch.utils.data.Dataset[int]):
            def __init__(self, count):
                super().__init__()
                self.count = count
            def __len__(self):
                return self.count
            def __getitem__(self, index):
                return index * index
        both = Squares(2) + Squares(3)
        result = [both[-1], len(both), isinstance(both, torch.utils.data.dataset.Dataset)]

torch.utils.data.IterableDataset:
  kind: class
  sig: ""
  support: IterableDataset
  counterpart: ms.dataset.dataloader.IterableDataset
  returns: object
  note: MindSpore's datasets cannot be joined with `+`
  samples:
    - code: &stream |
        from torch.utils import data
        class Counting(data.IterableDataset):
            def __iter__(self):
                return iter(range(3 if data.get_worker_info() is None else 0))
            def __len__(self):
                return 3
        loader = data.DataLoader(Counting() + data.ChainDataset([Counting()]), 4)
        result = [len(loader), list(loader)]

torch.utils.data.ChainDataset:
  kind: class
  sig: datasets
  support: ChainDataset
  returns: object
  note: &absent MindSpore's dataloader package has no such class
  samples: [{code: *stream}]

torch.utils.data.get_worker_info:
  sig: ""
  support: get_worker_info
  counterpart: ms.dataset.dataloader.get_worker_info
  returns: object
  note: MindSpore's function does not know the support package's workers
  samples: [{code: *stream}]

torch.utils.data.TensorDataset:
  kind: class
  sig: "*tensors"
  support: TensorDataset
  counterpart: ms.dataset.dataloader.TensorDataset
  returns: object
  members: {tensors: tensors, items: tensors}
  note: MindSpore's class takes no NumPy integer as an index
  samples:
    - code: |
        data = torch.utils.data.TensorDataset(f32(4,3), i64(4))
        result = [len(data), data[np.int64(1)], data[1:3], data[np.array([3, 0])], list(data)]

torch.utils.data.StackDataset:
  kind: class
  sig: "*args, **kwargs"
  support: StackDataset
  returns: object
  note: *absent
  samples:
    - code: |
        from torch.utils.data import StackDataset
        result = [StackDataset(f32(3,2), "abc")[1], StackDataset(x=[1, 2], y="ab")[0]]

torch.utils.data.ConcatDataset:
  kind: class
  sig: datasets
  support: ConcatDataset
  returns: object
  members: {datasets: list, cumulative_sizes: list}
  note: *absent
  samples:
    - code: |
        data = torch.utils.data.ConcatDataset([f32(2,3), [], f32(3,3)])
        result = [list(data), data[-4], data.cumulative_sizes]

torch.utils.data.Subset:
  kind: class
  sig: dataset, indices
  support: Subset
  returns: object
  members: {dataset: any, indices: any}
  note: *absent
  samples:
    - code: |
        part = torch.utils.data.Subset(f32(5,2), np.array([4, 0, 2]))
        result = [len(part), part[1], part[[2, 0]], list(torch.utils.data.DataLoader(part, 2))]

torch.utils.data.random_split:
  sig: dataset, lengths, generator=None
  support: random_split
  returns: list
  note: >-
    The split is PyTorch's for the same seed. With no `generator`, that holds after layers were built only under
    `--style exact`
  samples:
    - code: |
        from torch.utils.data import random_split
        parts = random_split(range(11), [0.3, 0.3, 0.4], torch.Generator().manual_seed(1))
        counted = random_split(range(5), [2, 3])
        result = [list(part) for part in parts + counted]

torch.utils.data.Sampler:
  kind: class
  sig: data_source=None
  to: ms.dataset.dataloader.Sampler
  returns: object
  samples:
    - code: |
        class Backwards(torch.utils.data.Sampler[int]):
            def __iter__(self):
                return iter([2, 1, 0])
        result = list(torch.utils.data.DataLoader(f32(3,2), 2, sampler=Backwards()))
        result.append(isinstance(torch.utils.data.RandomSampler("ab"), torch.utils.data.Sampler))
        result.append(type(torch.utils.data.Sampler()).__name__)

torch.utils.data.SequentialSampler:
  kind: class
  sig: data_source
  to: ms.dataset.dataloader.SequentialSampler
  returns: object
  members: &indices {items: int}
  samples: [{code: 'result = list(torch.utils.data.sampler.SequentialSampler("abc"))'}]

torch.utils.data.BatchSampler:
  kind: class
  sig: sampler, batch_size, drop_last
  to: ms.dataset.dataloader.BatchSampler
  returns: object
  members: {items: list, batch_size: int}
  samples:
    - code: |
        both = [torch.utils.data.BatchSampler(range(5), 2, drop) for drop in (True, False)]
        result = [[len(batches), list(batches)] for batches in both]

torch.utils.data.RandomSampler:
  kind: class
  sig: data_source, replacement=False, num_samples=None, generator=None
  support: RandomSampler
  counterpart: ms.dataset.dataloader.RandomSampler
  returns: object
  members: *indices
  note: >-
    MindSpore's sampler draws from NumPy's global stream; the support package's version follows manual_seed, in
    PyTorch's order
  samples:
    - code: |
        from torch.utils.data import RandomSampler
        twice, repeats = RandomSampler("abc", num_samples=6), RandomSampler("abc", True, 100)
        result = [sorted(twice), len(twice), sorted(set(repeats)), len(list(repeats))]

torch.utils.data.SubsetRandomSampler:
  kind: class
  sig: indices, generator=None
  support: SubsetRandomSampler
  returns: object
  members: *indices
  note: &no_such MindSpore's dataloader package has no such class
  samples: [{code: "result = sorted(torch.utils.data.SubsetRandomSampler([7, 1, 4]))"}]

torch.utils.data.WeightedRandomSampler:
  kind: class
  sig: weights, num_samples, replacement=True, generator=None
  support: WeightedRandomSampler
  returns: object
  members: {items: int, weights: double_tensor}
  note: *no_such
  samples:
    - code: |
        from torch.utils.data import WeightedRandomSampler
        once = WeightedRandomSampler(torch.tensor([0.5, 0, 2]), 2, replacement=False)
        result = [sorted(once), once.weights, list(WeightedRandomSampler([0, 3], 4))]

torch.utils.data.DistributedSampler:
  kind: class
  sig: dataset, num_replicas=None, rank=None, shuffle=True, seed=0, drop_last=False
  support: DistributedSampler
  counterpart: ms.dataset.dataloader.DistributedSampler
  returns: object
  members: *indices
  note: MindSpore's sampler has no `total_size`, and shuffles in another order than PyTorch's
  samples:
    - code: |
        from torch.utils.data.distributed import DistributedSampler
        padded, cut = (DistributedSampler(range(7), 3, 1, False, 0, drop) for drop in (False, True))
        padded.set_epoch(1)
        result = [list(padded), padded.total_size, list(cut)]

torch.utils.data.default_collate:
  sig: batch
  support: default_collate
  counterpart: ms.dataset.dataloader.default_collate
  returns: any
  note: MindSpore's function stacks tensors through NumPy, which loses their gradients
  samples:
    - "[f32(2,3), f32(2,3)]"
    - "[(f32(2), i64(2), 1, 0.5, True, 'a'), (f32(2), f32(2), 2, 1, False, 'b')]"
    - "[{'a': [np.int32(1), np.ones(2, 'uint8')]}, {'a': [np.int32(2), np.zeros(2, 'uint8')]}]"
    - code: |
        import collections
        Point = collections.namedtuple("Point", "x y")
        batch = torch.utils.data.dataloader.default_collate([Point(1, 2), Point(3, 4.5)])
        result = [batch.x, batch.y]

torch.utils.data.default_convert:
  sig: data
  support: default_convert
  counterpart: ms.dataset.dataloader.default_convert
  returns: any
  note: The tensors are copies, and do not share memory with the arrays
  samples: ["({'a': np.ones(2, 'int32')}, np.float32(2), 3, 'text', [f32(2)])"]

torch.utils.data._utils.collate.np_str_obj_array_pattern:
  kind: value
  support: np_str_obj_array_pattern
  returns: object
  note: &private MindSpore has no public name for this object
  samples: [{code: "result = torch.utils.data._utils.collate.np_str_obj_array_pattern.pattern"}]

torch.utils.data._utils.collate.default_collate_err_msg_format:
  kind: value
  support: default_collate_err_msg_format
  returns: str
  note: *private
  samples: [{code: "result = torch.utils.data._utils.collate.default_collate_err_msg_format"}]
