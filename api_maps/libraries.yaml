version: 2

# Packages that are built on PyTorch. Importing one is flagged unless it is converted too.
# Any other that imports torch is found where it is installed. PACKAGE stands for the one imported.
transformers:
  kind: namespace
  aliases: [accelerate, albumentations.pytorch, clip, diffusers, efficientnet_pytorch, gpytorch, kornia, lpips, mmengine, monai, open_clip, peft,
    pretrainedmodels, ptflops, segmentation_models_pytorch, sentence_transformers, thop, timm, torchdiffeq, torchinfo, torchmetrics, torchsummary]
  unsupported: {why: the package is built on PyTorch, advice: "convert it too, with --with {package} or --with auto"}
lightning:
  kind: namespace
  aliases: [pytorch_lightning, ignite, fastai]
  unsupported:
    why: the package trains PyTorch modules
    advice: try --with {package}, or write the loop out, or use mindspore.train.Model with callbacks
torchaudio: {kind: namespace, unsupported: {why: the package is built on PyTorch, advice: "--with {package} converts its Python parts, and mindspore.dataset.audio and MindAudio have counterparts"}}
torchtext: {kind: namespace, unsupported: {why: the package is built on PyTorch, advice: "--with {package} converts its Python parts, and mindspore.dataset.text has counterparts"}}
torch_geometric: {kind: namespace, unsupported: {why: the package is built on PyTorch, advice: "try --with {package}, or MindSpore Graph Learning (mindspore_gl)"}}
detectron2:
  kind: namespace
  aliases: [mmcv, pytorch3d]
  unsupported:
    why: the package is built on PyTorch
    advice: --with {package} converts its Python parts, and not its compiled operators

# With `as_installed`, `--with auto` leaves a package alone. These are compiled against PyTorch.
torch_scatter:
  kind: namespace
  aliases: [torch_sparse, torch_cluster]
  as_installed: true
  unsupported:
    why: the package is compiled against PyTorch
    advice: Tensor.scatter_reduce and ops.unsorted_segment_sum are the nearest
apex:
  kind: namespace
  aliases: [deepspeed, fairscale, xformers, flash_attn, bitsandbytes, torch_xla, torch_npu, torchao, torchcodec, triton]
  as_installed: true
  unsupported: {why: the package accelerates PyTorch alone, advice: see mindspore.amp and mindspore.parallel}
functorch: {kind: namespace, as_installed: true, unsupported: {why: the package is a former name of torch.func, advice: "use that, and convert again"}}

# These need no PyTorch, and only take its tensors.
huggingface_hub:
  kind: namespace
  aliases: [einops, matplotlib, safetensors, scipy, sklearn, sympy, tensorboard, tensorboardX, wandb]
  as_installed: true
