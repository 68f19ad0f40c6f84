version: 2

torch.nn.functional.mse_loss:
  sig: input, target, size_average=None, reduce=None, reduction='mean', weight=None
  cases:
    - sig: input, target, *, reduction='mean'
      when: {input: float32&nonempty, target: float32&nonempty, reduction: ["'mean'", "'sum'", "'none'"]}
      to: ops.mse_loss(input, target, reduction='mean')
  support: mse_loss
  unless: [second_order, autocast]
  note: &mse_loss
    - MindSpore's `{api}` computes in float32, and sums an empty input wrongly
    - {given: [size_average, reduce], mindspore: "MindSpore's `{api}` has no size_average or reduce"}
  returns: float_tensor
  samples:
    - "f32(3,4), f32(3,4)"
    - "f32(3,4), f32(4), reduction='none'"
    - "f32(3,4), f32(3,4), size_average=False"
    - "f32(3,4), f32(3,4), weight=pos(3,4)"
  assumes: {nonempty: review}
  native:
    <<: &averaged
      sig: input, target, *, reduction='mean'
      when: {input: float32&nonempty, target: float32&nonempty, reduction: ["'mean'", "'none'"]}
      assumes: {nonempty: note}
    to: ops.mse_loss(input, target, reduction='mean')
  ascend: {sig: "input, target, *, reduction='mean'", to: mint.nn.functional.mse_loss}

torch.nn.MSELoss:
  kind: layer
  sig: size_average=None, reduce=None, reduction='mean'
  cases:
    - sig: "*, reduction='mean'"
      when: {reduction: ["'mean'", "'none'"]}
      to: nn.MSELoss(reduction='mean')
  support: MSELoss
  lacks: [reduction, (empty)]
  note: *mse_loss
  differs:
    empty: &mseloss_empty {why: "Of an input that is not seen to be empty, MindSpore's mean may be infinite, and not NaN", shows: [values], routes: [native]}
  samples:
    - {init: "", call: "f32(3,4), f32(3,4)"}
    - {init: "reduction='none'", call: "f32(3,4), f32(3,4)"}
    - {init: "reduction='sum'", call: "f32(0,4), f32(0,4)"}
    - {init: "reduce=False", call: "f32(3,4), f32(3,4)"}
  ascend: {sig: "*, reduction='mean'", to: mint.nn.MSELoss, isinstance: mint.nn.MSELoss}

torch.nn.functional.l1_loss:
  sig: input, target, size_average=None, reduce=None, reduction='mean', weight=None
  cases:
    - sig: input, target, *, reduction='mean'
      when: {input: float32&nonempty, target: float32&nonempty, reduction: ["'mean'", "'sum'", "'none'"]}
      to: ops.l1_loss(input, target, reduction='mean')
  support: l1_loss
  unless: [second_order, autocast]
  note: &l1_loss
    - MindSpore's `{api}` sums an empty input wrongly
    - {given: [size_average, reduce, weight], mindspore: "MindSpore's `{api}` has no size_average, reduce or weight"}
  samples:
    - "f32(3,4), f32(3,4)"
    - "f32(3,4), f32(4), reduction='none'"
    - "f32(3,4), f32(3,4), size_average=False"
    - "f32(3,4), f32(3,4), weight=pos(3,4)"
  assumes: {nonempty: review}
  native:
    <<: *averaged
    to: ops.l1_loss(input, target, reduction='mean')
  ascend: {sig: "input, target, *, reduction='mean'", to: mint.nn.functional.l1_loss}

torch.nn.L1Loss:
  kind: layer
  sig: size_average=None, reduce=None, reduction='mean'
  cases:
    - sig: "*, reduction='mean'"
      when: {reduction: ["'mean'", "'none'"]}
      to: nn.L1Loss(reduction='mean')
  support: L1Loss
  lacks: [reduction, (empty)]
  note: *l1_loss
  differs: {empty: *mseloss_empty}
  samples:
    - {init: "", call: "f32(3,4), f32(3,4)"}
    - {init: "reduction='none'", call: "f32(3,4), f32(3,4)"}
    - {init: "reduction='sum'", call: "f32(0,4), f32(0,4)"}
    - {init: "reduce=False", call: "f32(3,4), f32(3,4)"}
  ascend: {sig: "*, reduction='mean'", to: mint.nn.L1Loss, isinstance: mint.nn.L1Loss}

torch.nn.functional.smooth_l1_loss:
  sig: input, target, size_average=None, reduce=None, reduction='mean', beta=1.0
  support: smooth_l1_loss
  counterpart: ops.smooth_l1_loss
  note: &smooth_l1_loss MindSpore's `{api}` does not reduce by default, and needs both inputs in one shape and dtype
  samples:
    - "f32(3,4), f32(3,4)"
    - "f32(3,4), f32(4), reduce=False, beta=0.5"
    - "f32(3,4), f32(3,4), beta=0"
  native:
    <<: *averaged
    to: ops.smooth_l1_loss(input, target, beta=1.0, reduction='none')
    args: {reduction: {why: "MindSpore's `{api}` does not reduce by default"}}
    samples: ["f32(3,4), f32(3,4)"]
  ascend: {sig: "input, target, *, reduction='mean', beta=1.0", to: mint.nn.functional.smooth_l1_loss}

torch.nn.SmoothL1Loss:
  kind: layer
  sig: size_average=None, reduce=None, reduction='mean', beta=1.0
  support: SmoothL1Loss
  counterpart: nn.SmoothL1Loss
  note: *smooth_l1_loss
  samples: [{init: "reduction='sum', beta=2", call: "f32(3,4), f32(3,4)"}]
  native:
    sig: "*, reduction='mean'"
    when: {reduction: ["'mean'", "'none'"]}
    to: nn.SmoothL1Loss(beta=1.0, reduction='none')
    args: {reduction: {why: "MindSpore's `{api}` does not reduce by default"}}
    isinstance: nn.SmoothL1Loss
    support_if_used: [.reduction=, .beta=]
    samples: [{init: "", call: "f32(3,4), f32(3,4)"}]
  ascend: {sig: "*, reduction='mean', beta=1.0", to: mint.nn.SmoothL1Loss, isinstance: mint.nn.SmoothL1Loss}

torch.nn.functional.huber_loss:
  sig: input, target, reduction='mean', delta=1.0, weight=None
  support: huber_loss
  counterpart: ops.huber_loss
  note: &huber_loss
    - MindSpore's `{api}` sums an empty input wrongly
    - {given: [weight], mindspore: "MindSpore's `{api}` has no weight"}
  samples: ["f32(3,4), f32(3,4)", "f32(3,4), f32(3,4), 'none', 0.5, pos(3,4)"]

torch.nn.HuberLoss:
  kind: layer
  sig: reduction='mean', delta=1.0
  support: HuberLoss
  counterpart: nn.HuberLoss
  note: *huber_loss
  samples: [{init: "'sum', 2", call: "f32(3,4), f32(3,4)"}]

torch.nn.functional.kl_div:
  sig: input, target, size_average=None, reduce=None, reduction='mean', log_target=False
  support: kl_div
  counterpart: ops.kl_div
  note: &kl_div
    - MindSpore's `{api}` gives the target no gradient
    - {given: [log_target], mindspore: "MindSpore's `{api}` has no log_target"}
  samples:
    - "f32(3,4), unit(3,4)"
    - "f32(3,4), f32(3,4), reduction='batchmean', log_target=True"
    - "f32(2,2), torch.eye(2), reduce=False"
  ascend: {sig: "input, target, *, reduction='mean', log_target=False", to: mint.nn.functional.kl_div}

torch.nn.KLDivLoss:
  kind: layer
  sig: size_average=None, reduce=None, reduction='mean', log_target=False
  support: KLDivLoss
  counterpart: nn.KLDivLoss
  note: *kl_div
  samples: [{init: "reduction='batchmean'", call: "f32(3,4), unit(3,4)"}]
  ascend: {sig: "*, reduction='mean', log_target=False", to: mint.nn.KLDivLoss, isinstance: mint.nn.KLDivLoss}

torch.nn.functional.poisson_nll_loss:
  sig: >-
    input, target, log_input=True, full=False, size_average=None, eps=1e-8, reduce=None,
    reduction='mean'
  support: poisson_nll_loss
  counterpart: nn.PoissonNLLLoss
  note: &poisson_nll_loss MindSpore has this loss only as a layer, without size_average or reduce
  returns: float_tensor
  samples: ["f32(3,4), pos(3,4)", "pos(3,4), pos(3,4), False, True, reduction='none'"]

torch.nn.PoissonNLLLoss:
  kind: layer
  sig: log_input=True, full=False, size_average=None, eps=1e-8, reduce=None, reduction='mean'
  support: PoissonNLLLoss
  counterpart: nn.PoissonNLLLoss
  note: *poisson_nll_loss
  returns: float_tensor
  differs:
    double: &poissonnllloss_double {why: "For integer targets, both take Stirling's term in float32", shows: [rounding], routes: [support]}
    kink: *poissonnllloss_double
  samples: [{init: "full=True", call: "f32(3,4), i64(3,4,high=4)"}]

torch.nn.functional.gaussian_nll_loss:
  sig: input, target, var, full=False, eps=1e-6, reduction='mean'
  support: gaussian_nll_loss
  counterpart: ops.gaussian_nll_loss
  note: &gaussian_nll_loss MindSpore's `{api}` takes the variance only as a tensor
  samples:
    - "f32(3,4), f32(3,4), pos(3,4), eps=1.0"
    - "f32(3,4), f32(3,4), pos(3), True, reduction='none'"
    - "f32(3,4), f32(3,4), 2.0"

torch.nn.GaussianNLLLoss:
  kind: layer
  sig: "*, full=False, eps=1e-6, reduction='mean'"
  support: GaussianNLLLoss
  counterpart: nn.GaussianNLLLoss
  note: *gaussian_nll_loss
  samples: [{init: "full=True", call: "f32(3,4), f32(3,4), pos(3,1)"}]

torch.nn.functional.cross_entropy:
  sig: >-
    input, target, weight=None, size_average=None, ignore_index=-100, reduce=None,
    reduction='mean', label_smoothing=0.0
  support: cross_entropy
  counterpart: ops.cross_entropy
  note: &cross_entropy MindSpore's cross entropy is NaN where a logit is -inf, and its layer refuses int64 labels
  samples:
    - "f32(5,3), i64(5,high=3)"
    - "f32(2,3,4), i64(2,4,high=3), pos(3), ignore_index=1, label_smoothing=0.2"
    - "f32(2,3,4,2), i64(2,4,2,high=3), reduce=False, label_smoothing=0.1"
    - "f32(2,3,4), unit(2,3,4), pos(3), label_smoothing=0.1"
    - "f32(3), torch.tensor(1), reduction='none'"
    - "torch.tensor([[0.0, float('-inf'), 1.0]]), torch.tensor([2])"
  native:
    cases:
      - &labelled
        sig: input, target, weight=None, *, ignore_index=-100, reduction='mean'
        when: {input: float32&nonempty&finite, reduction: ["'mean'", "'none'"]}
        to: ops.cross_entropy(input, target, weight=None, ignore_index=-100, reduction='mean')
      - &summed
        <<: *labelled
        when: {input: float32&nonempty&finite, reduction: ["'sum'"]}
        assumes: {nonempty: review}
    support_if_used: [inf]
    samples: &summing ["f32(4,3), i64(4,high=3), pos(3).detach(), ignore_index=1, reduction='sum'"]
  ascend: {sig: "input, target, weight=None, *, ignore_index=-100, reduction='mean', label_smoothing=0.0", to: mint.nn.functional.cross_entropy}

torch.nn.CrossEntropyLoss:
  kind: layer
  sig: >-
    weight=None, size_average=None, ignore_index=-100, reduce=None, reduction='mean',
    label_smoothing=0.0
  support: CrossEntropyLoss
  counterpart: nn.CrossEntropyLoss
  note: *cross_entropy
  samples:
    - {init: "", call: "f32(5,3), i64(5,high=3)"}
    - {init: "pos(3), ignore_index=0, reduction='sum'", call: "f32(5,3), i64(5,high=3)"}
  native:
    sig: weight=None, *, ignore_index=-100, reduction='mean'
    when: {reduction: ["'mean'", "'none'"]}
    to: ms_support.CrossEntropy(weight=None, ignore_index=-100, reduction='mean')
    review: &unmasked
      why: the conversion assumes that no score is -inf
      advice: MindSpore's loss is then NaN. Mask with a large negative number instead
    isinstance: nn.CrossEntropyLoss
    support_if_used: [inf]
    samples: [{init: "", call: "f32(4,3), i64(4,high=3)"}]
  ascend: {sig: "*, ignore_index=-100, reduction='mean'", to: mint.nn.CrossEntropyLoss, samples: [{init: '', call: 'f32(4,3), i64(4,high=3)'}], isinstance: mint.nn.CrossEntropyLoss}

torch.nn.functional.nll_loss:
  sig: >-
    input, target, weight=None, size_average=None, ignore_index=-100, reduce=None,
    reduction='mean'
  cases:
    - sig: input, target, *, reduction='mean'
      when: {input: float32&nonempty, reduction: ["'mean'", "'sum'"]}
      to: ms_support.plain_nll_loss
  support: nll_loss
  unless: [second_order, default_dtype, autocast]
  counterpart: ops.nll_loss
  note: &nll_loss
    - MindSpore's `{api}` gives NaN where any log-probability is -inf
    - {given: [size_average, reduce], mindspore: "MindSpore's `{api}` has no size_average or reduce"}
  samples:
    - "f32(5,3), i64(5,high=3)"
    - "f32(2,3,4), i64(2,4,high=3), reduction='sum'"
    - "f32(2,3,4), i64(2,4,high=3), pos(3), ignore_index=1"
    - "f32(5,3), i64(5,high=3), reduce=False"
    - "f32(9,3), i64(9,high=3), ignore_index=1, reduction='none'"
  native:
    cases:
      - <<: [&likelihood {to: "ops.nll_loss(inputs, target, weight=None, ignore_index=-100, reduction='mean')", args: {input: {name: inputs}}}, *labelled]
      - <<: [*likelihood, *summed]
    support_if_used: [inf]
    samples: *summing

torch.nn.NLLLoss:
  kind: layer
  aliases: [torch.nn.NLLLoss2d]
  sig: weight=None, size_average=None, ignore_index=-100, reduce=None, reduction='mean'
  support: NLLLoss
  counterpart: nn.NLLLoss
  note: *nll_loss
  samples: [{init: "pos(3), size_average=False", call: "f32(5,3), i64(5,high=3)"}]
  native:
    sig: weight=None, *, ignore_index=-100, reduction='mean'
    when: {reduction: ["'mean'", "'none'"]}
    to: nn.NLLLoss(weight=None, ignore_index=-100, reduction='mean')
    review: *unmasked
    isinstance: nn.NLLLoss
    support_if_used: [inf, .reduction=]
    samples: [{init: "", call: "f32(4,3), i64(4,high=3)"}]

torch.nn.functional.binary_cross_entropy:
  sig: input, target, weight=None, size_average=None, reduce=None, reduction='mean'
  support: binary_cross_entropy
  counterpart: ops.binary_cross_entropy
  note: &binary_cross_entropy
    pytorch: At a probability of 0 or 1, PyTorch caps the loss at 100
    mindspore: MindSpore caps it at about 55
  samples:
    - "unit(3,4), unit(3,4)"
    - "unit(3,4), unit(3,4), pos(4), reduction='none'"
    - "f32(3,4).clamp(0, 1), unit(3,4).detach(), reduce=False"
  ascend: {sig: "input, target, *, reduction='mean'", to: mint.nn.functional.binary_cross_entropy}

torch.nn.BCELoss:
  kind: layer
  sig: weight=None, size_average=None, reduce=None, reduction='mean'
  support: BCELoss
  counterpart: nn.BCELoss
  note: *binary_cross_entropy
  samples: [{init: "pos(4), reduction='sum'", call: "unit(3,4), unit(3,4)"}]
  native:
    sig: "*, reduction='mean'"
    when: {reduction: ["'mean'", "'none'"]}
    to: nn.BCELoss(weight=None, reduction='mean')
    review:
      why: the conversion assumes that no probability is exactly 0 or 1
      advice: MindSpore caps the loss there at about 55, and PyTorch at 100
    isinstance: nn.BCELoss
    support_if_used: [.reduction=, .weight=]
    samples: [{init: "", call: "unit(4,3), unit(4,3)"}]
  ascend: {sig: "*, reduction='mean'", to: mint.nn.BCELoss, samples: [{init: '', call: 'unit(4,3), unit(4,3)'}], isinstance: mint.nn.BCELoss}

torch.nn.functional.binary_cross_entropy_with_logits:
  sig: >-
    input, target, weight=None, size_average=None, reduce=None, reduction='mean', pos_weight=None
  cases:
    - sig: input, target, *, reduction='mean'
      when: {input: float32&nonempty, target: float32&nonempty, reduction: ["'mean'", "'sum'", "'none'"]}
      to: ops.binary_cross_entropy_with_logits(input, target, weight=None, pos_weight=None, reduction='mean')
  support: binary_cross_entropy_with_logits
  unless: [second_order, autocast]
  note: &binary_cross_entropy_with_logits MindSpore's `{api}` refuses float64, and orders its arguments differently
  samples:
    - "f32(3,4), unit(3,4)"
    - "f32(3,4), unit(3,4), reduction='none'"
    - "f32(3,4), unit(3,4), pos(4), reduce=False, pos_weight=pos(4)"
    - "f32(3,4), f64(3,4)"
  assumes: {nonempty: review}
  native:
    <<: *averaged
    to: ops.binary_cross_entropy_with_logits(input, target, weight=None, pos_weight=None, reduction='mean')
  ascend: {sig: "input, target, weight=None, *, reduction='mean', pos_weight=None", to: mint.nn.functional.binary_cross_entropy_with_logits, when: {input: float32, target: float32}}

torch.nn.BCEWithLogitsLoss:
  kind: layer
  sig: weight=None, size_average=None, reduce=None, reduction='mean', pos_weight=None
  support: BCEWithLogitsLoss
  counterpart: nn.BCEWithLogitsLoss
  note: *binary_cross_entropy_with_logits
  samples:
    - {init: "", call: "f32(3,4), unit(3,4)"}
    - {init: "pos(4), pos_weight=pos(4)", call: "f32(3,4), unit(3,4)"}
  native:
    sig: "*, reduction='mean'"
    when: {reduction: ["'mean'", "'none'"]}
    to: nn.BCEWithLogitsLoss(reduction='mean')
    isinstance: nn.BCEWithLogitsLoss
    support_if_used: [.reduction=, .weight=, .pos_weight]
    samples: [{init: "", call: "f32(4,3), unit(4,3)"}]
  ascend: {sig: "*, reduction='mean'", to: mint.nn.BCEWithLogitsLoss, samples: [{init: '', call: 'f32(4,3), unit(4,3)'}], isinstance: mint.nn.BCEWithLogitsLoss}

torch.nn.functional.multilabel_soft_margin_loss:
  sig: input, target, weight=None, size_average=None, reduce=None, reduction='mean'
  support: multilabel_soft_margin_loss
  counterpart: ops.multilabel_soft_margin_loss
  note: &multilabel_soft_margin_loss
    given: [size_average, reduce]
    mindspore: MindSpore's `{api}` has no size_average or reduce
  samples: ["f32(3,4), unit(3,4)", "f32(3,4), unit(3,4), pos(4), reduce=False"]

torch.nn.MultiLabelSoftMarginLoss:
  kind: layer
  sig: weight=None, size_average=None, reduce=None, reduction='mean'
  support: MultiLabelSoftMarginLoss
  counterpart: nn.MultiLabelSoftMarginLoss
  note: *multilabel_soft_margin_loss
  samples: [{init: "pos(4)", call: "f32(3,4), unit(3,4)"}]

torch.nn.functional.soft_margin_loss:
  sig: input, target, size_average=None, reduce=None, reduction='mean'
  support: soft_margin_loss
  counterpart: ops.soft_margin_loss
  note: &soft_margin_loss
    given: [size_average, reduce]
    mindspore: MindSpore's `{api}` has no size_average or reduce
  samples: ["f32(4), torch.tensor([1, -1, -1, 1])", "f32(3,4), f32(3,4).detach(), reduce=False"]
  ascend: {sig: "input, target, *, reduction='mean'", to: mint.nn.functional.soft_margin_loss}

torch.nn.SoftMarginLoss:
  kind: layer
  sig: size_average=None, reduce=None, reduction='mean'
  support: SoftMarginLoss
  counterpart: nn.SoftMarginLoss
  note: *soft_margin_loss
  samples: [{init: "reduction='sum'", call: "f32(4), torch.tensor([1, -1, -1, 1])"}]
  ascend: {sig: "*, reduction='mean'", to: mint.nn.SoftMarginLoss, isinstance: mint.nn.SoftMarginLoss}

torch.nn.functional.margin_ranking_loss:
  sig: input1, input2, target, margin=0, size_average=None, reduce=None, reduction='mean'
  support: margin_ranking_loss
  counterpart: ops.margin_ranking_loss
  note: &margin_ranking_loss
    given: [size_average, reduce]
    mindspore: MindSpore's `{api}` has no size_average or reduce
  returns: float_tensor
  samples:
    - "f32(4), f32(4), torch.tensor([1, -1, -1, 1])"
    - "f32(4), f32(4), f32(4), 0.5, reduce=False"

torch.nn.MarginRankingLoss:
  kind: layer
  sig: margin=0.0, size_average=None, reduce=None, reduction='mean'
  support: MarginRankingLoss
  counterpart: nn.MarginRankingLoss
  note: *margin_ranking_loss
  returns: float_tensor
  samples: [{init: "1", call: "f32(4), f32(4), torch.tensor([1, -1, -1, 1])"}]

torch.nn.functional.hinge_embedding_loss:
  sig: input, target, margin=1.0, size_average=None, reduce=None, reduction='mean'
  support: hinge_embedding_loss
  counterpart: ops.hinge_embedding_loss
  note: &hinge_embedding_loss
    given: [size_average, reduce]
    mindspore: MindSpore's `{api}` has no size_average or reduce
  returns: any_tensor
  samples: ["f32(3,4), torch.tensor([1, -1, -1, 1])", "f32(3,4), f32(3,4), 0.5, reduce=False"]

torch.nn.HingeEmbeddingLoss:
  kind: layer
  sig: margin=1.0, size_average=None, reduce=None, reduction='mean'
  support: HingeEmbeddingLoss
  counterpart: nn.HingeEmbeddingLoss
  note: *hinge_embedding_loss
  samples: [{init: "", call: "f32(4), torch.tensor([1, -1, -1, 1])"}]

torch.nn.functional.cosine_embedding_loss:
  sig: input1, input2, target, margin=0, size_average=None, reduce=None, reduction='mean'
  support: cosine_embedding_loss
  counterpart: ops.cosine_embedding_loss
  note: &cosine_embedding_loss
    given: [size_average, reduce]
    mindspore: MindSpore's `{api}` has no size_average or reduce
  returns: float_tensor
  samples:
    - "f32(4,3), f32(4,3), torch.tensor([1, -1, -1, 1])"
    - "f32(3), f32(3), torch.tensor(-1), -0.9, reduce=False"
  ascend: {sig: "input1, input2, target, margin=0, *, reduction='mean'", to: mint.nn.functional.cosine_embedding_loss}

torch.nn.CosineEmbeddingLoss:
  kind: layer
  sig: margin=0.0, size_average=None, reduce=None, reduction='mean'
  support: CosineEmbeddingLoss
  counterpart: nn.CosineEmbeddingLoss
  note: *cosine_embedding_loss
  returns: float_tensor
  samples: [{init: "0.1", call: "f32(4,3), f32(4,3), torch.tensor([1, -1, -1, 1])"}]
  ascend: {sig: "margin=0.0, *, reduction='mean'", to: mint.nn.CosineEmbeddingLoss, isinstance: mint.nn.CosineEmbeddingLoss}

torch.nn.functional.multi_margin_loss:
  sig: >-
    input, target, p=1, margin=1.0, weight=None, size_average=None, reduce=None, reduction='mean'
  support: multi_margin_loss
  counterpart: ops.multi_margin_loss
  note: &multi_margin_loss
    given: [size_average, reduce]
    mindspore: MindSpore's `{api}` has no size_average or reduce
  differs:
    empty: &multi_margin_loss_empty {why: PyTorch leaves the mean over no rows unset, shows: [values], routes: [support]}
  samples:
    - "f32(5,3), i64(5,high=3)"
    - "f32(5,3), i64(5,high=3), 2, 0.5, pos(3).detach(), reduce=False"
    - "f32(3), torch.tensor(1), reduction='none'"

torch.nn.MultiMarginLoss:
  kind: layer
  sig: p=1, margin=1.0, weight=None, size_average=None, reduce=None, reduction='mean'
  support: MultiMarginLoss
  counterpart: nn.MultiMarginLoss
  note: *multi_margin_loss
  differs: {empty: *multi_margin_loss_empty}
  samples: [{init: "2, weight=pos(3)", call: "f32(5,3), i64(5,high=3)"}]

torch.nn.functional.multilabel_margin_loss:
  sig: input, target, size_average=None, reduce=None, reduction='mean'
  support: multilabel_margin_loss
  counterpart: ops.multilabel_margin_loss
  note: &multilabel_margin_loss
    given: [size_average, reduce]
    mindspore: MindSpore's `{api}` has no size_average or reduce
  differs:
    nan: &multilabel_margin_loss_nan {why: an infinite score makes the loss NaN, shows: [values], routes: [support]}
  samples:
    - "f32(2,4), torch.tensor([[3, 0, -1, 1], [2, 2, 1, -1]])"
    - "f32(3), torch.tensor([1, -1, 0]), reduce=False"

torch.nn.MultiLabelMarginLoss:
  kind: layer
  sig: size_average=None, reduce=None, reduction='mean'
  support: MultiLabelMarginLoss
  counterpart: nn.MultiLabelMarginLoss
  note: *multilabel_margin_loss
  differs: {nan: *multilabel_margin_loss_nan}
  samples:
    - {init: "reduction='none'", call: "f32(2,4), torch.tensor([[3, 0, -1, 1], [2, 2, 1, -1]])"}

torch.nn.functional.triplet_margin_loss:
  sig: >-
    anchor, positive, negative, margin=1.0, p=2, eps=1e-6, swap=False, size_average=None,
    reduce=None, reduction='mean'
  support: triplet_margin_loss
  counterpart: ops.triplet_margin_loss
  note: &triplet_margin_loss
    given: [size_average, reduce]
    mindspore: MindSpore's `{api}` has no size_average or reduce
  returns: float_tensor
  samples:
    - "f32(3,4), f32(3,4), f32(3,4)"
    - "f32(3,4), f32(3,4), f32(3,4), 2.0, 1, swap=True, reduce=False"

torch.nn.TripletMarginLoss:
  kind: layer
  sig: margin=1.0, p=2.0, eps=1e-6, swap=False, size_average=None, reduce=None, reduction='mean'
  support: TripletMarginLoss
  counterpart: nn.TripletMarginLoss
  note: *triplet_margin_loss
  returns: float_tensor
  samples: [{init: "p=3", call: "f32(3,4), f32(3,4), f32(3,4)"}]

torch.nn.functional.triplet_margin_with_distance_loss:
  sig: >-
    anchor, positive, negative, *, distance_function=None, margin=1.0, swap=False,
    reduction='mean'
  support: triplet_margin_with_distance_loss
  note: &triplet_margin_with_distance_loss MindSpore has no triplet loss with a choice of distance
  returns: float_tensor
  samples:
    - "f32(3,4), f32(3,4), f32(3,4)"
    - "f32(3,4), f32(3,4), f32(3,4), distance_function=F.cosine_similarity, swap=True, reduction='none'"

torch.nn.TripletMarginWithDistanceLoss:
  kind: layer
  sig: "*, distance_function=None, margin=1.0, swap=False, reduction='mean'"
  support: TripletMarginWithDistanceLoss
  note: *triplet_margin_with_distance_loss
  returns: float_tensor
  samples: [{init: "margin=2", call: "f32(3,4), f32(3,4), f32(3,4)"}]

torch.nn.functional.ctc_loss:
  sig: >-
    log_probs, targets, input_lengths, target_lengths, blank=0, reduction='mean',
    zero_infinity=False
  support: ctc_loss
  counterpart: ops.ctc_loss
  note: &ctc_loss MindSpore's `{api}` returns a pair, and keeps an infinite loss under zero_infinity
  differs:
    nan: &ctc_nan {why: a NaN among the inputs may not reach the loss, shows: [values], routes: [support]}
  samples:
    - "f32(6,2,4).log_softmax(2), i64(2,3,low=1,high=4), torch.tensor([6, 5]), torch.tensor([3, 2])"
    - "f32(6,2,4).log_softmax(2), i64(5,high=3), (2, 6), [3, 2], 3, 'none', True"
    - "f32(6,4).log_softmax(1), i64(2,low=1,high=4), torch.tensor(6), torch.tensor(2)"

torch.nn.CTCLoss:
  kind: layer
  sig: blank=0, reduction='mean', zero_infinity=False
  support: CTCLoss
  counterpart: nn.CTCLoss
  note: *ctc_loss
  differs: {nan: *ctc_nan}
  samples:
    - {init: "reduction='sum'", call: "f32(6,2,4).log_softmax(2), i64(2,3,low=1,high=4), (6, 5), (3, 0)"}

torch.nn.AdaptiveLogSoftmaxWithLoss:
  kind: layer
  sig: in_features, n_classes, cutoffs, div_value=4.0, head_bias=False, device=None, dtype=None
  support: AdaptiveLogSoftmaxWithLoss
  returns: any
  members: {"log_prob()": tensor, "predict()": int_tensor}
  note: MindSpore has no adaptive softmax
  differs:
    autocast: {why: "Under autocast the result is float32, and PyTorch's has the input's dtype", shows: [dtype]}
  samples:
    - {init: "8, 9, [2, 5], 2.0, True", call: "f32(6,8), i64(6,high=9)"}
    - code: |
        layer = nn.AdaptiveLogSoftmaxWithLoss(8, 7, [2, 5], 2.0)
        for weight in layer.parameters():
            nn.init.eye_(weight)
        x = torch.arange(24.0).reshape(3, 8).sin() * 4
        result = layer.log_prob(x), layer.predict(x), layer(x[0], torch.tensor(6)).output

torch.nn.LinearCrossEntropyLoss:
  kind: layer
  unsupported: {why: MindSpore has no fused form, advice: "apply the linear layer, and then cross_entropy"}

torch.nn.functional.linear_cross_entropy:
  unsupported: {why: MindSpore has no fused form, advice: "apply the linear layer, and then cross_entropy"}

torch.nn.modules.loss._Loss:
  kind: layer
  sig: size_average=None, reduce=None, reduction='mean'
  support: Loss
  isinstance: nn.LossBase
  returns: any
  note: &base MindSpore's LossBase keeps no `reduction`, and has no class weights
  samples:
    - code: |
        class Gap(torch.nn.modules.loss._Loss):
            def forward(self, input, target):
                return F.l1_loss(input, target, reduction=self.reduction)

        kinds = [isinstance(x, torch.nn.modules.loss._Loss) for x in (nn.MSELoss(), nn.ReLU())]
        result = Gap(size_average=False)(torch.ones(3), torch.zeros(3)), kinds

torch.nn.modules.loss._WeightedLoss:
  kind: layer
  sig: weight=None, size_average=None, reduce=None, reduction='mean'
  support: WeightedLoss
  returns: any
  note: *base
  samples:
    - code: |
        class Scaled(torch.nn.modules.loss._WeightedLoss):
            def __init__(self, weight):
                super().__init__(weight)
                self.weight = weight * 2

            def forward(self, input):
                return input * self.weight

        loss = Scaled(torch.ones(3))
        result = loss(torch.ones(3)), list(loss.state_dict())

torch.nn.functional._Reduction: {kind: namespace, same_as: torch.nn._reduction}

torch.nn._reduction.get_enum:
  sig: reduction
  support: reduction_enum
  returns: int
  note: &by_name MindSpore knows reductions only by name
  samples:
    - code: |
        result = F._Reduction.get_enum('sum')

torch.nn._reduction.legacy_get_string:
  sig: size_average, reduce, emit_warning=True
  support: reduction_name
  returns: str
  note: *by_name
  samples: ["False, None", "True, False"]

torch.nn._reduction.legacy_get_enum:
  sig: size_average, reduce, emit_warning=True
  support: reduction_name_enum
  returns: int
  note: *by_name
  samples: ["None, True"]

torch.nn.functional.cosine_similarity:
  aliases: [torch.cosine_similarity]
  sig: x1, x2, dim=1, eps=1e-8
  support: cosine_similarity
  counterpart: ops.cosine_similarity
  note: &cosine MindSpore's `{api}` bounds the product of the two norms, so it is wrong for small vectors
  differs:
    half: {why: PyTorch rounds a norm that is subnormal in float16, shows: [values], routes: [support]}
    mixed: {why: PyTorch rounds a norm that is subnormal in float16, shows: [values, gradient], routes: [support]}
  samples:
    - "f32(3,4), f32(3,4)"
    - "f32(2,1,4), f32(3,4), dim=-1"
    - "f32(3,4), f32(3,1)"
    - "f32(3,4) * 1e-6, f32(3,4) * 1e-6, 0"

torch.nn.CosineSimilarity:
  kind: layer
  sig: dim=1, eps=1e-8
  support: CosineSimilarity
  note: *cosine
  samples: [{init: "0, eps=2.0", call: "f32(3,4), f32(3,4)"}]

torch.nn.functional.pairwise_distance:
  aliases: [torch.pairwise_distance]
  sig: x1, x2, p=2.0, eps=1e-6, keepdim=False
  support: pairwise_distance
  note: &pairwise MindSpore has no pairwise distance
  returns: float_tensor
  samples:
    - "f32(3,4), f32(3,4)"
    - "f32(3,4), f32(4), 1.5, keepdim=True"
    - "f32(3,4), f32(3,4), float('inf')"

torch.nn.PairwiseDistance:
  kind: layer
  sig: p=2.0, eps=1e-6, keepdim=False
  support: PairwiseDistance
  note: *pairwise
  returns: float_tensor
  samples: [{init: "1, keepdim=True", call: "f32(3,4), f32(3,4)"}]
