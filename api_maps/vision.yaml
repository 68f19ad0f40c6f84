version: 2

# The samples need torchvision; where it is missing, they are converted and not compared.

torchvision:
  kind: namespace
  unsupported:
    why: This part of torchvision converts from its source
    advice: add --with torchvision, and --python if it is installed elsewhere

torchvision.transforms.transforms:
  kind: namespace
  same_as: torchvision.transforms

# These entries take one image at a time. The source takes labels and boxes with it.
torchvision.transforms.v2:
  kind: namespace
  same_as: torchvision.transforms
  if_converted: source

torchvision.transforms.v2.functional:
  kind: namespace
  same_as: torchvision.transforms.functional

torchvision.datasets.folder:
  kind: namespace
  aliases:
    - torchvision.datasets.cifar
    - torchvision.datasets.fakedata
    - torchvision.datasets.mnist
    - torchvision.datasets.vision
  same_as: torchvision.datasets

torchvision.ops.boxes:
  kind: namespace
  same_as: torchvision.ops

torchvision.__version__:
  kind: value
  template: "'0.29.1'"
  returns: str
  if_converted: source
  note: The version is that of the torchvision release whose behaviour ms_support follows
  samples: [{code: "result = int(torchvision.__version__.split('.')[1]) > 7"}]

torchvision._is_tracing:
  sig: ""
  template: "False"
  returns: bool
  samples: [{code: "result = bool(torchvision._is_tracing())"}]

# Transforms

torchvision.transforms.Compose:
  kind: class
  sig: transforms
  support: Compose
  returns: object
  members: {transforms: list}
  note: MindSpore's Compose returns a tuple, and works on arrays
  samples:
    - code: &pipeline |
        import torchvision.transforms as T
        steps = [T.ToPILImage(), T.Resize(4, T.InterpolationMode.BICUBIC), T.CenterCrop(3)]
        steps += [T.ToTensor(), T.Lambda(lambda image: image.mul(2))]
        result = T.Compose(steps)(u8(3,5,7, high=200))

torchvision.transforms.ToTensor:
  kind: class
  sig: ""
  support: ToTensor
  returns: object
  note: MindSpore's ToTensor returns a NumPy array
  samples: [{code: *pipeline}]

torchvision.transforms.ToPILImage:
  kind: class
  sig: mode=None
  support: ToPILImage
  returns: object
  note: &arrays >-
    MindSpore's vision operators work on [H, W, C] arrays, and the support package's on Pillow images and [C, H, W]
    tensors
  samples: [{code: *pipeline}]

torchvision.transforms.Lambda:
  kind: class
  sig: lambd
  support: Lambda
  returns: object
  note: *arrays
  samples: [{code: *pipeline}]

torchvision.transforms.InterpolationMode:
  kind: value
  aliases: [torchvision.transforms.functional.InterpolationMode]
  support: InterpolationMode
  returns: object
  note: MindSpore calls these modes Inter, and numbers them in another way
  samples: [{code: *pipeline}]

torchvision.transforms.PILToTensor:
  kind: class
  sig: ""
  support: PILToTensor
  returns: object
  note: *arrays
  samples:
    - code: |
        import torchvision.transforms as T
        result = T.PILToTensor()(T.ToPILImage()(u8(3,5,7, high=200)))

torchvision.transforms.v2.ToImage:
  kind: layer
  sig: ""
  support: ToImage
  returns: any_tensor
  note: The transform takes one image and gives a plain tensor, since there are no tv_tensors
  samples:
    - code: &newer |
        from torchvision.transforms import v2
        steps = [v2.ToImage(), v2.ToDtype(torch.float32, scale=True), v2.Normalize([0.5], [2])]
        result = v2.Compose(steps)(np.arange(24, dtype="uint8").reshape(2, 4, 3))

torchvision.transforms.v2.ToDtype:
  kind: layer
  sig: dtype, scale=False
  support: ToDtype
  returns: any
  note: The transform takes one image and gives a plain tensor, since there are no tv_tensors
  samples: [{code: *newer}]

torchvision.transforms.Normalize:
  kind: layer
  sig: mean, std, inplace=False
  support: Normalize
  note: MindSpore's Normalize expects channels last
  samples:
    - code: |
        result = torchvision.transforms.Normalize((0.1, 0.2, 0.3), (1, 2, 3))(unit(3,5,7))
  native:
    sig: mean, std
    to: ms_support.Standardize
    isinstance: ms_support.Standardize

torchvision.transforms.ConvertImageDtype:
  kind: layer
  sig: dtype=torch.float32
  support: ConvertImageDtype
  returns: any_tensor
  note: *arrays
  samples:
    - code: |
        result = torchvision.transforms.ConvertImageDtype(torch.float32)(u8(3,5,7, high=200))

torchvision.transforms.Resize:
  kind: layer
  sig: size, interpolation=InterpolationMode.BILINEAR, max_size=None, antialias=True
  support: Resize
  returns: any
  note: &rounding On a tensor, a value that lies halfway may round the other way
  samples: [{code: "result = torchvision.transforms.Resize((3, 9))(unit(3,5,7))"}]

torchvision.transforms.CenterCrop:
  kind: layer
  sig: size
  support: CenterCrop
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.CenterCrop((2, 8))(unit(3,5,7))"}]

torchvision.transforms.FiveCrop:
  kind: layer
  sig: size
  support: FiveCrop
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.FiveCrop(2)(unit(3,5,7))"}]

torchvision.transforms.TenCrop:
  kind: layer
  sig: size, vertical_flip=False
  support: TenCrop
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.TenCrop((2, 3), True)(unit(3,5,7))"}]

torchvision.transforms.Pad:
  kind: layer
  sig: padding, fill=0, padding_mode='constant'
  support: Pad
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.Pad((1, 2), 1)(unit(3,5,7))"}]

torchvision.transforms.Grayscale:
  kind: layer
  sig: num_output_channels=1
  support: Grayscale
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.Grayscale(3)(unit(3,5,7))"}]

torchvision.transforms.RandomHorizontalFlip:
  kind: layer
  sig: p=0.5
  support: RandomHorizontalFlip
  returns: any
  note: &draws >-
    MindSpore's transform takes [H, W, C] arrays, and the support package's makes torchvision's draws for the same
    seed
  samples: [{code: "result = torchvision.transforms.RandomHorizontalFlip(1.0)(unit(3,5,7))"}]

torchvision.transforms.RandomVerticalFlip:
  kind: layer
  sig: p=0.5
  support: RandomVerticalFlip
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomVerticalFlip(1.0)(unit(3,5,7))"}]

torchvision.transforms.RandomCrop:
  kind: layer
  sig: size, padding=None, pad_if_needed=False, fill=0, padding_mode='constant'
  support: RandomCrop
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomCrop((7, 9), padding=1)(unit(3,5,7))"}]

torchvision.transforms.RandomResizedCrop:
  kind: layer
  sig: >-
    size, scale=(0.08, 1.0), ratio=(3 / 4, 4 / 3), interpolation=InterpolationMode.BILINEAR,
    antialias=True
  support: RandomResizedCrop
  returns: any
  note: *draws
  samples:
    - code: |
        result = torchvision.transforms.RandomResizedCrop(3, (2, 2), (1, 1))(unit(3,5,7))

torchvision.transforms.RandomRotation:
  kind: layer
  sig: degrees, interpolation=InterpolationMode.NEAREST, expand=False, center=None, fill=0
  support: RandomRotation
  returns: any
  note: *draws
  samples:
    - code: |
        result = torchvision.transforms.RandomRotation((20, 20), expand=True)(unit(3,5,7))

torchvision.transforms.RandomAffine:
  kind: layer
  sig: >-
    degrees, translate=None, scale=None, shear=None, interpolation=InterpolationMode.NEAREST,
    fill=0, center=None
  support: RandomAffine
  returns: any
  note: *draws
  samples:
    - code: |
        result = torchvision.transforms.RandomAffine((20, 20), None, (2, 2), (9, 9))(unit(3,5,7))

torchvision.transforms.RandomPerspective:
  kind: layer
  sig: distortion_scale=0.5, p=0.5, interpolation=InterpolationMode.BILINEAR, fill=0
  support: RandomPerspective
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomPerspective(0.0, 1.0)(unit(3,5,7))"}]

torchvision.transforms.ColorJitter:
  kind: layer
  sig: brightness=0, contrast=0, saturation=0, hue=0
  support: ColorJitter
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.ColorJitter(hue=(0.2, 0.2))(unit(3,5,7))"}]

torchvision.transforms.GaussianBlur:
  kind: layer
  sig: kernel_size, sigma=(0.1, 2.0)
  support: GaussianBlur
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.GaussianBlur((3, 5), 1.5)(unit(3,5,7))"}]

torchvision.transforms.RandomGrayscale:
  kind: layer
  sig: p=0.1
  support: RandomGrayscale
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomGrayscale(1.0)(unit(3,5,7))"}]

torchvision.transforms.RandomInvert:
  kind: layer
  sig: p=0.5
  support: RandomInvert
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomInvert(1.0)(unit(3,5,7))"}]

torchvision.transforms.RandomAutocontrast:
  kind: layer
  sig: p=0.5
  support: RandomAutocontrast
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomAutocontrast(1.0)(u8(3,5,7, high=200))"}]

torchvision.transforms.RandomEqualize:
  kind: layer
  sig: p=0.5
  support: RandomEqualize
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomEqualize(1.0)(u8(1,20,30, high=99))"}]

torchvision.transforms.RandomPosterize:
  kind: layer
  sig: bits, p=0.5
  support: RandomPosterize
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomPosterize(3, 1.0)(u8(3,5,7, high=200))"}]

torchvision.transforms.RandomSolarize:
  kind: layer
  sig: threshold, p=0.5
  support: RandomSolarize
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomSolarize(0.5, 1.0)(unit(3,5,7))"}]

torchvision.transforms.RandomAdjustSharpness:
  kind: layer
  sig: sharpness_factor, p=0.5
  support: RandomAdjustSharpness
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomAdjustSharpness(2, 1.0)(unit(3,5,7))"}]

torchvision.transforms.RandomApply:
  kind: layer
  sig: transforms, p=0.5
  support: RandomApply
  returns: any
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomApply([abs], 1.0)(f32(3,5,7))"}]

torchvision.transforms.RandomErasing:
  kind: layer
  sig: p=0.5, scale=(0.02, 0.33), ratio=(0.3, 3.3), value=0, inplace=False
  support: RandomErasing
  note: *draws
  samples:
    - code: |
        erase = torchvision.transforms.RandomErasing(1.0, (0.2, 0.2), (2, 2), value=(1, 2, 3))
        result = erase(torch.zeros(3, 8, 5)).sum(dim=(1, 2))

torchvision.transforms.RandomChoice:
  kind: class
  sig: transforms, p=None
  support: RandomChoice
  returns: object
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomChoice([abs, len], [0, 3])(f32(3,5))"}]

torchvision.transforms.RandomOrder:
  kind: class
  sig: transforms
  support: RandomOrder
  returns: object
  note: *draws
  samples: [{code: "result = torchvision.transforms.RandomOrder([abs, torch.square])(f32(3,5))"}]

# These three draw otherwise in v2.

torchvision.transforms.v2.RandomCrop:
  kind: layer
  sig: size, padding=None, pad_if_needed=False, fill=0, padding_mode='constant'
  support: RandomCropV2
  returns: any
  note: *draws
  samples: [{code: "from torchvision.transforms import v2; result = v2.RandomCrop(5)(unit(3,5,7))"}]

torchvision.transforms.v2.RandomChoice:
  kind: class
  sig: transforms, p=None
  support: RandomChoiceV2
  returns: object
  note: *draws
  samples: [{code: "from torchvision.transforms import v2; result = v2.RandomChoice([abs, len])(f32(3,5))"}]

torchvision.transforms.v2.RandomOrder:
  kind: class
  sig: transforms
  support: RandomOrderV2
  returns: object
  note: *draws
  samples: [{code: "from torchvision.transforms import v2; result = v2.RandomOrder([abs, torch.neg])(f32(3,5))"}]

# transforms.functional

torchvision.transforms.functional.to_tensor:
  sig: pic
  support: to_tensor
  returns: any_tensor
  note: *arrays
  samples:
    - code: &pillow |
        import torchvision.transforms.functional as TF
        image = TF.to_pil_image(unit(3,5,7))
        result = [TF.to_tensor(image), TF.pil_to_tensor(image), TF.to_tensor(np.ones((2, 3)))]

torchvision.transforms.functional.pil_to_tensor:
  sig: pic
  support: pil_to_tensor
  returns: any_tensor
  note: *arrays
  samples: [{code: *pillow}]

torchvision.transforms.functional.to_pil_image:
  sig: pic, mode=None
  support: to_pil_image
  returns: object
  note: *arrays
  samples: [{code: *pillow}]

torchvision.transforms.v2.functional.to_image:
  sig: inpt
  support: to_image
  returns: any
  note: The transform takes one image and gives a plain tensor, since there are no tv_tensors
  samples:
    - code: &newer_functions |
        from torchvision.transforms.v2 import functional
        result = functional.to_dtype(functional.to_image(np.ones((2, 4, 3), "uint8")))

torchvision.transforms.v2.functional.to_dtype:
  sig: inpt, dtype=torch.float32, scale=False
  support: image_to_dtype
  returns: any
  note: The transform takes one image and gives a plain tensor, since there are no tv_tensors
  samples: [{code: *newer_functions}]

torchvision.transforms.functional.convert_image_dtype:
  sig: image, dtype=torch.float32
  support: convert_image_dtype
  returns: any_tensor
  note: *arrays
  samples:
    - code: |
        result = torchvision.transforms.functional.convert_image_dtype(unit(3,5,7), torch.uint8)

torchvision.transforms.functional.get_dimensions:
  sig: img
  support: get_dimensions
  returns: list
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.get_dimensions(unit(3,5,7))"}]

torchvision.transforms.functional.get_image_size:
  sig: img
  support: get_image_size
  returns: list
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.get_image_size(unit(3,5,7))"}]

torchvision.transforms.functional.get_image_num_channels:
  sig: img
  support: get_image_num_channels
  returns: int
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.get_image_num_channels(unit(3,5,7))"}]

torchvision.transforms.functional.normalize:
  sig: tensor, mean, std, inplace=False
  support: image_normalize
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.normalize(unit(3,5,7), [0.5], [0.2])"}]

torchvision.transforms.functional.resize:
  sig: img, size, interpolation=InterpolationMode.BILINEAR, max_size=None, antialias=True
  support: image_resize
  returns: any
  note: *rounding
  samples:
    - code: |
        result = torchvision.transforms.functional.resize(unit(3,5,7), 3, antialias=False)

torchvision.transforms.functional.pad:
  sig: img, padding, fill=0, padding_mode='constant'
  support: image_pad
  returns: any
  note: *arrays
  samples:
    - code: |
        result = torchvision.transforms.functional.pad(unit(3,5,7), [1, 2, 3, 0], 0, 'reflect')

torchvision.transforms.functional.crop:
  sig: img, top, left, height, width
  support: image_crop
  returns: any
  note: The result is a copy, where torchvision gives a view of a tensor
  samples: [{code: "result = torchvision.transforms.functional.crop(unit(3,5,7), -1, 2, 3, 7)"}]

torchvision.transforms.functional.center_crop:
  sig: img, output_size
  support: center_crop
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.center_crop(unit(3,5,7), 3)"}]

torchvision.transforms.functional.resized_crop:
  sig: >-
    img, top, left, height, width, size, interpolation=InterpolationMode.BILINEAR, antialias=True
  support: resized_crop
  returns: any
  note: *rounding
  samples:
    - code: |
        result = torchvision.transforms.functional.resized_crop(unit(3,5,7), 1, 2, 3, 4, [5, 2])

torchvision.transforms.functional.hflip:
  aliases: [torchvision.transforms.v2.functional.horizontal_flip]
  sig: img
  support: hflip
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.hflip(unit(3,5,7))"}]

torchvision.transforms.functional.vflip:
  aliases: [torchvision.transforms.v2.functional.vertical_flip]
  sig: img
  support: vflip
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.vflip(unit(3,5,7))"}]

torchvision.transforms.functional.five_crop:
  sig: img, size
  support: five_crop
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.five_crop(unit(3,5,7), 2)"}]

torchvision.transforms.functional.ten_crop:
  sig: img, size, vertical_flip=False
  support: ten_crop
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.ten_crop(unit(3,5,7), 2)"}]

torchvision.transforms.functional.rotate:
  sig: img, angle, interpolation=InterpolationMode.NEAREST, expand=False, center=None, fill=None
  support: image_rotate
  returns: any
  note: *rounding
  samples: [{code: "result = torchvision.transforms.functional.rotate(unit(3,5,7), 25, fill=[1.0])"}]

torchvision.transforms.functional.affine:
  sig: >-
    img, angle, translate, scale, shear, interpolation=InterpolationMode.NEAREST, fill=None,
    center=None
  support: image_affine
  returns: any
  note: *rounding
  samples:
    - code: |
        result = torchvision.transforms.functional.affine(unit(3,5,7), 25, [1, 0], 1.5, [5, 9])

torchvision.transforms.functional.perspective:
  sig: img, startpoints, endpoints, interpolation=InterpolationMode.BILINEAR, fill=None
  support: image_perspective
  returns: any
  note: *rounding
  samples:
    - code: |
        corners, moved = [[0, 0], [6, 0], [6, 4], [0, 4]], [[1, 1], [5, 0], [6, 3], [0, 4]]
        result = torchvision.transforms.functional.perspective(unit(3,5,7), corners, moved)

torchvision.transforms.functional.adjust_brightness:
  sig: img, brightness_factor
  support: adjust_brightness
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.adjust_brightness(unit(3,5,7), 1.4)"}]

torchvision.transforms.functional.adjust_contrast:
  sig: img, contrast_factor
  support: adjust_contrast
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.adjust_contrast(unit(3,5,7), 0.6)"}]

torchvision.transforms.functional.adjust_saturation:
  sig: img, saturation_factor
  support: adjust_saturation
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.adjust_saturation(unit(3,5,7), 1.5)"}]

torchvision.transforms.functional.adjust_hue:
  sig: img, hue_factor
  support: adjust_hue
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.adjust_hue(unit(3,5,7), -0.3)"}]

torchvision.transforms.functional.adjust_gamma:
  sig: img, gamma, gain=1
  support: adjust_gamma
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.adjust_gamma(unit(3,5,7), 1.5, 0.8)"}]

torchvision.transforms.functional.adjust_sharpness:
  sig: img, sharpness_factor
  support: adjust_sharpness
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.adjust_sharpness(unit(3,5,7), 2)"}]

torchvision.transforms.functional.rgb_to_grayscale:
  aliases: [torchvision.transforms.functional.to_grayscale]
  sig: img, num_output_channels=1
  support: rgb_to_grayscale
  returns: any
  note: >-
    Three channels come out whenever three are asked for, where torchvision's first API leaves a tensor of one channel
    as it is
  samples: [{code: "result = torchvision.transforms.functional.rgb_to_grayscale(unit(3,5,7))"}]

torchvision.transforms.functional.gaussian_blur:
  sig: img, kernel_size, sigma=None
  support: gaussian_blur
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.gaussian_blur(unit(3,5,7), 3)"}]

torchvision.transforms.functional.invert:
  sig: img
  support: image_invert
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.invert(unit(3,5,7))"}]

torchvision.transforms.functional.posterize:
  sig: img, bits
  support: posterize
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.posterize(u8(3,5,7, high=200), 2)"}]

torchvision.transforms.functional.solarize:
  sig: img, threshold
  support: solarize
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.solarize(unit(3,5,7), 0.5)"}]

torchvision.transforms.functional.autocontrast:
  sig: img
  support: autocontrast
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.autocontrast(u8(3,5,7, high=200))"}]

torchvision.transforms.functional.equalize:
  sig: img
  support: equalize
  returns: any
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.equalize(u8(1,20,30, high=99))"}]

torchvision.transforms.functional.erase:
  sig: img, i, j, h, w, v, inplace=False
  support: image_erase
  note: *arrays
  samples: [{code: "result = torchvision.transforms.functional.erase(unit(3,5,7), 1, 2, 2, 3, 0)"}]

# Datasets

torchvision.datasets.MNIST:
  kind: class
  sig: root, train=True, transform=None, target_transform=None, download=False
  support: MNIST
  returns: object
  members: &idx_members {classes: list, class_to_idx: object, data: int_tensor, targets: int_tensor}
  note: &stored >-
    MindSpore's datasets have another interface; the support package's version reads and downloads the same files
  samples:
    - code: &idx |
        import pathlib, struct, tempfile
        from torchvision.datasets import KMNIST, MNIST, FashionMNIST
        result = []
        with tempfile.TemporaryDirectory() as root:
            for name in ("MNIST", "FashionMNIST", "KMNIST"):
                (raw := pathlib.Path(root, name, "raw")).mkdir(parents=True)
                for part in ("train", "t10k"):
                    images = struct.pack(">4I", 2051, 2, 2, 3) + bytes(range(12))
                    (raw / f"{part}-images-idx3-ubyte").write_bytes(images)
                    (raw / f"{part}-labels-idx1-ubyte").write_bytes(struct.pack(">2I2B", 2049, 2, 7, 1))
            for data in (MNIST(root, False, np.array, str), FashionMNIST(root, False, np.array), KMNIST(root, True, np.array)):
                result += [data[1], len(data), data.data, data.targets, data.class_to_idx]

torchvision.datasets.FashionMNIST:
  kind: class
  sig: root, train=True, transform=None, target_transform=None, download=False
  support: FashionMNIST
  returns: object
  members: *idx_members
  note: *stored
  samples: [{code: *idx}]

torchvision.datasets.KMNIST:
  kind: class
  sig: root, train=True, transform=None, target_transform=None, download=False
  support: KMNIST
  returns: object
  members: *idx_members
  note: *stored
  samples: [{code: *idx}]

torchvision.datasets.CIFAR10:
  kind: class
  sig: root, train=True, transform=None, target_transform=None, download=False
  support: CIFAR10
  returns: object
  members: &cifar_members {classes: list, class_to_idx: object, data: array, targets: list}
  note: *stored
  samples:
    - code: |
        import tempfile
        with tempfile.TemporaryDirectory() as root:
            try:
                result = len(torchvision.datasets.CIFAR10(root, train=False))
            except RuntimeError as error:
                result = "Dataset not found" in str(error)

torchvision.datasets.CIFAR100:
  kind: class
  sig: root, train=True, transform=None, target_transform=None, download=False
  support: CIFAR100
  returns: object
  members: *cifar_members
  note: *stored
  samples:
    - code: |
        import tempfile
        with tempfile.TemporaryDirectory() as root:
            try:
                result = len(torchvision.datasets.CIFAR100(root, train=False))
            except RuntimeError as error:
                result = "Dataset not found" in str(error)

torchvision.datasets.ImageFolder:
  kind: class
  sig: >-
    root, transform=None, target_transform=None, loader=default_loader, is_valid_file=None,
    allow_empty=False
  support: ImageFolder
  returns: object
  members: &folder_members {classes: list, class_to_idx: object, samples: list, imgs: list, targets: list}
  note: &folders MindSpore's ImageFolderDataset cannot be indexed, and takes no transform
  samples:
    - code: &folder |
        import os, tempfile
        from PIL import Image
        from torchvision.datasets import DatasetFolder, ImageFolder, VisionDataset, folder
        with tempfile.TemporaryDirectory() as root:
            for shade, name in enumerate(("dog/b.png", "dog/a.PNG", "cat/deep/c.bmp", "cat/d.gif")):
                os.makedirs(os.path.dirname(path := os.path.join(root, name)), exist_ok=True)
                Image.new("L", (3, 2), shade).save(path)
            images, names = ImageFolder(root, np.array), DatasetFolder(root, os.path.basename, ".gif", allow_empty=True)
            result = [list(images), images.class_to_idx, images.targets, list(names)]
            result += [folder.find_classes(root), len(folder.make_dataset(root, None, folder.IMG_EXTENSIONS))]
            result += [folder.default_loader(path).mode, isinstance(images, VisionDataset)]
            result += [folder.is_image_file(path), folder.has_file_allowed_extension(path, ".gif")]

torchvision.datasets.DatasetFolder:
  kind: class
  sig: >-
    root, loader, extensions=None, transform=None, target_transform=None, is_valid_file=None,
    allow_empty=False
  support: DatasetFolder
  returns: object
  members: *folder_members
  note: *folders
  samples: [{code: *folder}]

torchvision.datasets.VisionDataset:
  kind: class
  sig: root=None, transforms=None, transform=None, target_transform=None
  support: VisionDataset
  returns: object
  note: {mindspore: MindSpore has no such class, routine: true}
  samples:
    - code: |
        data = torchvision.datasets.VisionDataset("images", transform=abs)
        result = [data.root, data.transforms(-1, -2)]

torchvision.datasets.folder.find_classes:
  sig: directory
  support: find_classes
  returns: object
  note: &grid {mindspore: MindSpore has no such function, routine: true}
  samples: [{code: *folder}]

torchvision.datasets.folder.make_dataset:
  sig: directory, class_to_idx=None, extensions=None, is_valid_file=None, allow_empty=False
  support: make_dataset
  returns: list
  note: *grid
  samples: [{code: *folder}]

torchvision.datasets.folder.pil_loader:
  aliases: [torchvision.datasets.folder.default_loader]
  sig: path
  support: pil_loader
  returns: object
  note: *grid
  samples: [{code: *folder}]

torchvision.datasets.folder.is_image_file:
  sig: filename
  support: is_image_file
  returns: bool
  note: *grid
  samples: [{code: *folder}]

torchvision.datasets.folder.has_file_allowed_extension:
  sig: filename, extensions
  support: has_file_allowed_extension
  returns: bool
  note: *grid
  samples: [{code: *folder}]

torchvision.datasets.folder.IMG_EXTENSIONS:
  kind: value
  support: IMG_EXTENSIONS
  returns: object
  note: {mindspore: MindSpore has no such list, routine: true}
  samples: [{code: *folder}]

torchvision.datasets.FakeData:
  kind: class
  sig: >-
    size=1000, image_size=(3, 224, 224), num_classes=10, transform=None, target_transform=None,
    random_offset=0
  support: FakeData
  returns: object
  note: MindSpore's fake data is a pipeline of other images, and the support package has torchvision's
  samples:
    - code: |
        data = torchvision.datasets.FakeData(3, (3, 4, 5), 1, torchvision.transforms.ToTensor())
        result = [len(list(data)), tuple(data[0][0].shape), int(data[0][1]), data[1][0] - data[1][0]]

# Grids and boxes

torchvision.utils.make_grid:
  sig: >-
    tensor, nrow=8, padding=2, normalize=False, value_range=None, scale_each=False, pad_value=0.0
  support: make_grid
  note: *grid
  samples:
    - code: |
        from torchvision.utils import make_grid
        result = [make_grid(f32(5,1,2,3), 2, 1, True, scale_each=True, pad_value=0.5)]
        result += [make_grid([f32(3,2,2), f32(3,2,2)], normalize=True, value_range=(-1, 1))]
        result += [make_grid(f32(2,3))]
      grad: false
      why: A grid has no gradient in torchvision

torchvision.utils.save_image:
  sig: tensor, fp, format=None, **kwargs
  support: save_image
  returns: none
  note: *grid
  samples:
    - code: |
        import io
        from PIL import Image
        torchvision.utils.save_image(f32(3,3,2,4), file := io.BytesIO(), "png", nrow=2)
        result = np.array(Image.open(file))

torchvision.ops.nms:
  sig: boxes, scores, iou_threshold
  support: nms
  returns: int_tensor
  ragged: true
  note: &boxes MindSpore has no function that takes these boxes and gives this result
  samples:
    - code: |
        corners = pos(9,2)
        boxes = torch.cat([corners, corners + pos(9,2)], 1)
        result = [torchvision.ops.nms(boxes, f32(9), 0.2)]
        result += [torchvision.ops.nms(torch.zeros(0, 4), torch.zeros(0), 0.5)]

torchvision.ops.batched_nms:
  sig: boxes, scores, idxs, iou_threshold
  support: batched_nms
  returns: int_tensor
  ragged: true
  note: *boxes
  samples:
    - code: |
        corners = pos(9,2)
        boxes = torch.cat([corners, corners + pos(9,2)], 1)
        result = torchvision.ops.batched_nms(boxes, f32(9), i64(9, high=2), 0.1)

torchvision.ops.box_area:
  sig: boxes, fmt='xyxy'
  support: box_area
  note: *boxes
  samples:
    - code: |
        result = [torchvision.ops.box_area(f32(3,4))]
        result += [torchvision.ops.box_area(f32(3,4), "xywh")]

torchvision.ops.box_iou:
  sig: boxes1, boxes2, fmt='xyxy'
  support: box_iou
  returns: float_tensor
  note: *boxes
  samples:
    - code: |
        corners = pos(9,2)
        boxes = torch.cat([corners, corners + pos(9,2)], 1)
        result = [torchvision.ops.box_iou(boxes, boxes[:2] + 0.3)]
        result += [torchvision.ops.box_iou(boxes, torch.zeros(0, 4))]

torchvision.ops.generalized_box_iou:
  sig: boxes1, boxes2
  support: generalized_box_iou
  returns: float_tensor
  note: *boxes
  samples:
    - code: |
        corners = pos(9,2)
        boxes = torch.cat([corners, corners + pos(9,2)], 1)
        result = torchvision.ops.generalized_box_iou(boxes, boxes[:2] + 0.3)

torchvision.ops.box_convert:
  sig: boxes, in_fmt, out_fmt
  support: box_convert
  if_converted: source
  note: *boxes
  samples:
    - code: |
        result = [torchvision.ops.box_convert(f32(3,4), "cxcywh", "xywh")]
        result += [torchvision.ops.box_convert(f32(3,4), "xywh", "cxcywh")]

torchvision.ops.clip_boxes_to_image:
  sig: boxes, size
  support: clip_boxes_to_image
  note: *boxes
  samples: [{code: "result = torchvision.ops.clip_boxes_to_image(f32(5,4) * 3, (1, 2))"}]

torchvision.ops.remove_small_boxes:
  sig: boxes, min_size
  support: remove_small_boxes
  returns: int_tensor
  ragged: true
  note: *boxes
  samples:
    - code: |
        corners = pos(9,2)
        boxes = torch.cat([corners, corners + pos(9,2)], 1)
        result = torchvision.ops.remove_small_boxes(boxes, 1.0)
