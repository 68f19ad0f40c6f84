version: 2

torch.nn.Embedding:
  kind: layer
  sig: >-
    num_embeddings, embedding_dim, padding_idx=None, max_norm=None, norm_type=2.0,
    scale_grad_by_freq=False, sparse=False, _weight=None, _freeze=False, device=None, dtype=None
  support: Embedding
  counterpart: nn.Embedding
  returns: features
  members: &members {weight: parameter, num_embeddings: int, embedding_dim: int}
  looks_up: true
  note: &table >-
    MindSpore's `{api}` names its weight embedding_table, draws it 100 times smaller, and trains the padding row
  samples:
    - {init: "50, 8", call: "i64(2,4,high=5)"}
    - {init: "5, 3, -1, scale_grad_by_freq=True", call: "i64(2,4,high=5)"}
    - {init: "5, 3, max_norm=1.0", call: "i64(2,4,high=5)"}
    - {init: "5, 3, sparse=False, dtype=torch.float64", call: "torch.tensor(2)"}
  native:
    sig: num_embeddings, embedding_dim, padding_idx=None
    when: {num_embeddings: int, embedding_dim: int}
    to: nn.Embedding(vocab_size, embedding_size, use_one_hot=False, embedding_table='normal')
    args:
      num_embeddings: {name: vocab_size}
      embedding_dim: {name: embedding_size}
      padding_idx: {only: ["None"], why: MindSpore trains the padding row}
      embedding_table: {value: init.Normal(1.0), why: MindSpore draws the table 100 times smaller}
    isinstance: nn.Embedding
    renames: {weight: embedding_table, num_embeddings: vocab_size, embedding_dim: embedding_size}
    support_if_used: [.reset_parameters, .max_norm, .sparse, "*._parameters", "*.get_parameter", torch.func,
      torch.nn.Embedding.from_pretrained, torch.nn.utils.weight_norm, torch.nn.utils.spectral_norm, torch.nn.utils.parametrize]
    samples: [{init: "num_embeddings=50, embedding_dim=8, padding_idx=None", call: "i64(2,4,high=5)"}]
  ascend: {sig: "num_embeddings, embedding_dim, padding_idx=None, *, norm_type=2.0, scale_grad_by_freq=False", to: mint.nn.Embedding, isinstance: mint.nn.Embedding}

torch.nn.EmbeddingBag:
  kind: layer
  sig: >-
    num_embeddings, embedding_dim, max_norm=None, norm_type=2.0, scale_grad_by_freq=False,
    mode='mean', sparse=False, _weight=None, include_last_offset=False, padding_idx=None,
    device=None, dtype=None
  support: EmbeddingBag
  returns: features
  members: *members
  looks_up: true
  note: &bags MindSpore has no bags of embeddings
  samples:
    - {init: "5, 3", call: "i64(2,4,high=5)"}
    - {init: "5, 3, mode='max', padding_idx=1", call: "i64(6,high=5), torch.tensor([0, 2, 2, 5])"}

torch.nn.Embedding.from_pretrained:
  sig: >-
    embeddings, freeze=True, padding_idx=None, max_norm=None, norm_type=2.0,
    scale_grad_by_freq=False, sparse=False
  support: Embedding.from_pretrained
  returns: module
  note: *table
  samples:
    - code: |
        table = nn.Embedding.from_pretrained(torch.arange(6.0).reshape(3, 2), padding_idx=1)
        result = table(torch.tensor([[2, 1]])), table.weight.requires_grad

torch.nn.EmbeddingBag.from_pretrained:
  sig: >-
    embeddings, freeze=True, max_norm=None, norm_type=2.0, scale_grad_by_freq=False, mode='mean',
    sparse=False, include_last_offset=False, padding_idx=None
  support: EmbeddingBag.from_pretrained
  returns: module
  note: *bags
  samples:
    - code: |
        table = nn.EmbeddingBag.from_pretrained(torch.arange(6.0).reshape(3, 2), padding_idx=1)
        result = table(torch.tensor([[2, 1]])), table.weight.requires_grad

torch.nn.functional.embedding:
  sig: >-
    input, weight, padding_idx=None, max_norm=None, norm_type=2.0, scale_grad_by_freq=False,
    sparse=False
  cases:
    - sig: input, weight
      when: {weight: real, input: nonempty}
      to: ops.gather(weight, input, axis, /)
      args: {axis: {value: "0", why: An embedding is a row of the weight}}
  support: embedding
  returns: tensor
  unless: [second_order]
  note: MindSpore's `{api}` has no CPU kernel, and without options it is a gather
  dtype_from: [weight]
  samples:
    - "i64(2,4,high=5), f32(5,3)"
    - "input=i64(4,high=5), weight=f32(5,3)"
    - "i64(2,4,high=5), f32(5,3), padding_idx=2"
    - "i64(2,4,high=5), f32(5,3).detach(), None, 1.0, 1"
  ascend: {sig: "input, weight, padding_idx=None, *, norm_type=2.0, scale_grad_by_freq=False", to: mint.nn.functional.embedding}

torch.embedding_renorm_:
  sig: input, indices, max_norm, norm_type
  support: embedding_renorm_
  returns: same
  note: {mindspore: MindSpore has no counterpart, routine: true}
  samples: ["f32(5,3).detach(), i64(3,high=5), 1.0, 2.0"]

torch.nn.functional.embedding_bag:
  sig: >-
    input, weight, offsets=None, max_norm=None, norm_type=2, scale_grad_by_freq=False,
    mode='mean', sparse=False, per_sample_weights=None, include_last_offset=False,
    padding_idx=None
  support: embedding_bag
  returns: float_tensor
  note: *bags
  samples:
    - "i64(2,4,high=5), f32(5,3)"
    - "i64(6,high=5), f32(5,3), torch.tensor([0, 2, 2, 6]), mode='sum', per_sample_weights=f32(6), include_last_offset=True"
    - "i64(2,4,high=5), f32(5,3), padding_idx=2"

torch.nn.functional.one_hot:
  sig: input, num_classes=-1
  cases:
    - when: {num_classes: ["-1"]}
      to: ms_support.one_hot
    - when: {input: nonempty, num_classes: int}
      to: ops.one_hot(input, /, depth)
      args: {num_classes: {name: depth, why: "MindSpore's `{api}` needs the number of classes"}}
  support: one_hot
  returns: index_tensor
  unless: [second_order]
  note: MindSpore's `{api}` needs the number of classes, and gives zeros for a label outside them
  samples: ["i64(2,4,high=5), 6", "i64(2,4,high=5)", "i64(2,4,high=5), num_classes=-1"]
