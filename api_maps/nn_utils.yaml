version: 2

torch.nn.utils.clip_grad_norm_:
  aliases: [torch.nn.utils.clip_grad_norm]
  sig: parameters, max_norm, norm_type=2.0, error_if_nonfinite=False, foreach=None
  support: clip_grad_norm_
  counterpart: ops.clip_by_global_norm
  returns: float_tensor
  note: &clips
    pytorch: PyTorch changes each `.grad` in place
    mindspore: MindSpore's clipping returns new gradients, and leaves those of the parameters as they are
  samples:
    - code: |
        a, b = nn.Parameter(torch.ones(3)), nn.Parameter(torch.ones(2, 2))
        unused = nn.Parameter(torch.ones(1))
        ((a * torch.arange(-2.0, 1)).sum() + b.sum() * 3).backward()
        norms = [nn.utils.clip_grad_norm_([a, b, unused], limit) for limit in (100, 2)]
        result = norms, nn.utils.clip_grad_norm_(a, 0.1, "inf"), a.grad, b.grad

torch.nn.utils.clip_grad_value_:
  sig: parameters, clip_value, foreach=None
  support: clip_grad_value_
  counterpart: ops.clip_by_value
  returns: none
  note: *clips
  samples:
    - code: |
        weight = nn.Parameter(torch.ones(4))
        weight.grad = torch.arange(-2.0, 2)
        nn.utils.clip_grad_value_([weight], 0.5)
        result = weight.grad

torch.nn.utils.clip_grads_with_norm_:
  sig: parameters, max_norm, total_norm, foreach=None
  support: clip_grads_with_norm_
  returns: none
  note: *clips
  samples:
    - code: |
        weight = nn.Parameter(torch.ones(4))
        weight.grad = torch.arange(-2.0, 2)
        nn.utils.clip_grads_with_norm_(weight, 1, torch.tensor(4.0))
        result = weight.grad

torch.nn.utils.get_total_norm:
  sig: tensors, norm_type=2.0, error_if_nonfinite=False, foreach=None
  support: get_total_norm
  returns: float_tensor
  note: &absent {mindspore: MindSpore has no counterpart, routine: true}
  samples: ["[f32(3), f32(2,2)]", "f32(3,2), 1", "[]"]

torch.nn.utils.clip_grad: {kind: namespace, same_as: torch.nn.utils}
torch.nn.utils.convert_parameters: {kind: namespace, same_as: torch.nn.utils}

torch.nn.utils.parameters_to_vector:
  sig: parameters
  support: parameters_to_vector
  note: *absent
  samples: ["[f32(3), f32(2,2)]"]

torch.nn.utils.vector_to_parameters:
  sig: vec, parameters
  support: vector_to_parameters
  returns: none
  note: The values are copied, where PyTorch makes the parameters share the vector's memory
  samples:
    - code: |
        layer = nn.Linear(2, 3)
        nn.utils.vector_to_parameters(torch.arange(9.0), layer.parameters())
        result = layer.weight, layer.bias

torch.nn.utils.weight_norm:
  sig: module, name='weight', dim=0
  support: weight_norm
  returns: same
  note: &reparametrized MindSpore has no counterpart; the keys of state_dict are PyTorch's
  samples:
    - code: |
        layer = nn.utils.weight_norm(nn.Linear(3, 2))
        result = {key: list(value.shape) for key, value in layer.state_dict().items()}

torch.nn.utils.spectral_norm:
  sig: module, name='weight', n_power_iterations=1, eps=1e-12, dim=None
  support: spectral_norm
  returns: same
  note: *reparametrized
  samples:
    - code: |
        layer = nn.utils.spectral_norm(nn.Linear(3, 2))
        result = {key: list(value.shape) for key, value in layer.state_dict().items()}

torch.nn.utils.remove_weight_norm:
  aliases: [torch.nn.utils.weight_norm.remove_weight_norm]
  sig: module, name='weight'
  support: remove_weight_norm
  returns: same
  note: *absent
  samples:
    - code: |
        layer = nn.utils.remove_weight_norm(nn.utils.weight_norm(nn.Conv2d(3, 2, 1)))
        result = list(layer.state_dict()), list(layer(torch.ones(1, 3, 2, 2)).shape)

torch.nn.utils.remove_spectral_norm:
  aliases: [torch.nn.utils.spectral_norm.remove_spectral_norm]
  sig: module, name='weight'
  support: remove_spectral_norm
  returns: same
  note: *absent
  samples:
    - code: |
        layer = nn.utils.remove_spectral_norm(nn.utils.spectral_norm(nn.Conv2d(3, 2, 1)))
        result = list(layer.state_dict()), list(layer(torch.ones(1, 3, 2, 2)).shape)

torch.nn.utils.parametrizations.weight_norm:
  sig: module, name='weight', dim=0
  support: parametrized_weight_norm
  returns: same
  note: *reparametrized
  samples:
    - code: |
        layer = nn.utils.parametrizations.weight_norm(nn.Linear(3, 2))
        result = {key: list(value.shape) for key, value in layer.state_dict().items()}

torch.nn.utils.parametrizations.spectral_norm:
  sig: module, name='weight', n_power_iterations=1, eps=1e-12, dim=None
  support: parametrized_spectral_norm
  returns: same
  note: *reparametrized
  samples:
    - code: |
        layer = nn.utils.parametrizations.spectral_norm(nn.Linear(3, 2))
        result = {key: list(value.shape) for key, value in layer.state_dict().items()}

torch.norm_except_dim:
  sig: v, pow=2, dim=0
  support: norm_except_dim
  note: *absent
  samples: ["f32(2,3,4)", "f32(2,3,4), 1, 2", "f32(2,3), dim=-1"]

torch._weight_norm:
  sig: v, g, dim=0
  support: scaled_direction
  note: *absent
  samples: ["f32(2,3,4), f32(2,1,1)"]

torch.nn.utils.parametrize.register_parametrization:
  sig: module, tensor_name, parametrization, *, unsafe=False
  support: register_parametrization
  returns: same
  note: *reparametrized
  samples:
    - code: |
        from torch.nn.utils import parametrize

        layer = nn.Linear(2, 2)
        nn.init.eye_(layer.weight)
        parametrize.register_parametrization(layer, "weight", nn.Sigmoid())
        parametrize.register_parametrization(layer, "weight", nn.Tanh())
        result = layer.weight, list(layer.state_dict())

torch.nn.utils.parametrize.remove_parametrizations:
  sig: module, tensor_name, leave_parametrized=True
  support: remove_parametrizations
  returns: same
  note: *absent
  samples:
    - code: |
        from torch.nn.utils import parametrize

        layer = nn.Linear(2, 2)
        nn.init.eye_(layer.weight)
        parametrize.register_parametrization(layer, "weight", nn.Sigmoid())
        parametrize.remove_parametrizations(layer, "weight")
        result = layer.weight, list(layer.state_dict())

torch.nn.utils.parametrize.is_parametrized:
  sig: module, tensor_name=None
  support: is_parametrized
  returns: bool
  note: *absent
  samples:
    - code: |
        from torch.nn.utils import parametrize

        layer = nn.Linear(2, 2)
        nn.init.eye_(layer.weight)
        parametrize.register_parametrization(layer, "weight", nn.Sigmoid())
        result = [parametrize.is_parametrized(layer, name) for name in (None, "weight", "bias")]

torch.nn.utils.parametrize.cached:
  sig: ""
  support: cached_parametrizations
  returns: object
  note: *absent
  samples:
    - code: |
        from torch.nn.utils import parametrize

        layer = nn.Linear(2, 2)
        nn.init.eye_(layer.weight)
        parametrize.register_parametrization(layer, "weight", nn.Sigmoid())
        with parametrize.cached():
            result = layer.weight is layer.weight

torch.nn.utils.parametrize.type_before_parametrizations:
  sig: module
  support: type_before_parametrizations
  returns: object
  note: *absent
  samples:
    - code: |
        from torch.nn.utils import parametrize

        layer = nn.Linear(2, 2)
        nn.init.eye_(layer.weight)
        parametrize.register_parametrization(layer, "weight", nn.Sigmoid())
        result = parametrize.type_before_parametrizations(layer).__name__

torch.nn.utils.parametrize.ParametrizationList:
  kind: layer
  sig: modules, original, unsafe=False
  support: ParametrizationList
  note: *absent
  samples:
    - code: |
        result = nn.utils.parametrize.ParametrizationList([nn.Tanh()], nn.Parameter(torch.ones(2)))()

torch.nn.utils.fuse_conv_bn_eval:
  aliases: [torch.nn.utils.fusion.fuse_conv_bn_eval]
  sig: conv, bn, transpose=False
  to: ms_support.fuse_bn_eval(layer, bn, transpose=False)
  args: {conv: {name: layer}}
  returns: module
  samples:
    - code: |
        conv, norm = nn.Conv2d(2, 3, 1, bias=False), nn.BatchNorm2d(3)
        conv.weight.data.copy_(f32(3,2,1,1).data)
        norm(f32(4,3,2,1))
        result = nn.utils.fuse_conv_bn_eval(conv.eval(), norm.eval())(f32(1,2,3,4))

torch.nn.utils.fuse_linear_bn_eval:
  aliases: [torch.nn.utils.fusion.fuse_linear_bn_eval]
  sig: linear, bn
  to: ms_support.fuse_bn_eval(layer, bn)
  args: {linear: {name: layer}}
  returns: module
  samples:
    - code: |
        linear, norm = nn.Linear(2, 3, bias=False), nn.BatchNorm1d(3)
        linear.weight.data.copy_(f32(3,2).data)
        norm(f32(4,3))
        result = nn.utils.fuse_linear_bn_eval(linear.eval(), norm.eval())(f32(4,2))

torch.nn.utils.fuse_conv_bn_weights:
  aliases: [torch.nn.utils.fusion.fuse_conv_bn_weights]
  sig: conv_w, conv_b, bn_rm, bn_rv, bn_eps, bn_w, bn_b, transpose=False
  template: ms_support.fuse_bn_weights($conv_w, $conv_b, $bn_rm, $bn_rv, $bn_eps, $bn_w, $bn_b, $transpose)
  returns: [parameter, parameter]
  samples:
    - code: |
        fused = nn.utils.fuse_conv_bn_weights(f32(2,3,4), None, f32(3), pos(3), 0.1, f32(3), f32(3), True)
        result = [each.data for each in fused]

torch.nn.utils.fuse_linear_bn_weights:
  aliases: [torch.nn.utils.fusion.fuse_linear_bn_weights]
  sig: linear_w, linear_b, bn_rm, bn_rv, bn_eps, bn_w, bn_b
  template: ms_support.fuse_bn_weights($linear_w, $linear_b, $bn_rm, $bn_rv, $bn_eps, $bn_w, $bn_b)
  returns: [parameter, parameter]
  samples:
    - code: |
        fused = nn.utils.fuse_linear_bn_weights(f32(3,2), f32(3), f32(3), pos(3), 0.1, f32(3), f32(3))
        result = [each.data for each in fused]

torch.nn.utils.skip_init:
  sig: module_cls, *args, **kwargs
  template: $module_cls(*$args)
  note: The layer is initialised all the same
  returns: module
  samples: [code: "result = list(nn.utils.skip_init(nn.Linear, 2, 3).weight.shape)"]

torch.nn.utils.convert_conv2d_weight_memory_format:
  aliases: [torch.nn.utils.convert_conv3d_weight_memory_format]
  sig: module, memory_format
  template: $module
  args: {memory_format: {drop: true, why: MindSpore chooses its own layout}}
  returns: same
  samples:
    - code: "result = nn.utils.convert_conv2d_weight_memory_format(nn.Tanh(), torch.channels_last)(f32(2,3))"

torch.nn.Buffer:
  aliases: [torch.nn.parameter.Buffer]
  sig: data=None, *, persistent=True
  support: Buffer
  returns: view
  note: A Cell registers no buffer on assignment, so a class that assigns one inherits from ms_support.Cell
  samples:
    - code: |
        class Net(nn.Module):
            def __init__(self):
                super().__init__()
                self.kept = nn.Buffer(torch.ones(2))
                self.passing = nn.Buffer(torch.ones(1), persistent=False)
        net, layer = Net(), nn.Tanh()
        net.kept = net.kept + 1
        layer.count = nn.Buffer(torch.zeros(1))
        result = [net.state_dict(), net.passing, layer.state_dict()]
