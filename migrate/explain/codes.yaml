# What each code means. An example is the body of `def example(x: torch.Tensor, other):`, and must
# give its code.
version: 1

TM001:
  text: >-
    Python cannot parse the file: it may be Python 2, hold merge markers, or have bytes that its
    encoding does not allow. The finding has the line and the cause. Fix the file and convert again.
TM002:
  text: >-
    This is a fault of tomind's, and it cost only this file. Convert the file by hand, and report
    the message with the file.
TM003:
  text: >-
    The file is larger or more deeply nested than tomind takes; the finding names the limit. Split
    it, or move generated data out of it.
TM004:
  text: >-
    The output's copy is not the one that the last run wrote, so the new version was put beside it.
    Merge the two, or pass `--force` to overwrite. An edited file of `ms_support` also gains the
    definitions that it lacked, and stays even if nothing needs it.
TM005:
  text: >-
    A file could not be read or written, or was left out although the project imports it. The
    finding has the cause. Remove that, and convert again.
TM006:
  text: What git ignores is seldom source. If the output needs it, pass `--no-gitignore`.
TM007:
  text: >-
    The output has a link to the source's data, so a write through it changes the original. Copy
    the data if the output is to be moved.
TM008:
  text: In a requirements file, PyTorch was replaced by MindSpore and the NumPy that it needs.
TM009:
  text: >-
    Only requirements files are rewritten. In this list, replace PyTorch by what the finding names.
TM010:
  text: >-
    The source folder is a package that imports itself by name, and the output folder has another
    name. Give an `--out` that ends in the package's name.
TM011:
  text: >-
    MindSpore's `msrun` starts the processes in place of `torchrun`. The script gets the same
    arguments and variables, and the command has the same output and exit status.
TM012:
  text: >-
    The command is kept as it was, since `msrun` lacks something that it asks for, such as restarts
    or an elastic size. Give it a fixed number of processes, and convert again.
TM101:
  text: >-
    MindSpore's API takes this argument in another form, or has another default for it. The call
    was rewritten to compute what PyTorch's did. Keep the arguments that were added.
  example: pool = nn.MaxPool2d(2)
TM102:
  text: >-
    MindSpore's API of that name or purpose behaves differently, so another spelling or a function
    of `ms_support` was written. Read the note before you simplify the line.
  example: value, gate = torch.split(x, 8, dim=1)
TM103:
  text: >-
    A MindSpore process computes on one device, which `ms.set_device` chooses, so a tensor takes no
    `device=`.
  example: zeros = torch.zeros(2, 3, device=x.device)
TM104:
  text: >-
    On CPU, MindSpore's in-place methods may leave their target unchanged, and `+=` only rebinds the
    name. Where something else can see the write, `ms_support` performs it.
  example: x.add_(1)
TM105:
  text: >-
    A new Module is in training mode, and a new Cell is not. Without the added line, a model that
    never calls `train()` would skip its training branches.
  example: |
    class Net(nn.Module):
        def __init__(self):
            super().__init__()
TM106:
  text: >-
    Cell uses this name itself, so the attribute has a trailing underscore wherever the project uses
    it. Its `state_dict` key is as before. Code outside the project must use the new name.
  example: |
    class Net(nn.Module):
        def __init__(self):
            super().__init__()
            self.cells = nn.ModuleList()
TM107:
  text: >-
    The forward pass is not provably in one block, so `backward()` stays, on MindSpore's eager tape.
    The gradients are PyTorch's, but the tape is private API of MindSpore. The note names the
    obstacle, or the line elsewhere that needs the tape; remove it to get `value_and_grad`.
  example: x.sum().backward()
TM108:
  text: >-
    The method differs between the frameworks, and the code does not show whether the receiver is a
    tensor. `ms_support` tests that on each call, and leaves other objects alone. It takes
    MindSpore's spelling where the data flow shows a tensor for which that is right.
  example: spread = other.std()
TM109:
  text: >-
    MindSpore refuses this operand or index, or gives another result for it, so it goes through
    `ms_support`.
  example: flipped = ~x.long()
TM110:
  text: >-
    The forward pass became a function, which `value_and_grad` differentiates. The gradients are
    then added to each weight's `.grad`, where the optimizer finds them.
  example: |
    model = nn.Linear(3, 1)
    loss = model(torch.ones(2, 3)).sum()
    loss.backward()
TM111:
  text: >-
    A few things hold for a whole process: the default dtype, second derivatives, and hooks that can
    see what a layer writes in place. The note names the line that sets one, and so decides how this
    line converts.
  example: |
    torch.set_default_dtype(torch.float64)
    zeros = torch.zeros(2)
TM121:
  text: >-
    With `--style native`, an argument that tomind cannot see goes to MindSpore's own API, which
    takes fewer kinds: a Python int but not NumPy's, a tuple but not a list. If the line raises,
    convert the value there.
TM122:
  text: >-
    With `--style native`, a tensor of unknown dtype goes to MindSpore's own API, which does not
    promote integers or mixed dtypes, and may round a Python number to float32. If the line raises,
    cast the tensor there.
TM123:
  text: >-
    With `--style native`, a tensor of unknown size goes to MindSpore's own API, which raises if it
    is empty. Where PyTorch's result is then NaN, as a mean is, MindSpore's result may be any number.
TM124:
  text: >-
    With `--style native`, a layer is MindSpore's own, which takes fewer inputs than PyTorch's: few
    take float64, an empty tensor or one with no batch axis. If it raises, reshape or cast the input.
TM125:
  text: >-
    With `--style native`, a norm has `gamma`, `beta`, `moving_mean` and `moving_variance`, and an
    embedding has `embedding_table`. Converted code and `tomind weights --model` map
    PyTorch's names to those.
TM201:
  text: >-
    The line runs, and in the case that the finding names its result is not PyTorch's. Check that
    case, if need be with `tomind verify`, and then settle the finding.
  example: net = nn.DataParallel(nn.ReLU())
TM202:
  text: >-
    tomind cannot tell whether this code works on PyTorch's objects, and has no form of it that is
    right either way. If it does not, settle the finding. If it does, annotate the receiver and
    convert again, or follow the finding's advice.
TM203:
  text: >-
    The package takes and returns PyTorch's tensors, so it cannot work with converted code. The
    import is kept, since parts such as tokenizers need no tensors. Convert the package too, with
    `--with`. For one that is compiled against PyTorch, the finding names MindSpore's counterpart.
  example: import timm
TM204:
  text: >-
    MindSpore does not list the device among those that have this API. Run the code there with
    `tomind verify --device`, and replace the call if it raises.
TM210:
  text: >-
    With `--jit`: the line is part of a `construct`, and is right in eager mode, but MindSpore's
    compiler refuses it, would leave it out of the graph, or makes no write in place. The finding says what to write.
TM211:
  text: >-
    With `--style native`, a sum or a product of matrices is MindSpore's own, which on CPU leaves
    the result unset when there is nothing to add up. If no selection or slice can leave the tensor
    empty, settle the finding; `--ignore TM211` settles all.
TM212:
  text: >-
    With `--style native`, a cross entropy is MindSpore's own, which is NaN where any score is
    `-inf`. If scores are masked that way, use a large negative number instead.
TM213:
  text: >-
    With `--style native`, a tensor of unknown dtype goes to an API of MindSpore's that takes other
    dtypes than float32 and then gives other results than PyTorch's. Check the dtype.
TM214:
  text: >-
    `value_and_grad` gives zeros for a weight that the loss does not use, where PyTorch has no
    gradient and skips the weight. Weight decay and momentum then move it. If some steps leave
    weights unused, keep those out of the optimizer, or convert with `--style auto`.
TM301:
  text: >-
    tomind knows nothing about this name. The file still imports, and the line raises `NotConverted`
    when it is reached. Rewrite it in the output, or write a table entry and pass `--maps`.
  example: y = torch.function_of_a_later_release(x)
TM302:
  text: >-
    MindSpore has nothing that does the same. The file still imports, and the line raises
    `NotConverted` when it is reached. The finding says what to write instead.
  example: model = torch.jit.load("model.pt")
TM303:
  text: >-
    The API converts, but not as it is used here. The line raises `NotConverted` when it is reached.
    `tomind explain` lists the forms that convert.
  example: y = torch.tanh(x, order="last")
TM304:
  text: >-
    `--grad functional` allows only `value_and_grad`, which needs the whole forward pass in one
    block. Remove the obstacle that the finding names, or convert with `--grad auto`.
