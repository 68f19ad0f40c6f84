version: 2

_layer: &layer
  kind: layer
  sig: p=0.5, inplace=False
  returns: view
  members: {p: float}
  note: MindSpore's `{api}` starts in evaluation mode, and takes neither p=1 nor inplace

torch.nn.Dropout:
  <<: *layer
  cases:
    - when: {p: not_one, inplace: ["False"]}
      template: nn.Dropout(p=$p).set_train()
      note:
        pytorch: PyTorch's `p` is the share that is dropped
        mindspore: >-
          the first argument of MindSpore's `{api}` is the share that is kept, and the layer starts in evaluation mode
  support: Dropout
  isinstance: nn.Dropout
  lacks: [p=, inplace]
  samples:
    - {init: "0.2", call: "pos(40,50)", random: true}
    - {init: "1", call: "pos(2,3)"}
    - {init: "0.3, True", call: "pos(40,50)"}
  native:
    when: {p: not_one, inplace: unobserved}
    template: nn.Dropout(p=$p).set_train()
    args: {inplace: &inplace {drop: true, why: nothing else reads the input afterwards}}
    note:
      pytorch: PyTorch's `p` is the share that is dropped
      mindspore: >-
        the first argument of MindSpore's `{api}` is the share that is kept, and the layer starts in evaluation mode
    random: true
    samples: [{init: "0.3, False", call: "pos(40,50)"}]
  ascend: {sig: "p=0.5", to: mint.nn.Dropout, then: .set_train(), random: true, isinstance: mint.nn.Dropout}

torch.nn.Dropout1d:
  <<: *layer
  counterpart: nn.Dropout1d
  support: Dropout1d
  samples: [{init: "0.2", call: "pos(30,60,2)"}]

torch.nn.Dropout2d:
  <<: *layer
  counterpart: nn.Dropout2d
  support: Dropout2d
  samples: [{init: "0.2", call: "pos(30,60,2,1)"}]
  native:
    when: {p: float&not_one, inplace: unobserved}
    to: nn.Dropout2d(p=0.5)
    then: .set_train()
    args: {inplace: *inplace}
    isinstance: nn.Dropout2d
    support_if_used: [.p, .inplace, torch.nn.modules.dropout._DropoutNd]
    random: true
    samples: [{init: "0.3, False", call: "pos(30,60,2,1)"}]
  ascend: {sig: "p=0.5", to: mint.nn.Dropout2d, then: .set_train(), random: true, isinstance: mint.nn.Dropout2d}

torch.nn.Dropout3d:
  <<: *layer
  counterpart: nn.Dropout3d
  support: Dropout3d
  samples: [{init: "0.2", call: "pos(30,60,1,2,1)"}]
  native:
    when: {p: float&not_one, inplace: unobserved}
    to: nn.Dropout3d(p=0.5)
    then: .set_train()
    args: {inplace: *inplace}
    isinstance: nn.Dropout3d
    support_if_used: [.p, .inplace, torch.nn.modules.dropout._DropoutNd]
    random: true
    samples: [{init: "0.3, False", call: "pos(30,60,1,2,1)"}]

_alpha_layer: &alpha_layer
  <<: *layer
  note: &no_alpha MindSpore has no alpha dropout

torch.nn.AlphaDropout:
  <<: *alpha_layer
  support: AlphaDropout
  samples: [{init: "0.2", call: "pos(40,50)"}]

torch.nn.FeatureAlphaDropout:
  <<: *alpha_layer
  support: FeatureAlphaDropout
  samples: [{init: "0.2", call: "pos(30,60,2)"}]

torch.nn.modules.dropout._DropoutNd:
  kind: layer
  support: DropoutNd
  note: MindSpore has no base class for dropout layers
  samples:
    - code: |
        base = torch.nn.modules.dropout._DropoutNd
        result = isinstance(nn.Dropout2d(), base), base().training

# Functions

_function: &function
  sig: input, p=0.5, training=True, inplace=False
  returns: view
  note: MindSpore's `{api}` takes neither p=1 nor inplace, and builds its kernel anew on each call

torch.nn.functional.dropout:
  <<: *function
  counterpart: ops.dropout
  support: dropout
  samples: ["pos(40,50), 0.2", "f32(2,3), 0.5, False", "pos(2,3), 1"]
  native:
    cases:
      - when: {input: float32, p: float&not_one, training: "bool?", inplace: unobserved}
        to: ops.dropout(input, p=0.5, training=True)
        args: {inplace: *inplace}
      - when: {input: float32, p: not_one, training: "bool?", inplace: unobserved}
        to: ops.dropout(input, p=0.5, training=True)
        args: {inplace: *inplace, p: {value: float($p), why: "MindSpore's `{api}` takes no int"}}
    random: true
    samples: ["pos(40,50), 0.2, True, False", "f32(2,3), 0, True, False"]
  ascend: {sig: "input, p=0.5, training=True", to: mint.nn.functional.dropout, random: true}

torch.nn.functional.dropout1d:
  <<: *function
  counterpart: ops.dropout1d
  support: dropout1d
  samples: ["pos(30,60,2), 0.2"]

torch.nn.functional.dropout2d:
  <<: *function
  counterpart: ops.dropout2d
  support: dropout2d
  samples: ["pos(30,60,2,1), 0.2"]
  ascend: {sig: "input, p=0.5, training=True", to: mint.nn.functional.dropout2d, random: true}

torch.nn.functional.dropout3d:
  <<: *function
  counterpart: ops.dropout3d
  support: dropout3d
  samples: ["pos(30,60,1,2,1), 0.2"]

_alpha: &alpha
  <<: *function
  sig: input, p=0.5, training=False, inplace=False
  note: *no_alpha

torch.nn.functional.alpha_dropout:
  <<: *alpha
  support: alpha_dropout
  samples: ["pos(40,50), 0.2, True"]

torch.nn.functional.feature_alpha_dropout:
  <<: *alpha
  support: feature_alpha_dropout
  samples: ["pos(30,60,2), 0.2, True"]

_low_level: &low_level
  forms: [function, inplace_function]
  sig: input, p, train
  args: {train: {name: training}}
  returns: view
  samples: ["pos(30,60,2), 0.2, train=True"]

torch.dropout:
  <<: *low_level
  to: ms_support.dropout(input, p, training)

torch.feature_dropout:
  <<: *low_level
  to: ms_support.dropout2d(input, p, training)

torch.alpha_dropout:
  <<: *low_level
  to: ms_support.alpha_dropout(input, p, training)

torch.feature_alpha_dropout:
  <<: *low_level
  to: ms_support.feature_alpha_dropout(input, p, training)
