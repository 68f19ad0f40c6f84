version: 2

torch.nn.modules: {kind: namespace, same_as: torch.nn}
torch.nn.parameter: {kind: namespace, same_as: torch.nn}

torch.nn.Module:
  kind: layer
  to: nn.Cell
  returns: any
  samples:
    - code: |
        class Net(nn.Module):
            def __init__(self):
                super().__init__()
                self.scale = nn.Parameter(f32(3))
            def forward(self, x):
                return x * self.scale if self.training else x
        result = Net()(f32(2,3))

torch.nn.Parameter:
  kind: class
  sig: data=None, requires_grad=True
  cases:
    - sig: data, requires_grad=True
      when: {data: unshared & untracked, requires_grad: bool}
      to: ms.Parameter(default_input, name=None, requires_grad=True)
      args: {data: {name: default_input}}
  support: Parameter
  note: MindSpore's Parameter copies its data and keeps its history, and its second argument is a name
  returns: parameter
  samples:
    - code: result = nn.Parameter(f32(2,3).data * 2, False).requires_grad
    - code: |
        data = f32(2,3).data * 1
        weight = nn.Parameter(data)
        data[0] = 5
        result = [weight.data, isinstance(weight, nn.Parameter), nn.Parameter().shape]

torch.nn.Sequential:
  kind: layer
  sig: "*args"
  cases:
    - to: nn.SequentialCell
  support: Sequential
  lacks: [_modules, insert(), extend(), pop(), (empty)]
  note: SequentialCell runs a list of its own, which misses children that are added or replaced by name
  returns: any
  members: {items: module}
  samples:
    - {init: "nn.Linear(3, 4), nn.Tanh()", call: "f32(2,3)"}
    - {init: "", call: "f32(2,3)"}
    - code: |
        chain = nn.Sequential(nn.Tanh(), nn.Tanh())
        chain.insert(0, nn.Sigmoid())
        chain.extend([nn.ReLU()])
        del chain[1]
        result = [(chain + chain[:1])(f32(2,3)), len(chain), chain.training]

torch.nn.ModuleList:
  kind: layer
  sig: modules=None
  cases:
    - {sig: "", to: nn.CellList}
    - {sig: "modules, /", when: {modules: without_none}, to: "nn.CellList(modules, /)"}
  support: ModuleList
  lacks: [insert(), pop()]
  note: CellList takes only a list, with no None in it
  returns: any
  members: {items: module}
  samples:
    - code: |
        first, second = nn.ModuleList(), nn.ModuleList([nn.Tanh(), nn.Sigmoid()])
        first.append(nn.ReLU())
        result = [layer(f32(2,3)) for layer in (*first, *second[1:])]
    - code: |
        layers = nn.ModuleList(kind() for kind in (nn.Tanh, nn.Sigmoid))
        layers += [None]
        result = [layers[np.int64(1)](f32(2,3)), layers[-1], len(layers)]

torch.nn.ModuleDict:
  kind: layer
  sig: modules=None
  support: ModuleDict
  counterpart: nn.CellDict
  note: CellDict refuses containers as values
  returns: any
  members: {items: any, values(): modules, items(): named_modules}
  samples:
    - code: |
        parts = nn.ModuleDict({"cells": nn.Sequential(nn.Linear(2, 3)), "act": nn.Tanh()})
        result = [list(parts.state_dict()), parts.act(f32(2,3)), "act" in parts, list(parts)]

torch.nn.ParameterList:
  kind: layer
  sig: values=None
  support: ParameterList
  look_alikes: {ms.ParameterTuple: "its state_dict keys are the parameters' own names"}
  note: MindSpore has no list of parameters with numbered keys
  returns: any
  members: {items: parameter}
  samples:
    - code: |
        weights = nn.ParameterList([nn.Parameter(f32(2,3).data)]).append(f32(4).data)
        result = [weights.state_dict(), weights[-1] * 2]
    - code: |
        class Net(nn.Module):
            def __init__(self):
                super().__init__()
                self.scales = nn.ParameterList([nn.ParameterList([torch.ones(2), torch.zeros(2)]), None, torch.ones(1), 3])
            def forward(self, x):
                (gain, shift), absent, last, number = self.scales
                return (x * gain + shift + last) * number, absent
        net = Net()
        result = [net(f32(2)), net.state_dict(), len(net.scales), len(list(net.parameters()))]

torch.nn.ParameterDict:
  kind: layer
  sig: parameters=None
  support: ParameterDict
  note: MindSpore has no dict of parameters
  returns: any
  members: {items: any, values(): parameters, items(): named_parameters}
  samples:
    - code: result = nn.ParameterDict({"b":f32(2,3).data, "a":nn.Parameter(f32(4).data)}).state_dict()
    - code: |
        held = nn.ParameterDict({"a": nn.ParameterDict({"w": torch.ones(2)}), "b": torch.ones(1), "c": "text"})
        result = [list(held), held.state_dict(), held["c"], held.pop("a")["w"] * 2, list(held.state_dict())]

copy.deepcopy:
  sig: x, memo=None
  support: deepcopy
  note:
    pytorch: PyTorch's deep copy has memory of its own
    mindspore: MindSpore's deep copy of a tensor or buffer shares memory with the original
  returns: any
  samples:
    - code: |
        layer = nn.BatchNorm1d(3)
        twin, state = copy.deepcopy(layer), copy.deepcopy(layer.state_dict())
        layer(f32(4,3))
        layer.weight.data.mul_(2)
        result = [twin.state_dict(), state, twin.weight.requires_grad]

torch.nn.Module.train:
  sig: self, mode=True
  cases:
    - to: .set_train(self, mode=True)
  support: train
  note: {mindspore: MindSpore calls `train` set_train, routine: true}
  returns: same
  samples:
    - code: result = [nn.Dropout().train(False).training, nn.Dropout().eval().train().training]

torch.nn.Module.eval:
  sig: self
  template: $self.set_train(False)
  support: eval
  note: {mindspore: MindSpore calls `eval()` set_train(False), routine: true}
  returns: same
  samples:
    - code: result = nn.Sequential(nn.Dropout()).eval()(f32(2,3))

torch.nn.Module.parameters:
  sig: self, recurse=True
  to: .get_parameters(self, expand=True)
  args: {recurse: {name: expand}}
  support: parameters
  look_alikes: {Cell.trainable_params: it leaves out frozen weights}
  note: {mindspore: MindSpore calls `parameters` get_parameters, routine: true}
  returns: parameters
  samples:
    - code: |
        net = nn.Sequential(nn.Linear(2, 3), nn.BatchNorm1d(3))
        result = [[p.shape for p in net.parameters()], list(net.parameters(recurse=False))]
  native:
    cases:
      - {sig: self, when: {self: optimized_module}, to: .trainable_params(self)}
      - {when: {self: renamed_weights}, to: "ms_support.torch_parameters(self, /, recurse=True)", note: &statistics "MindSpore's batch norm keeps its statistics as parameters, which are left out"}
    support: torch_parameters
    samples:
      - code: |
          net = nn.Sequential(nn.BatchNorm1d(3))
          optimizer = torch.optim.SGD(net.parameters(), lr=0.1)
          optimizer.zero_grad()
          net(torch.arange(12.0).view(4, 3).cos()).pow(3).mean().backward()
          optimizer.step()
          result = net.state_dict()["0.weight"]

torch.nn.Module.named_parameters:
  sig: self, prefix='', recurse=True, remove_duplicate=True
  cases:
    - sig: self, prefix='', recurse=True
      to: .parameters_and_names(self, name_prefix='', expand=True)
      args: {prefix: {name: name_prefix}, recurse: {name: expand}}
  support: named_parameters
  note: {mindspore: "MindSpore calls the method parameters_and_names, which always drops duplicates", routine: true}
  returns: named_parameters
  samples:
    - code: |
        layer = nn.Linear(2, 3)
        net = nn.Sequential(layer, layer)
        found = net.named_parameters("net", True), net.named_parameters(remove_duplicate=False)
        result = [[name for name, _ in pairs] for pairs in found]
  native:
    when: {self: renamed_weights}
    to: ms_support.torch_named_parameters(self, /, prefix='', recurse=True, remove_duplicate=True)
    note: *statistics
    support: torch_named_parameters
    samples:
      - code: result = [name for name, _ in nn.Sequential(nn.BatchNorm1d(3), nn.Embedding(2, 3)).named_parameters()]

torch.nn.Module.modules:
  sig: self, remove_duplicate=True
  support: modules
  counterpart: Cell.cells_and_names
  note: cells_and_names gives pairs, and passes over empty containers
  returns: modules
  samples:
    - code: result = len(list(nn.Sequential(nn.Tanh(), nn.Sequential()).modules()))

torch.nn.Module.named_modules:
  sig: self, memo=None, prefix='', remove_duplicate=True
  support: named_modules
  counterpart: Cell.cells_and_names
  note: cells_and_names passes over empty containers
  returns: named_modules
  samples:
    - code: result = [name for name, _ in nn.Sequential(nn.Tanh(), nn.Sequential()).named_modules(prefix="a")]

torch.nn.Module.children:
  sig: self
  template: iter($self.cells())
  support: children
  note: {mindspore: MindSpore calls `children` cells, routine: true}
  returns: modules
  samples:
    - code: result = next(nn.Sequential(nn.Tanh(), nn.Sigmoid()).children())(f32(2,3))

torch.nn.Module.named_children:
  sig: self
  template: iter($self.name_cells().items())
  support: named_children
  note: {mindspore: MindSpore calls `named_children` name_cells, routine: true}
  returns: named_modules
  samples:
    - code: result = [name for name, _ in nn.Sequential(nn.Tanh(), nn.Sigmoid()).named_children()]

torch.nn.Module.add_module:
  aliases: [torch.nn.Module.register_module]
  sig: self, name, module
  cases:
    - when: {self: own_module}
      to: .insert_child_to_cell(self, child_name, child_cell)
      args: {name: {name: child_name}, module: {name: child_cell}}
    - {when: {self: own_sequential}, to: same}
  support: add_module
  note: a SequentialCell never runs a child added with insert_child_to_cell
  returns: none
  samples:
    - code: |
        chain = nn.Sequential(nn.Tanh())
        chain.add_module("last", nn.Sigmoid())
        result = [chain(f32(2,3)), chain.last(f32(4))]
    - code: |
        class Net(nn.Module):
            pass
        net = Net()
        net.add_module(name="act", module=nn.Tanh())
        result = net.act(f32(2,3))
    - code: |
        class Chain(nn.Sequential):
            def __init__(self):
                super().__init__(nn.Tanh())
                self.add_module("last", nn.Sigmoid())
                self.register_module(name="0", module=nn.Softsign())
        result = Chain()(f32(2,3))

torch.nn.Module.register_parameter:
  sig: self, name, param
  to: .insert_param_to_cell(self, param_name, param)
  args: {name: {name: param_name}}
  support: register_parameter
  note: {mindspore: MindSpore calls `register_parameter` insert_param_to_cell, routine: true}
  returns: none
  samples:
    - code: |
        net = nn.Module()
        net.register_parameter("scale", nn.Parameter(f32(3).data))
        net.register_parameter("bias", None)
        result = [net.state_dict(), net.bias]

torch.nn.Module.register_buffer:
  sig: self, name, tensor, persistent=True
  to: same
  returns: none
  samples:
    - code: |
        net = nn.Module()
        net.register_buffer("kept", f32(3).data)
        net.register_buffer("passing", f32(2).data, persistent=False)
        net.kept = net.kept + 1
        result = [net.state_dict(), net.passing]

torch.nn.Module.get_submodule:
  sig: self, target
  support: get_submodule
  note: {mindspore: Cell has no such method, routine: true}
  returns: module
  samples:
    - code: result = nn.Sequential(nn.Sequential(nn.Tanh())).get_submodule("0.0")(f32(2,3))

torch.nn.Module.get_extra_state:
  sig: self
  to: same
  returns: any
  samples:
    - code: |
        class Counted(nn.Module):
            count = 0
            def get_extra_state(self):
                return self.count
            def set_extra_state(self, state):
                self.count = state
        net = nn.Sequential(Counted(), Counted())
        net[1].set_extra_state(3)
        state = net.state_dict()
        net.load_state_dict(state | {"0._extra_state": 5})
        result = [list(state), net[0].get_extra_state(), state["1._extra_state"]]
    - code: |
        try:
            result = nn.Module().get_extra_state()
        except Exception as error:
            result = type(error).__name__

torch.nn.Module.set_extra_state:
  sig: self, state
  to: same
  returns: none
  samples:
    - code: |
        try:
            result = nn.Module().set_extra_state(1)
        except Exception as error:
            result = type(error).__name__

torch.nn.Module.set_submodule:
  sig: self, target, module, strict=False
  support: set_submodule
  note: {mindspore: Cell has no such method, routine: true}
  returns: none
  samples:
    - code: |
        net = nn.Sequential(nn.Sequential(nn.Tanh()))
        net.set_submodule("0.0", nn.Sigmoid(), strict=True)
        result = net(f32(2,3))

torch.nn.Module.get_parameter:
  sig: self, target
  support: get_parameter
  note: {mindspore: Cell has no such method, routine: true}
  returns: parameter
  samples:
    - code: result = nn.Sequential(nn.Linear(2, 3)).get_parameter("0.weight").shape

torch.nn.Module._modules:
  kind: attribute
  support: child_table
  note: MindSpore keeps the children under another private name
  returns: any
  samples:
    - code: |
        net = nn.Sequential(nn.Tanh())
        net._modules["0"] = nn.Sigmoid()
        result = [list(net._modules), net(f32(2,3))]

torch.nn.Module._parameters:
  kind: attribute
  support: parameter_table
  note: MindSpore keeps the parameters under another private name
  returns: state
  samples:
    - code: result = list(nn.Linear(2, 3)._parameters)

_hooks: &hooks
  kind: attribute
  note: MindSpore keeps the hooks under another private name
  returns: any
  samples:
    - code: |
        import collections
        layer = nn.Tanh()
        layer.register_forward_hook(lambda module, inputs, output: output * 2)
        layer.register_forward_pre_hook(lambda module, inputs: (inputs[0] + 1,))
        tables = layer._forward_hooks, layer._forward_pre_hooks, layer._backward_hooks, layer._backward_pre_hooks
        result = [len(table) for table in tables]
        layer._forward_hooks = collections.OrderedDict()
        result.append(layer(f32(2,3)))
        layer._forward_pre_hooks.clear()
        result.append(layer(f32(2,3)))

torch.nn.Module._forward_hooks: {<<: *hooks, support: forward_hooks}
torch.nn.Module._forward_pre_hooks: {<<: *hooks, support: forward_pre_hooks}
torch.nn.Module._backward_hooks: {<<: *hooks, support: backward_hooks}
torch.nn.Module._backward_pre_hooks: {<<: *hooks, support: backward_pre_hooks}

torch.nn.Module._register_load_state_dict_pre_hook:
  sig: self, hook, with_module=False
  support: add_load_hook
  note: Cell has only the public method, whose hook is given the cell too
  returns: object
  samples:
    - code: |
        net, result = nn.Linear(2, 3), []
        net._register_load_state_dict_pre_hook(lambda state, prefix, *rest: result.append(sorted(state)))
        net._register_load_state_dict_pre_hook(lambda module, *rest: result.append(module is net), True)
        net.load_state_dict(net.state_dict())

torch.nn.Module._register_state_dict_hook:
  sig: self, hook
  support: add_state_hook
  note: Cell has only the public method, whose hook may not return a state
  returns: object
  samples:
    - code: |
        net = nn.Linear(2, 3)
        net._register_state_dict_hook(lambda module, state, prefix, metadata: {"w": state["weight"]})
        result = list(net.state_dict())

torch.nn.Module._apply:
  sig: self, fn, recurse=True
  support: apply_to_tensors
  note: Cell's own `_apply` leaves gradients as they are
  returns: same
  samples:
    - code: "result = nn.BatchNorm1d(2)._apply(lambda tensor: tensor + 2).state_dict()"

torch.nn.Module.compile:
  sig: self, *args, **kwargs
  support: no_effect
  counterpart: ms.jit
  note: The code runs eagerly; ms.jit compiles it, once `tomind verify --jit` agrees
  returns: none
  samples:
    - code: result = nn.Tanh().compile(disable=True)

torch.nn.Module.training:
  kind: attribute
  to: same
  returns: bool
  samples:
    - code: |
        class Net(nn.Module):
            def forward(self):
                return self.training
        result = [Net()(), nn.Dropout().training, nn.Tanh().training]

torch.nn.Module.state_dict:
  sig: self, destination=None, prefix='', keep_vars=False
  cases:
    - {when: {self: saved_or_loaded}, to: same}
  support: state_dict
  note: MindSpore's `{api}` holds the Parameters themselves, which require grad and follow `p.data = ...`
  returns: state
  samples:
    - code: |
        net, other = nn.PReLU(), nn.PReLU(init=0.5)
        state = net.state_dict()
        net.load_state_dict(other.state_dict())
        net.weight.data = torch.ones(1)
        result = [state, state["weight"].requires_grad, net.state_dict(keep_vars=True)["weight"] is net.weight]
    - code: result = list(nn.Sequential(nn.Linear(2, 3), nn.BatchNorm1d(3)).state_dict(prefix="a."))
  native:
    when: {self: renamed_weights}
    to: ms_support.torch_state(self, /, destination=None, prefix='', keep_vars=False)
    note: The state has PyTorch's keys and shapes, and not those of MindSpore's layers
    support: torch_state

torch.nn.Module.load_state_dict:
  sig: self, state_dict, strict=True, assign=False
  support: load_state_dict
  note: MindSpore's `{api}` gives each weight new memory, so views of it and a kept state_dict go stale
  returns: object
  samples:
    - code: |
        net = nn.Linear(2, 3)
        odd = net.load_state_dict({"weight": f32(3,2).data, "extra": f32(1).data}, False, assign=False)
        result = [net.weight.data, odd.missing_keys, odd.unexpected_keys]
  native: {support: load_torch_state}

torch.nn.Module.buffers:
  to: same
  returns: parameters
  samples:
    - code: result = list(nn.BatchNorm1d(3).buffers())

torch.nn.Module.named_buffers:
  to: same
  returns: named_parameters
  samples:
    - code: result = dict(nn.BatchNorm1d(3).named_buffers())

torch.nn.Module.get_buffer:
  to: same
  samples:
    - code: result = nn.Sequential(nn.BatchNorm1d(3)).get_buffer("0.running_var")

torch.nn.Module.apply:
  to: same
  returns: same
  samples:
    - code: |
        result = []
        nn.Sequential(nn.Linear(2, 3), nn.Tanh()).apply(lambda m: result.append(isinstance(m, nn.Linear)))

torch.nn.Module.register_forward_hook:
  aliases: [torch.nn.Module.register_forward_pre_hook]
  to: same
  returns: object
  sets: hooks
  samples:
    - code: |
        layer = nn.Tanh()
        layer.register_forward_pre_hook(lambda module, inputs: (inputs[0] + 1,))
        handle = layer.register_forward_hook(lambda module, inputs, output: output * 2)
        result = [layer(f32(2,3))]
        handle.remove()
        result.append(layer(f32(2,3)))

torch.nn.Module.register_state_dict_post_hook:
  aliases:
    - torch.nn.Module.register_load_state_dict_post_hook
    - torch.nn.Module.register_load_state_dict_pre_hook
    - torch.nn.Module.register_state_dict_pre_hook
  to: same
  returns: object
  samples:
    - code: |
        layer = nn.Tanh()
        layer.register_state_dict_post_hook(lambda module, state, *_: state.update(extra=torch.ones(1)))
        result = layer.state_dict()

torch.nn.Module.register_full_backward_hook:
  aliases: [torch.nn.Module.register_backward_hook]
  sig: self, hook, prepend=False
  to: .register_backward_hook(self, hook_fn)
  args: {hook: {name: hook_fn}, prepend: {only: ["False"], why: MindSpore runs hooks in the order of their registration}}
  note: MindSpore's register_backward_hook is PyTorch's full hook, and sees the gradients of the module's own inputs
  returns: object
  samples:
    - code: |
        layer, x, result = nn.Tanh(), f32(2,3).requires_grad_(), []
        layer.register_full_backward_hook(lambda module, inputs, outputs: result.append(inputs[0]), prepend=False)
        layer(x).sum().backward()

torch.nn.Module.register_full_backward_pre_hook:
  sig: self, hook, prepend=False
  to: .register_backward_pre_hook(self, hook_fn)
  args: {hook: {name: hook_fn}, prepend: {only: ["False"], why: MindSpore runs hooks in the order of their registration}}
  returns: object
  samples:
    - code: |
        layer, x = nn.Tanh(), f32(2,3).requires_grad_()
        layer.register_full_backward_pre_hook(lambda module, outputs: (outputs[0] * 2,), prepend=False)
        layer(x).sum().backward()
        result = x.grad

torch.nn.Module.zero_grad:
  sig: self, set_to_none=True
  support: zero_grad
  note: MindSpore keeps no gradients on a Cell; converted code keeps them in `grad` attributes
  returns: none
  samples:
    - code: |
        layer = nn.Linear(2, 3)
        layer(f32(4,2)).sum().backward()
        layer.zero_grad(set_to_none=False)
        result = [layer.weight.grad]
        layer.zero_grad()
        result.append(layer.weight.grad)

torch.nn.Module.requires_grad_:
  sig: self, requires_grad=True
  support: requires_grad_
  note: {mindspore: Cell has no such method, routine: true}
  returns: same
  samples:
    - code: result = nn.Linear(2, 3).requires_grad_(False).weight.requires_grad
