version: 1

# Packages that are built on PyTorch. Importing one is flagged.
transformers: {kind: namespace, unsupported: "its models are PyTorch modules; MindNLP (mindnlp.transformers) and MindOne (mindone.transformers) have MindSpore ones"}
diffusers: {kind: namespace, unsupported: "its models are PyTorch modules; MindOne (mindone.diffusers) has MindSpore ones"}
timm: {kind: namespace, unsupported: "its models and layers are PyTorch modules; MindCV (mindcv) has MindSpore ones, or convert timm's source with your project"}
lightning:
  kind: namespace
  aliases: [pytorch_lightning, ignite, accelerate, fastai]
  unsupported: it trains PyTorch modules; write the loop out, or use mindspore.train.Model with callbacks
torchmetrics: {kind: namespace, unsupported: "it takes PyTorch tensors; mindspore.train has the common metrics"}
torchaudio: {kind: namespace, unsupported: "it is built on PyTorch; mindspore.dataset.audio and MindAudio have counterparts"}
torchtext: {kind: namespace, unsupported: "it is built on PyTorch; mindspore.dataset.text has counterparts"}
torch_geometric:
  kind: namespace
  aliases: [torch_scatter, torch_sparse, torch_cluster]
  unsupported: it is built on PyTorch; MindSpore Graph Learning (mindspore_gl) and ops.unsorted_segment_sum are the nearest
apex:
  kind: namespace
  aliases: [deepspeed, fairscale, xformers, flash_attn, bitsandbytes]
  unsupported: it accelerates PyTorch alone; see mindspore.amp and mindspore.parallel
torchsummary:
  kind: namespace
  aliases: [torchinfo, thop, ptflops]
  unsupported: it inspects PyTorch modules; print the Cell, and sum the sizes of its get_parameters()
kornia:
  kind: namespace
  aliases: [clip, detectron2, efficientnet_pytorch, functorch, gpytorch, lpips, mmcv, mmengine, monai, open_clip, peft, pretrainedmodels, pytorch3d,
    segmentation_models_pytorch, sentence_transformers, torchdiffeq, albumentations.pytorch]
  unsupported: it is built on PyTorch; convert its source with your project
