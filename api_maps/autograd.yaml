version: 2

torch.autograd.function: {kind: namespace, same_as: torch.autograd}
torch.autograd.variable: {kind: namespace, same_as: torch.autograd}
torch.autograd.grad_mode: {kind: namespace, same_as: torch}

torch.Tensor.backward:
  sig: input, gradient=None, retain_graph=None, create_graph=False, inputs=None
  support: backward
  counterpart: ms.value_and_grad(fn, grad_position=0, weights=None, has_aux=False)
  look_alikes:
    ms.value_and_grad: >-
      it returns fresh gradients where backward adds to `.grad`, gives zeros where backward leaves
      None for an unused weight, and sums extra outputs into the loss unless has_aux is set
  note: MindSpore's tensors have no `backward`, so the support package's runs on the eager tape, and adds to `.grad`
  returns: none
  samples:
    - code: |
        x, unused = f32(2,3).requires_grad_(), f32(2).requires_grad_()
        y = x * x
        y.backward(f32(2,3), retain_graph=True)
        y.sum().backward()
        result = [x.grad, unused.grad]

torch.autograd.backward:
  sets: tape
  sig: tensors, grad_tensors=None, retain_graph=None, create_graph=False, grad_variables=None, inputs=None
  support: autograd_backward
  note: The backward pass runs on MindSpore's eager tape, and adds to `.grad`
  returns: none
  samples:
    - code: |
        x, y = f32(2,3).requires_grad_(), f32(3).requires_grad_()
        torch.autograd.backward([(x * y).sum(), x * 2], [None, f32(2,3)], inputs=[x])
        result = [x.grad, y.grad]

torch.autograd.grad:
  sets: tape
  sig: >-
    outputs, inputs, grad_outputs=None, retain_graph=None, create_graph=False, only_inputs=True,
    allow_unused=None, is_grads_batched=False, materialize_grads=False
  support: autograd_grad
  look_alikes: {ms.grad: "it takes a function, not its result"}
  note: The gradients come from MindSpore's eager tape
  returns: tensors
  samples:
    - code: |
        x = f32(3).requires_grad_()
        result = torch.autograd.grad(x * x, x, f32(2,3), is_grads_batched=True)
    - code: |
        x, unused = f32(2,3).requires_grad_(), f32(2).requires_grad_()
        hidden = x.sin()
        (slope,) = torch.autograd.grad((hidden * x).sum(), x, create_graph=True)
        result = [slope, *torch.autograd.grad(slope.sum(), [x, hidden, unused], allow_unused=True)]

torch.Tensor.grad:
  kind: attribute
  support: grad
  note: MindSpore's tensors have no `grad` until converted code sets one
  returns: view
  samples: ["f32(2,3)"]

torch.Tensor._grad:
  kind: attribute
  support: private_grad
  note: MindSpore's `_grad` is not where converted code keeps a gradient
  returns: view
  samples:
    - code: |
        x = f32(2,3).requires_grad_()
        x._grad = f32(2,3).detach()
        result = [x._grad, x.grad]

torch.Tensor.requires_grad:
  kind: attribute
  cases:
    - {when: {input: parameter}, to: same}
  support: requires_grad
  note: in MindSpore only a Parameter has `requires_grad`
  returns: bool
  samples:
    - code: result = [f32(2,3).requires_grad, nn.Parameter(f32(2) * 1).requires_grad]

torch.Tensor.requires_grad_:
  sig: input, requires_grad=True
  support: requires_grad_
  note: MindSpore's `requires_grad_` returns None
  returns: same
  samples:
    - code: result = [f32(2,3).requires_grad_().requires_grad, f32(2).requires_grad_(False).requires_grad]

torch.Tensor.is_leaf:
  kind: attribute
  support: is_leaf
  note: MindSpore has `{api}` only under a private name
  returns: bool
  samples:
    - code: |
        x = f32(2,3).requires_grad_()
        (y := x * 2).sum().backward()
        result = [x.is_leaf, y.is_leaf]

torch.Tensor.grad_fn:
  kind: attribute
  support: grad_fn
  note: "`grad_fn` is a node of MindSpore's tape, with other names than PyTorch's, and None where no tape is on"
  returns: object
  samples:
    - code: |
        x = f32(2,3).requires_grad_()
        (y := x * 2).sum().backward()
        result = [x.grad_fn, y.grad_fn is None]

torch.detach:
  forms: [function, method]
  sig: input
  to: ops.stop_gradient(value, /)
  args: {input: {name: value}}
  support: detach
  support_if_used: [.as_subclass]
  note: {mindspore: MindSpore calls `detach` ops.stop_gradient, routine: true}
  returns: view
  samples: ["f32(2,3)", {code: "x = f32(2,3); result = x * x.detach()"}]

torch.detach_:
  forms: [function, method]
  sig: input
  support: detach_
  note: MindSpore has no in-place form of stop_gradient on CPU
  returns: same
  samples:
    - code: x = f32(2,3); y = x * 2; y.detach_(); result = x * y

torch.Tensor.register_hook:
  to: same
  returns: object
  samples:
    - code: |
        x = f32(2,3).requires_grad_()
        y = x * x
        y.register_hook(lambda gradient: gradient * 3)
        x.register_hook(lambda gradient: gradient + 1)
        y.sum().backward()
        result = x.grad

torch.Tensor.retain_grad:
  sig: input
  support: retain_grad
  note: MindSpore's own `{api}` needs a kernel that the CPU backend lacks
  returns: none
  samples:
    - code: |
        y = f32(2,3).requires_grad_() * 2
        y.retain_grad()
        (y * y).sum().backward()
        result = y.grad

torch.autograd.Variable:
  kind: class
  sig: data=None, requires_grad=False, volatile=False
  cases:
    - sig: data, requires_grad=False, volatile=False
      when: {requires_grad: ["False"]}
      template: ops.stop_gradient($data)
      args:
        volatile: {drop: true, why: the argument has had no effect since PyTorch 0.4}
  support: Variable
  isinstance: ms.Tensor
  note: a Variable is a tensor cut off from its history
  returns: view
  samples:
    - code: x = f32(2,3); result = x * torch.autograd.Variable(x, volatile=False)
    - code: |
        x = torch.autograd.Variable(f32(2,3), requires_grad=True)
        (x * x).sum().backward()
        result = [x.grad, isinstance(x, torch.autograd.Variable)]

torch.autograd.Function:
  kind: class
  aliases: [torch.autograd.InplaceFunction]
  support: Function
  note: MindSpore's counterpart is private, and does not fit gradients to broadcast inputs
  samples:
    - code: |
        class Scale(torch.autograd.Function):
            @staticmethod
            def forward(ctx, x, factor, offset=0):
                ctx.save_for_backward(x, factor)
                return x * factor + offset
            @staticmethod
            def backward(ctx, upstream):
                x, factor = ctx.saved_tensors
                return upstream * 3, upstream * x, None
        result = Scale.apply(f32(2,3), f32(1,3))

torch.autograd.FunctionCtx:
  kind: class
  aliases: [torch.autograd.BackwardCFunction, torch.autograd._ContextMethodMixin]
  support: FunctionCtx
  note: MindSpore's counterpart is private
  samples:
    - code: |
        class Kind(torch.autograd.Function):
            @staticmethod
            def forward(ctx, x):
                torch.autograd.function.FunctionCtx.save_for_backward(ctx, x)
                return x * isinstance(ctx, torch.autograd.function.FunctionCtx)
        result = Kind.apply(f32(2).detach())

torch.autograd.once_differentiable:
  sig: fn
  support: once_differentiable
  note: {mindspore: MindSpore has no counterpart, routine: true}
  returns: any
  samples:
    - code: result = torch.autograd.function.once_differentiable(abs) is not None

torch.no_grad:
  kind: class
  aliases: [torch.autograd.no_grad]
  support: no_grad
  note: MindSpore's counterpart is private, and wrong on generators and recursive functions
  samples:
    - code: |
        x = f32(2,3)
        with torch.no_grad():
            y = x * 2
        @torch.no_grad()
        def doubles(x):
            yield x * 2
        result = [x * y, [x * z for z in doubles(x)], torch.no_grad(lambda: x * x)() + x]

torch.enable_grad:
  kind: class
  aliases: [torch.autograd.enable_grad]
  support: enable_grad
  note: MindSpore has no public counterpart
  samples:
    - code: |
        with torch.no_grad(), torch.enable_grad():
            result = f32(2,3) * 2

torch.set_grad_enabled:
  kind: class
  aliases: [torch.autograd.set_grad_enabled]
  sig: mode
  support: set_grad_enabled
  note: MindSpore has no public counterpart
  samples:
    - code: |
        x = f32(2,3)
        with torch.set_grad_enabled(False):
            y = x * 2
        result = x * y

torch.inference_mode:
  kind: class
  aliases: [torch.autograd.inference_mode]
  sig: mode=True
  support: inference_mode
  note: Inference mode becomes `no_grad`
  samples:
    - code: |
        with torch.inference_mode():
            result = torch.is_grad_enabled()

torch.is_grad_enabled:
  sig: ""
  support: is_grad_enabled
  note: MindSpore has no public counterpart
  returns: bool
  samples: [""]

torch.utils.checkpoint.checkpoint:
  support: checkpoint
  counterpart: ms.recompute
  note: the function is simply called, so results are the same but no memory is saved; ms.recompute saves it for a Cell
  returns: any
  samples:
    - code: result = torch.utils.checkpoint.checkpoint(torch.tanh, f32(2,3), use_reentrant=False)

torch.utils.checkpoint.checkpoint_sequential:
  support: checkpoint_sequential
  counterpart: ms.recompute
  note: the layers are simply called, so results are the same but no memory is saved; ms.recompute saves it for a Cell
  returns: any
  samples:
    - code: |
        from torch.utils.checkpoint import checkpoint_sequential
        result = checkpoint_sequential(nn.Sequential(nn.Tanh(), nn.Sigmoid()), 2, f32(2,3), use_reentrant=False)

torch.is_inference:
  aliases: [torch.Tensor.is_inference, torch.is_inference_mode_enabled]
  unsupported:
    why: Inference mode converts to no_grad, and leaves no mark
    advice: test `not torch.is_grad_enabled()`

torch.Tensor.retains_grad:
  kind: attribute
  support: retains_grad
  note: MindSpore has `{api}` only under a private name
  returns: bool
  samples:
    - code: |
        y = f32(2,3).requires_grad_() * 2
        result = [y.retains_grad, y.retain_grad(), y.retains_grad]

torch.Tensor.register_post_accumulate_grad_hook:
  sig: input, hook
  support: register_post_accumulate_grad_hook
  note: the hook runs once the whole backward pass is over
  returns: object
  samples:
    - code: |
        x, result = f32(2,3).requires_grad_(), []
        handle = x.register_post_accumulate_grad_hook(lambda leaf: result.append(leaf.grad * 1))
        for step in range(3):
            (x * x).sum().backward()
            if step == 1:
                handle.remove()

torch.Tensor._version:
  kind: attribute
  support: write_count
  note: MindSpore's own version counter misses most writes
  review:
    why: the version rises by one whenever it is read after the values changed, and does not count the writes
    advice: check that it is only compared with an earlier reading
  returns: int
  samples:
    - code: |
        x = f32(2,3).detach() * 1
        before = x._version
        x[0].add_(1)
        result = [x._version - before, x._version - before]

torch.Tensor._base:
  kind: attribute
  support: view_base
  note: MindSpore's views do not know their base
  review:
    why: the base is None for a view that neither an index made nor `ms_support.view_of` linked
    advice: keep the base in a variable
  returns: any
  samples:
    - code: |
        x = f32(2,3) * 1
        result = [x._base, x[0][1:]._base is x]
