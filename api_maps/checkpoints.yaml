version: 2

torch.serialization:
  kind: namespace
  unsupported: {why: ms_support.load and ms_support.save have no such setting, advice: remove the call}

torch.save:
  aliases: [torch.serialization.save]
  sig: >-
    obj, f, pickle_module=None, pickle_protocol=2, _use_new_zipfile_serialization=True,
    _disable_byteorder_record=False
  cases:
    - {sig: "obj, f", when: {obj: state_dict}, to: ms_support.save_state}
  support: save
  look_alikes:
    ms.save_checkpoint: it adds .ckpt to the name, fails on nested dicts, and leaves out a Cell's buffers
  returns: none
  note: The file always has PyTorch's zip layout, and views of one tensor are saved as separate copies
  samples:
    - code: |
        import os, tempfile
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, "run.pt")
            torch.save({"epoch": 3, "tensors": [f32(2,3).T, i64(2), mask(3), f16()]}, path)
            result = [os.listdir(folder), torch.load(path, map_location="cpu")]
      grad: false
      why: A file holds no history
    - code: |
        import io
        net, file = nn.BatchNorm1d(3), io.BytesIO()
        torch.save(net.state_dict(), file)
        result = torch.load(io.BytesIO(file.getvalue()))
      grad: false
      why: A file holds no history

torch.load:
  aliases: [torch.serialization.load]
  sig: f, map_location=None, pickle_module=None, *, weights_only=None, mmap=None, encoding='utf-8'
  cases:
    - {when: {f: model_file}, to: ms_support.load_whole}
  support: load
  look_alikes:
    ms.load_checkpoint: it cannot read PyTorch's files
  returns: any
  note:
    - MindSpore cannot read PyTorch's files, so the support package does, and a pickled module comes back as a Cell
    - {given: [map_location, mmap], mindspore: "`map_location` and `mmap` have no effect"}
  samples:
    - code: &whole_model |
        import io
        model, images = nn.Sequential(nn.Conv2d(1, 2, 2), nn.BatchNorm2d(2), nn.ReLU()), f32(2,1,3,3)
        torch.save(model, file := io.BytesIO())
        file.seek(0)
        with torch.serialization.safe_globals([nn.Sequential, nn.Conv2d, nn.BatchNorm2d, nn.ReLU]):
            loaded = torch.load(file)
        result = [list(loaded.state_dict()), loaded.training, loaded(images) - model(images)]
      grad: false
      why: The two frameworks start from other weights
    - code: |
        import collections, fractions, io
        torch.save({"a": collections.defaultdict(collections.deque), "b": fractions.Fraction(1, 3)}, file := io.BytesIO())
        result = str(torch.load(io.BytesIO(file.getvalue()), weights_only=False)["b"])

torch.serialization.set_crc32_options:
  sig: compute_crc32
  template: None
  returns: none
  note: ms_support.save always writes checksums
  samples: [{code: "result = torch.serialization.set_crc32_options(True)"}]

torch.serialization.safe_globals:
  sig: safe_globals
  support: safe_globals
  returns: object
  note: &listed The list of safe classes is ms_support.load's, where a Cell that ms_support.save wrote needs no listing
  samples: [{code: *whole_model, grad: false, why: The two frameworks start from other weights}]

torch.serialization.add_safe_globals:
  sig: safe_globals
  support: add_safe_globals
  returns: none
  note: *listed
  samples:
    - code: |
        import argparse, io
        torch.serialization.add_safe_globals([argparse.Namespace])
        torch.save(argparse.Namespace(rate=0.1), file := io.BytesIO())
        result = torch.load(io.BytesIO(file.getvalue()), weights_only=True).rate

torch.serialization.get_safe_globals:
  sig: ""
  support: get_safe_globals
  returns: list
  note: *listed
  samples:
    - code: &listing |
        import argparse, fractions
        kept, entries = torch.serialization.get_safe_globals(), [argparse.Namespace, (fractions.Fraction, "a.b")]
        torch.serialization.clear_safe_globals()
        torch.serialization.add_safe_globals(entries * 2)
        result = sorted(map(str, torch.serialization.get_safe_globals()))
        torch.serialization.clear_safe_globals()
        result.append(len(torch.serialization.get_safe_globals()))
        torch.serialization.add_safe_globals(kept)

torch.serialization.clear_safe_globals:
  sig: ""
  support: clear_safe_globals
  returns: none
  note: *listed
  samples: [code: *listing]
