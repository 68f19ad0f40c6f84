version: 2

tensorboardX.SummaryWriter:
  kind: bridge
  aliases: [tensorboardX.writer.SummaryWriter]
  support: writing_tensors
  returns: object
  note: tensorboardX takes PyTorch's tensors and no others, so it is given arrays; add_graph gives a warning
  samples:
    - code: |
        import functools, tempfile
        from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
        from tensorboardX import SummaryWriter
        class Logger(SummaryWriter):
            def log(self, weights):
                super().add_histogram("weights", weights, 1)
        x = f32(3,4,5)
        with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
            with SummaryWriter(first) as writer, Logger(second) as logger, functools.partial(SummaryWriter, write_to_disk=False)() as idle:
                idle.add_scalar("loss", x.min())
                writer.add_images("list", [x.sigmoid(), x.cos().abs()], dataformats="CHW")
                writer.add_scalar("loss", x.max(), 3)
                writer.add_image("image", img_tensor=x.abs().clamp(max=1))
                logger.log(x)
            events, others = EventAccumulator(first).Reload(), EventAccumulator(second).Reload()
            result = [events.Scalars("loss")[0].value, events.Images("image")[0].encoded_image_string]
            result.append(events.Images("list")[0].width)
            result.append(others.Histograms("weights")[0].histogram_value.bucket)
      grad: false
      why: A log holds no history

wandb.init:
  kind: bridge
  support: logging_tensors
  returns: object
  note: wandb logs PyTorch's tensors and no others, so the run is given arrays
  samples:
    - code: |
        import types, unittest.mock
        # A real run starts a service. This one only encodes what it is given, as a real one does.
        run = types.SimpleNamespace(log=wandb.util.json_dumps_safer_history)
        with unittest.mock.patch.multiple(wandb, init=lambda: run, log=run.log):
            result = [wandb.init().log({"loss": torch.tensor(0.5)}), wandb.log({"a": {"b": torch.arange(3)}})]

wandb.watch:
  kind: bridge
  support: not_watching
  returns: object
  note: wandb.watch needs PyTorch
  review:
    why: wandb.watch works on PyTorch's modules alone, and now only warns
    advice: log wandb.Histogram(weight) for those that you follow
  samples:
    - code: |
        result = callable(lambda model: wandb.watch(model))
      expect: TM201

wandb.Image:
  kind: bridge
  support: channels_first
  returns: any
  note: wandb reads the channels first in PyTorch's tensors, and last in all others
  samples:
    - code: "result = np.array(wandb.Image(u8(3,4,5, high=255)).image)"

wandb.Histogram:
  kind: bridge
  aliases: [wandb.Audio, wandb.Table, wandb.Video]
  support: taking_tensors
  returns: any
  note: wandb takes PyTorch's tensors and no others, so it is given arrays
  samples:
    - code: "result = wandb.Histogram(torch.tensor([1.0, 2.0, 2.5]), num_bins=3).histogram"
