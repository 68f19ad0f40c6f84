version: 2

torch.nn.LSTM:
  kind: layer
  sig: >-
    input_size, hidden_size, num_layers=1, bias=True, batch_first=False, dropout=0.0,
    bidirectional=False, proj_size=0, device=None, dtype=None
  support: LSTM
  counterpart: nn.LSTM
  returns: [any, [features, features]]
  members: &members {input_size: int, hidden_size: int, num_layers: int, "flatten_parameters()": none}
  note: >-
    MindSpore's `{api}` takes no packed or unbatched input and has no projection. On CPU the fused kernel has no
    second derivative
  differs:
    autocast: {why: "With `proj_size`, the cell state is in half precision under autocast, and PyTorch's on CPU is float32", shows: [dtype]}
  samples:
    - {init: "3, 20", call: "f32(4,2,3)"}
    - {init: "3, 5, 2, batch_first=True, bidirectional=True", call: "f32(4,2,3), (f32(4,4,5), f32(4,4,5))"}
    - {init: "3, 5, 2, False, proj_size=2", call: "f32(4,3)"}
    - {init: "3, 2, bias=False", call: "f32(4,2,3)"}
    - {init: "3, 2, dtype=torch.float64", call: "f64(4,2,3)"}
    - code: |
        rnn = nn.LSTM(2, 3, 2, bidirectional=True)
        for index, weight in enumerate(rnn.parameters()):
            weight.data.copy_((torch.arange(weight.numel()) + index).sin().reshape(weight.shape))
        x = torch.arange(32.0).reshape(4, 4, 2).cos()
        packed = nn.utils.rnn.pack_padded_sequence(x, [2, 4, 1, 2], enforce_sorted=False)
        output, state = rnn(packed, rnn(x)[1])
        result = nn.utils.rnn.pad_packed_sequence(output), state
  native:
    <<: &own_stack
      sig: input_size, hidden_size, num_layers=1, bias=True, batch_first=False, dropout=0.0, bidirectional=False
      when: {input_size: int, hidden_size: int, num_layers: int, bias: ["True"], batch_first: bool, dropout: float&not_one, bidirectional: bool}
      args: {bias: {name: has_bias}}
      then: .set_train()
      support_if_used: [torch.nn.utils.rnn, torch.nn.RNNBase, .flatten_parameters, .reset_parameters, .all_weights, .dropout=,
        "*._parameters", torch.nn.utils.weight_norm, numpy.random, "*.half", "*.double", torch.float16, torch.float64]
      differs: {unbatched: {why: MindSpore's layer needs a batch axis, shows: [raises], routes: [native]}}
      samples: [{init: "3, 4, 2, True, True, bidirectional=True", call: "f32(2,5,3)"}, {init: "3, 4", call: "f32(5,2,3)"}]
    to: nn.LSTM(input_size, hidden_size, num_layers=1, has_bias=True, batch_first=False, dropout=0.0, bidirectional=False)
    isinstance: nn.LSTM

torch.nn.GRU:
  kind: layer
  sig: >-
    input_size, hidden_size, num_layers=1, bias=True, batch_first=False, dropout=0.0,
    bidirectional=False, device=None, dtype=None
  support: GRU
  counterpart: nn.GRU
  returns: [any, features]
  members: *members
  note: &stacked MindSpore's `{api}` takes no packed or unbatched input, and calls `bias` has_bias
  samples:
    - {init: "3, 5, 2, batch_first=True, bidirectional=True", call: "f32(4,2,3)"}
    - {init: "3, 5, bias=False", call: "f32(4,3), f32(1,5)"}
    - {init: "3, 2, 2, dropout=1.0", call: "f32(4,2,3)"}
    - code: |
        rnn = nn.GRU(2, 3, 2, bidirectional=True)
        for index, weight in enumerate(rnn.parameters()):
            weight.data.copy_((torch.arange(weight.numel()) + index).sin().reshape(weight.shape))
        x = torch.arange(32.0).reshape(4, 4, 2).cos()
        packed = nn.utils.rnn.pack_padded_sequence(x, [2, 4, 1, 2], enforce_sorted=False)
        output, state = rnn(packed, rnn(x)[1])
        result = nn.utils.rnn.pad_packed_sequence(output), state
  native:
    <<: *own_stack
    to: nn.GRU(input_size, hidden_size, num_layers=1, has_bias=True, batch_first=False, dropout=0.0, bidirectional=False)
    isinstance: nn.GRU

torch.nn.RNN:
  kind: layer
  sig: >-
    input_size, hidden_size, num_layers=1, nonlinearity='tanh', bias=True, batch_first=False,
    dropout=0.0, bidirectional=False, device=None, dtype=None
  support: RNN
  counterpart: nn.RNN
  returns: [any, features]
  members: *members
  note: *stacked
  samples:
    - {init: "3, 5", call: "f32(4,2,3)"}
    - {init: "3, 5, 2, 'relu', bidirectional=True", call: "f32(4,2,3), f32(4,2,5)"}

torch.nn.RNNBase:
  kind: layer
  sig: >-
    mode, input_size, hidden_size, num_layers=1, bias=True, batch_first=False, dropout=0.0,
    bidirectional=False, proj_size=0, device=None, dtype=None
  support: RNNBase
  returns: any
  members: *members
  note: &base MindSpore's base class is private
  samples:
    - code: |
        rnn = nn.RNNBase("GRU", 3, 4, 2, bias=False)
        rnn.flatten_parameters()
        shapes = [list(weight.shape) for weights in rnn.all_weights for weight in weights]
        result = shapes, list(rnn.state_dict()), isinstance(nn.LSTM(2, 2), nn.RNNBase)

torch.nn.RNNCellBase:
  kind: layer
  sig: input_size, hidden_size, bias, num_chunks, device=None, dtype=None
  support: RNNCellBase
  returns: any
  members: &sizes {input_size: int, hidden_size: int, weight_ih: parameter, weight_hh: parameter}
  note: *base
  samples:
    - code: |
        cell = nn.RNNCellBase(3, 4, True, 2)
        result = list(cell.weight_hh.shape), isinstance(nn.GRUCell(2, 2), nn.RNNCellBase)

torch.nn.LSTMCell:
  kind: layer
  sig: input_size, hidden_size, bias=True, device=None, dtype=None
  support: LSTMCell
  counterpart: nn.LSTMCell
  returns: [features, features]
  members: *sizes
  note: &cell MindSpore's `{api}` needs the state on every call, and takes no unbatched input
  samples:
    - {init: "3, 20", call: "f32(2,3)"}
    - {init: "3, 5, False", call: "f32(3), (f32(5), f32(5))"}

torch.nn.GRUCell:
  kind: layer
  sig: input_size, hidden_size, bias=True, device=None, dtype=None
  support: GRUCell
  counterpart: nn.GRUCell
  members: *sizes
  returns: features
  note: *cell
  samples: [{init: "3, 5", call: "f32(2,3), f32(2,5)"}, {init: "3, 5, False", call: "f32(3)"}]

torch.nn.RNNCell:
  kind: layer
  sig: input_size, hidden_size, bias=True, nonlinearity='tanh', device=None, dtype=None
  support: RNNCell
  counterpart: nn.RNNCell
  members: *sizes
  returns: features
  note: *cell
  samples:
    - {init: "3, 5", call: "f32(2,3), f32(2,5)"}
    - {init: "3, 5, nonlinearity='relu'", call: "f32(3)"}

torch.lstm_cell:
  sig: input, hx, w_ih, w_hh, b_ih=None, b_hh=None
  support: lstm_cell
  returns: [tensor, tensor]
  note: &step MindSpore has this cell only as a layer
  differs:
    kink: &lstm_cell_kink {why: "Where tanh saturates, its slope on CPU is only right to 1e-4", shows: [gradient], routes: [support]}
  samples: ["f32(2,3), (f32(2,4), f32(2,4)), f32(16,3), f32(16,4), f32(16), f32(16)"]

torch.gru_cell:
  sig: input, hx, w_ih, w_hh, b_ih=None, b_hh=None
  support: gru_cell
  note: *step
  samples: ["f32(2,3), f32(2,4), f32(12,3), f32(12,4), f32(12), f32(12)"]

torch.rnn_tanh_cell:
  sig: input, hx, w_ih, w_hh, b_ih=None, b_hh=None
  support: rnn_tanh_cell
  note: *step
  differs: {kink: *lstm_cell_kink}
  samples: ["f32(2,3), f32(2,4), f32(4,3) / 3, f32(4,4) / 3, f32(4), f32(4)"]

torch.rnn_relu_cell:
  sig: input, hx, w_ih, w_hh, b_ih=None, b_hh=None
  support: rnn_relu_cell
  note: *step
  samples: ["f32(2,3), f32(2,4), f32(4,3) / 3, f32(4,4) / 3, f32(4), f32(4)"]

torch.nn.utils.rnn.PackedSequence:
  kind: class
  sig: data, batch_sizes=None, sorted_indices=None, unsorted_indices=None
  support: PackedSequence
  returns: object
  members: {data: tensor, batch_sizes: int_tensor}
  note: &packed MindSpore has no packed sequences
  samples:
    - code: |
        parts = torch.arange(5.0), torch.tensor([3, 2]), torch.tensor([2, 0, 1])
        packed = nn.utils.rnn.PackedSequence(*parts).to("cpu").double()
        result = packed.data, packed.unsorted_indices, isinstance(packed, nn.utils.rnn.PackedSequence)

torch.nn.utils.rnn.pack_padded_sequence:
  sig: input, lengths, batch_first=False, enforce_sorted=True
  support: pack_padded_sequence
  returns: object
  note: *packed
  samples:
    - "f32(4,3,2), [4, 2, 2]"
    - "f32(3,4), torch.tensor([1, 3, 2]), True, enforce_sorted=False"

torch.nn.utils.rnn.pad_packed_sequence:
  sig: sequence, batch_first=False, padding_value=0.0, total_length=None
  support: pad_packed_sequence
  returns: [tensor, int_tensor]
  note: *packed
  samples:
    - "nn.utils.rnn.pack_sequence([f32(2,3), f32(4,3), f32(1,3)], False)"
    - "nn.utils.rnn.pack_sequence([f32(2,3), f32(4,3), f32(1,3)], False), True, -1.0, 6"

torch.nn.utils.rnn.pack_sequence:
  sig: sequences, enforce_sorted=True
  support: pack_sequence
  returns: object
  note: *packed
  samples: ["[f32(3,2), f32(1,2)]", "[i64(1), i64(3)], enforce_sorted=False"]

torch.nn.utils.rnn.unpack_sequence:
  sig: packed_sequences
  support: unpack_sequence
  returns: tensors
  note: *packed
  samples: ["nn.utils.rnn.pack_sequence([f32(2,3), f32(4,3), f32(1,3)], False)"]

torch.nn.utils.rnn.invert_permutation:
  sig: permutation
  support: invert_permutation
  returns: any
  note: *packed
  samples: ["torch.tensor([2, 0, 1])", "None"]

torch.nn.utils.rnn.pad_sequence:
  sig: sequences, batch_first=False, padding_value=0.0, padding_side='right'
  support: pad_sequence
  note: &padded MindSpore has no counterpart for a list of tensors
  samples:
    - "[f32(2,3), f32(4,3)]"
    - "[i64(3), i64(0), i64(1)], True, -1, 'left'"
    - "(mask(1), mask(2)), padding_value=1"

torch.nn.utils.rnn.unpad_sequence:
  sig: padded_sequences, lengths, batch_first=False
  support: unpad_sequence
  returns: tensors
  note: *padded
  dtype_from: [padded_sequences]
  samples: ["f32(4,2,3), torch.tensor([2, 4])", "f32(2,4), torch.tensor([3, 1]), True"]
