version: 2

_file: &file {grad: false, why: A file holds no history}
_note: &note safetensors.torch needs PyTorch, so the support package reads and writes the same files

safetensors.torch:
  kind: namespace
  unsupported:
    why: the function works on PyTorch's tensors
    advice: use load_file, save_file, load_model, save_model or safe_open

safetensors.torch.save_file:
  sig: tensors, filename, metadata=None
  support: save_file
  returns: none
  note: *note
  samples:
    - code: &round_trip |
        import os, tempfile
        from safetensors.torch import load_file, save_file
        tensors = {"w": f32(2,3), "h": f32(3).bfloat16(), "n": i64(), "m": mask(3), "e": torch.zeros(0, 2), "d": f64(2)}
        with tempfile.TemporaryDirectory() as folder:
            save_file(tensors, path := os.path.join(folder, "a.safetensors"), {"format": "pt"})
            with open(path, "rb") as file:
                result = [file.read(), load_file(path, device="cpu")]
      <<: *file

safetensors.torch.load_file:
  sig: filename, device='cpu', *, backend='mmap'
  support: load_file
  returns: state
  note: *note
  samples: [{code: *round_trip, <<: *file}]

safetensors.torch.save:
  sig: tensors, metadata=None
  support: safetensors_bytes
  returns: object
  note: *note
  samples:
    - code: &in_memory |
        import safetensors.torch
        data = safetensors.torch.save({"w": f16(2,3), "n": u8(3)})
        result = [data, sorted(safetensors.torch.load(data).items())]
      <<: *file

safetensors.torch.load:
  sig: data
  support: load_safetensors_bytes
  returns: state
  note: *note
  samples: [{code: *in_memory, <<: *file}]

safetensors.torch.save_model:
  sig: model, filename, metadata=None, force_contiguous=True
  support: save_model
  returns: none
  note: *note
  samples:
    - code: &tied |
        import os, tempfile
        from safetensors.torch import load_file, load_model, save_model
        def tied():
            model = nn.Sequential(nn.Embedding(4, 3), nn.Linear(3, 4))
            model[1].weight = model[0].weight
            return model
        first, second, tokens = tied(), tied(), i64(2, high=4)
        with tempfile.TemporaryDirectory() as folder:
            save_model(first, path := os.path.join(folder, "a.safetensors"))
            missing, unexpected = load_model(second, path)
            result = [list(load_file(path)), sorted(missing), unexpected, first(tokens) - second(tokens)]
      <<: *file

safetensors.torch.load_model:
  sig: model, filename, strict=True, device='cpu', *, backend='mmap'
  support: load_model
  returns: object
  note: *note
  samples: [{code: *tied, <<: *file}]

safetensors.safe_open:
  aliases: [safetensors.torch.safe_open]
  sig: filename, framework, device='cpu', *, backend='mmap'
  support: safe_open
  returns: any
  note: With framework="pt" safe_open needs PyTorch, so the support package gives MindSpore's tensors
  samples:
    - code: |
        import os, tempfile
        from safetensors import safe_open
        from safetensors.torch import save_file
        with tempfile.TemporaryDirectory() as folder:
            save_file({"w": f32(4,3).bfloat16(), "n": i64(2)}, path := os.path.join(folder, "a.safetensors"), {"a": "b"})
            with safe_open(path, framework="pt") as file, safe_open(path, framework="np") as arrays:
                part = file.get_slice("w")
                result = [file.keys(), file.metadata(), part.get_shape(), part.get_dtype(), part[1:3, :2], part[...]]
                result += [file.get_tensor("n").size(0), arrays.get_tensor("n")]
      <<: *file

safetensors.torch.storage_ptr:
  sig: tensor
  support: storage_ptr
  returns: int
  note: *note
  samples:
    - code: &storage |
        from safetensors.torch import storage_ptr, storage_size
        x = f32(2,3)
        result = [storage_ptr(x) == storage_ptr(x[1]), storage_ptr(x) == storage_ptr(x + 1), storage_size(x[1])]
      <<: *file

safetensors.torch.storage_size:
  sig: tensor
  support: storage_size
  returns: int
  note: *note
  samples: [{code: *storage, <<: *file}]
