version: 2

_on_tape: &on_tape
  returns: any
  note: MindSpore's own `{api}` takes other arguments; the support package's version runs on its eager tape

_product: &product
  <<: *on_tape
  sig: func, inputs, v=None, create_graph=False, strict=False

torch.autograd.functional.vjp:
  sets: tape
  <<: *product
  support: vjp
  counterpart: ms.vjp
  samples:
    - code: |
        result = torch.autograd.functional.vjp(lambda x: x.exp().sum(1), f32(2,3), f32(2))
    - code: |
        x = f32(2,3).requires_grad_()
        _, (slope, unused) = torch.autograd.functional.vjp(lambda a, b: (a * a).sum(), (x, f32(2)), create_graph=True)
        slope.sum().backward()
        result = slope, unused, x.grad

torch.autograd.functional.jvp:
  sets: second_order
  <<: *product
  support: jvp
  counterpart: ms.jvp
  note: &twice This function needs second derivatives, and a step that has none in MindSpore raises an error
  samples:
    - code: |
        both = lambda a, b: (a.sin() @ b, b * 2)
        result = torch.autograd.functional.jvp(both, (f32(2,3), f32(3)), (f32(2,3), f32(3)))

torch.autograd.functional.vhp:
  sets: second_order
  <<: *product
  support: vhp
  note: *twice
  samples:
    - code: |
        result = torch.autograd.functional.vhp(lambda x: (x.sin() * x.sum()).sum(), f32(2,3), f32(2,3))

torch.autograd.functional.hvp:
  sets: second_order
  <<: *product
  support: hvp
  note: *twice
  samples:
    - code: |
        energy = lambda a, b: (a.exp() * b).sum()
        result = torch.autograd.functional.hvp(energy, (f32(2,3), f32(3)), (f32(2,3), f32(3)))

torch.autograd.functional.jacobian:
  sets: tape
  <<: *on_tape
  sig: func, inputs, create_graph=False, strict=False, vectorize=False, strategy='reverse-mode'
  support: jacobian
  counterpart: ms.jacrev
  samples:
    - code: |
        result = torch.autograd.functional.jacobian(lambda a, b: (a * b, a.sum()), (f32(2,3), f32(3)))
    - code: |
        x = f32(3).requires_grad_()
        with torch.no_grad():
            plain = torch.autograd.functional.jacobian(torch.tanh, x, vectorize=True)
        torch.autograd.functional.jacobian(torch.sin, x, create_graph=True).sum().backward()
        result = plain, plain.requires_grad, x.grad

torch.autograd.functional.hessian:
  sets: second_order
  <<: *on_tape
  sig: func, inputs, create_graph=False, strict=False, vectorize=False, outer_jacobian_strategy='reverse-mode'
  support: hessian
  note: *twice
  samples:
    - code: |
        result = torch.autograd.functional.hessian(lambda a, b: (a.pow(3) + b).sum(), (f32(2,3), f32(3)))

torch.func: &transforms
  kind: namespace
  unsupported:
    why: This transform has no conversion
    advice: MindSpore's own are ms.grad, ms.vmap, ms.jvp, ms.vjp and ms.jacrev
torch._functorch: *transforms

torch.func.grad:
  sets: second_order
  <<: *on_tape
  sig: func, argnums=0, has_aux=False
  support: func_grad
  counterpart: ms.grad
  samples:
    - code: result = torch.func.grad(torch.func.grad(torch.sin))(f32())
    - code: |
        def loss(weights, x):
            return (weights["a"] * x).square().sum(), x * 2
        result = torch.func.grad(loss, argnums=(0, 1), has_aux=True)({"a": f32(3), "b": f32(1)}, f32(2,3))

torch.func.grad_and_value:
  sets: second_order
  <<: *on_tape
  sig: func, argnums=0, has_aux=False
  support: grad_and_value
  look_alikes: {ms.value_and_grad: it gives the value first}
  samples:
    - code: |
        result = torch.func.grad_and_value(lambda a, b: (a * b).sum(), 1)(f32(2,3), f32(3))

torch.func.jacrev:
  sets: second_order
  <<: *on_tape
  sig: func, argnums=0, *, has_aux=False, chunk_size=None
  support: jacrev
  counterpart: ms.jacrev
  samples:
    - code: |
        result = torch.func.jacrev(lambda a, b: a.sin() @ b, (0, 1))(f32(2,3), f32(3))

torch.func.jacfwd:
  sets: second_order
  <<: *on_tape
  sig: func, argnums=0, has_aux=False, *, randomness='error'
  support: jacrev
  counterpart: ms.jacfwd
  note: The same Jacobian is found backwards, with one pass for each element of the result
  samples:
    - code: |
        result = torch.func.jacfwd(lambda x: (x.tanh().sum(0), x), has_aux=True)(f32(2,3))

torch.func.hessian:
  sets: second_order
  <<: *on_tape
  sig: func, argnums=0
  support: func_hessian
  note: *twice
  samples:
    - code: |
        result = torch.func.hessian(lambda x: x.sin() * x.sum())(f32(3))

torch.func.vjp:
  sets: second_order
  <<: *on_tape
  sig: func, *primals, has_aux=False
  support: func_vjp
  counterpart: ms.vjp
  samples:
    - code: |
        value, pullback = torch.func.vjp(lambda a, b: a.mv(b), f32(2,3), f32(3))
        result = value, pullback(f32(2)), pullback(f32(2))

torch.func.jvp:
  sets: second_order
  <<: *on_tape
  sig: func, primals, tangents, *, strict=False, has_aux=False
  support: func_jvp
  counterpart: ms.jvp
  note: *twice
  samples:
    - code: |
        result = torch.func.jvp(lambda a, b: a.exp() * b, (f32(2,3), f32(3)), (f32(2,3), f32(3)))

torch.func.vmap:
  aliases: [torch.vmap]
  sig: func, in_dims=0, out_dims=0, randomness='error', *, chunk_size=None
  cases:
    - when: {randomness: ["'same'"]}
      unsupported:
        why: Each row would draw its own random numbers
        advice: draw them first, and pass them with in_dims=None
  support: vmap
  counterpart: ms.vmap
  returns: any
  note: The function runs once for each row, which is slower; ms.vmap compiles it, and takes less of Python
  samples:
    - code: |
        result = torch.vmap(lambda a, b: {"sum": a + b}, in_dims=(1, None), out_dims=1)(f32(2,3), f32(2))
    - code: |
        loss = lambda weight, x: (weight @ x).tanh().sum()
        result = torch.func.vmap(torch.func.grad(loss), (None, 0))(f32(2,3), f32(4,3))
    - {code: "result = torch.vmap(torch.sin, randomness='same')(f32(2))", expect: TM303}

torch.func.functional_call:
  sig: module, parameter_and_buffer_dicts, args=None, kwargs=None, *, tie_weights=True, strict=False
  support: functional_call
  returns: any
  note: &no_counterpart {mindspore: MindSpore has no counterpart, routine: true}
  samples:
    - code: |
        net = nn.Sequential(nn.Linear(3, 3), nn.Tanh(), nn.Linear(3, 3, bias=False))
        net[2].weight = before = net[0].weight
        loss = lambda weights: torch.func.functional_call(net, weights, f32(2,3), strict=True).sum()
        result = torch.func.grad(loss)({"0.weight": f32(3,3), "0.bias": f32(3)}), net[2].weight is before

torch.nn.utils.stateless._reparametrize_module:
  sig: module, parameters_and_buffers, tie_weights=False, strict=False
  support: reparametrize_module
  returns: any
  note: *no_counterpart
  differs: {signature: "`stack_weights` serves only PyTorch's compiler"}
  samples:
    - code: |
        net, x = nn.PReLU(), f32(2,3)
        with nn.utils.stateless._reparametrize_module(net, {"weight": f32(1)}):
            inside = net(x)
        result = inside, net(x)

torch.nn.utils.stateless.functional_call:
  sig: module, parameters_and_buffers, args=None, kwargs=None, *, tie_weights=True, strict=False
  to: ms_support.functional_call(module, parameter_and_buffer_dicts, args=None, kwargs=None, *, tie_weights=True, strict=False)
  args: {parameters_and_buffers: {name: parameter_and_buffer_dicts}}
  returns: any
  samples:
    - code: |
        result = nn.utils.stateless.functional_call(nn.PReLU(), parameters_and_buffers={"weight": f32(1)}, args=(f32(2,3),))

torch.func.stack_module_state:
  sig: models
  support: stack_module_state
  returns: [state, state]
  note: *no_counterpart
  samples:
    - code: |
        models = [nn.BatchNorm1d(3), nn.BatchNorm1d(3)]
        models[1](f32(4,3))
        weights, buffers = torch.func.stack_module_state(models)
        result = weights, buffers, weights["bias"].requires_grad

torch.autograd.forward_ad:
  kind: namespace
  unsupported: {why: MindSpore has no dual tensors, advice: "use torch.func.jvp, which converts"}

torch.autograd.graph:
  kind: namespace
  unsupported: {why: The nodes of MindSpore's tape differ from PyTorch's, advice: use a tensor's register_hook}

torch.autograd.gradcheck:
  sets: tape
  sig: >-
    func, inputs, *, eps=1e-06, atol=1e-05, rtol=0.001, raise_exception=True, nondet_tol=0.0,
    check_undefined_grad=True, check_grad_dtypes=False, check_batched_grad=False,
    check_batched_forward_grad=False, check_forward_ad=False, check_backward_ad=True, fast_mode=False,
    masked=None
  support: gradcheck
  returns: bool
  note: >-
    MindSpore has no such function; the support package's version compares its tape with finite differences, and does
    not try batched or undefined gradients, which the tape lacks
  samples:
    - code: |
        inputs = f64(2,3).requires_grad_(), f64(3).requires_grad_(), 2
        right = lambda a, b, n: ((a * b).sin(), b ** n)
        wrong = lambda a, b, n: a * b.detach()
        result = [
            torch.autograd.gradcheck(f, inputs, raise_exception=False, fast_mode=fast)
            for f in (right, wrong) for fast in (False, True)
        ]

torch.autograd.gradgradcheck:
  sets: second_order
  sig: >-
    func, inputs, grad_outputs=None, *, eps=1e-06, atol=1e-05, rtol=0.001, gen_non_contig_grad_outputs=False,
    raise_exception=True, nondet_tol=0.0, check_undefined_grad=True, check_grad_dtypes=False,
    check_batched_grad=False, check_fwd_over_rev=False, check_rev_over_rev=True, fast_mode=False, masked=False
  support: gradgradcheck
  returns: bool
  note: *twice
  samples:
    - code: |
        result = torch.autograd.gradgradcheck(lambda a: (a * a.sum()).sin(), f64(2,3).requires_grad_())

torch.autograd.gradcheck.GradcheckError:
  kind: class
  support: GradcheckError
  note: *no_counterpart
  samples:
    - code: |
        from torch.autograd.gradcheck import GradcheckError, gradcheck
        try:
            result = gradcheck(lambda a: a.detach() * a, f64(2).requires_grad_())
        except GradcheckError:
            result = "differs"
