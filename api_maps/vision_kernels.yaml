version: 2

# What torchvision has compiled code for. Its Python source, converted by `--with torchvision`, calls these.

torchvision.extension:
  kind: namespace
  aliases: [torchvision._autograd_registrations, torchvision._meta_registrations, torchvision.ops._register_onnx_ops]
  if_converted: empty

torchvision.extension._has_ops:
  sig: ""
  template: "True"
  returns: bool
  samples: [code: "result = torchvision.extension._has_ops()"]

torchvision.extension._HAS_OPS:
  kind: value
  template: "True"
  returns: bool
  samples: [code: "result = getattr(torchvision.extension, '_HAS_OPS', True)"]

torchvision.extension._check_cuda_version:
  sig: ""
  template: "-1"
  returns: int
  samples: [code: "result = isinstance(torchvision.extension._check_cuda_version(), int)"]

torchvision.extension._load_library:
  sig: lib_name
  template: bool($lib_name)
  returns: bool
  samples: [code: "result = torchvision.extension._load_library('image_stable')"]

torchvision.extension._assert_has_ops:
  aliases: [torchvision.ops._register_onnx_ops._register_custom_op]
  sig: ""
  support: no_effect
  returns: none
  note: There is no compiled library to load or to register
  samples: [code: "result = torchvision.extension._assert_has_ops()"]

torch.ops.torchvision.nms:
  sig: dets, scores, iou_threshold
  to: ms_support.nms(boxes, scores, iou_threshold)
  args: {dets: {name: boxes}}
  returns: int_tensor
  ragged: true
  note: MindSpore has no function that takes these boxes and gives this result
  samples:
    - code: |
        corners = pos(9,2)
        result = torch.ops.torchvision.nms(torch.cat([corners, corners + pos(9,2)], 1), f32(9), 0.2)

torch.ops.torchvision.roi_align:
  sig: input, rois, spatial_scale, pooled_height, pooled_width, sampling_ratio, aligned
  support: roi_align
  ragged: true
  note: MindSpore's ROIAlign has another gradient on CPU, and cannot choose its number of samples
  samples:
    - code: |
        images, corners = f32(2,3,9,11), f32(20,2, low=-6, high=20).detach()
        rois = torch.cat([i64(20,1, high=2).float(), corners, corners + pos(20,2).detach() ** 3], 1)
        result = [torch.ops.torchvision.roi_align(images, rois, 0.5, 2, 3, 2, False)]
        result += [torch.ops.torchvision.roi_align(images, rois, 0.5, 3, 2, -1, True)]
        result += [torch.ops.torchvision.roi_align(images.double(), rois.double(), 1.0, 1, 1, 0, False)]
        result += [torch.ops.torchvision.roi_align(images, torch.zeros(0, 5), 0.5, 3, 2, 2, True)]
        result += [torch.ops.torchvision.roi_align(images, torch.tensor([[1.0, 50, 50, 60, 60]]), 1.0, 2, 2, 2, True)]

torch.ops.torchvision.ps_roi_align:
  sig: input, rois, spatial_scale, pooled_height, pooled_width, sampling_ratio
  support: ps_roi_align
  returns: [tensor, narrow_tensor]
  ragged: true
  note: &absent MindSpore has no function that gives this result on CPU
  samples:
    - code: |
        images, corners = f32(2,12,9,11), f32(20,2, low=-6, high=20).detach()
        rois = torch.cat([i64(20,1, high=2).float(), corners, corners + pos(20,2).detach() ** 3], 1)
        result = [torch.ops.torchvision.ps_roi_align(images, rois, 0.5, 2, 3, 2)]
        result += [torch.ops.torchvision.ps_roi_align(images, rois, 0.5, 2, 2, -1)]

torch.ops.torchvision.roi_pool:
  sig: input, rois, spatial_scale, pooled_height, pooled_width
  support: roi_pool
  returns: [tensor, narrow_tensor]
  ragged: true
  note: *absent
  samples:
    - code: |
        images, corners = f32(2,3,9,11), i64(20,2, low=-6, high=20).float()
        rois = torch.cat([i64(20,1, high=2).float(), corners, corners + pos(20,2).detach() ** 3], 1)
        result = [torch.ops.torchvision.roi_pool(images, rois, 0.5, 2, 3)]
        result += [torch.ops.torchvision.roi_pool(images, torch.zeros(0, 5), 0.5, 2, 3)]

torch.ops.torchvision.ps_roi_pool:
  sig: input, rois, spatial_scale, pooled_height, pooled_width
  support: ps_roi_pool
  returns: [tensor, narrow_tensor]
  ragged: true
  note: *absent
  samples:
    - code: |
        images, corners = f32(2,12,19,21), i64(20,2, low=-6, high=7).float()
        rois = torch.cat([i64(20,1, high=2).float(), corners, corners + pos(20,2).detach() ** 3], 1)
        result = [torch.ops.torchvision.ps_roi_pool(images, rois, 0.5, 2, 3)]
        result += [torch.ops.torchvision.ps_roi_pool(images, rois, 2.0, 2, 3)]

torch.ops.torchvision.deform_conv2d:
  sig: >-
    input, weight, offset, mask, bias, stride_h, stride_w, pad_h, pad_w, dilation_h, dilation_w,
    groups, offset_groups, use_mask
  support: deform_conv2d
  note: MindSpore's deformable_conv2d takes its offsets and its mask in one tensor
  samples:
    - code: |
        result = torch.ops.torchvision.deform_conv2d(
            f32(2,6,7,5), f32(4,3,3,2), f32(2,36,4,3) * 2, unit(2,18,4,3), f32(4), 2, 1, 1, 0, 1, 2, 2, 3, True
        )
    - code: |
        result = torch.ops.torchvision.deform_conv2d(
            f32(1,2,4,5), f32(3,2,3,3), f32(1,18,4,5, low=0, high=0), torch.zeros(1, 1), f32(3), 1, 1, 1, 1, 1, 1, 1, 1, False
        )

# Image files

torchvision.io.image:
  kind: namespace
  same_as: torchvision.io

torchvision.io.ImageReadMode:
  kind: value
  support: ImageReadMode
  returns: object
  note: MindSpore's enumeration has other members
  samples:
    - code: &decoding |
        import tempfile
        from PIL import Image
        from torchvision import io
        picture, result = Image.fromarray(u8(9,7,4, high=255).numpy()), []
        upended = Image.Exif()
        upended[274] = 6
        with tempfile.TemporaryDirectory() as folder:
            for kind, suffix in [("RGB", "jpg"), ("L", "jpg"), ("CMYK", "jpg"), ("RGBA", "png"), ("LA", "png"), ("P", "png"), ("1", "png"), ("RGB", "webp"), ("P", "gif")]:
                picture.convert("RGB" if kind == "P" else kind).convert(kind).save(path := f"{folder}/a.{suffix}", exif=upended)
                result += [io.read_image(path), io.decode_image(path, apply_exif_orientation=True)]
                if kind != "CMYK":
                    result += [io.decode_image(io.read_file(path), io.ImageReadMode.RGB)]
                if suffix == "jpg" and kind != "CMYK":
                    result += io.decode_jpeg([io.read_file(path)], "gray")

torchvision.io.decode_image:
  sig: input, mode=ImageReadMode.UNCHANGED, apply_exif_orientation=False
  support: decode_image
  returns: any_tensor
  note: &pillow >-
    Pillow decodes the image. A colour PNG that is read as grey, or a CMYK JPEG as RGB, may differ by one level
  samples: [{code: *decoding}]

torchvision.io.read_image:
  sig: path, mode=ImageReadMode.UNCHANGED, apply_exif_orientation=False
  support: read_image
  returns: any_tensor
  note: *pillow
  samples: [{code: *decoding}]

torchvision.io.decode_jpeg:
  sig: input, mode=ImageReadMode.UNCHANGED, device='cpu', apply_exif_orientation=False
  support: decode_jpeg
  returns: any
  note: *pillow
  samples: [{code: *decoding}]

torchvision.io.decode_png:
  sig: input, mode=ImageReadMode.UNCHANGED, apply_exif_orientation=False
  support: decode_image
  returns: any_tensor
  note: *pillow
  samples:
    - code: &encoding |
        import tempfile
        from torchvision import io
        image = u8(3,9,7, high=255)
        result = [io.decode_png(io.encode_png(image[:1], 2), "RGBA"), io.decode_jpeg(io.encode_jpeg(image, 60))]
        with tempfile.TemporaryDirectory() as folder:
            io.write_png(image, f"{folder}/a")
            io.write_jpeg(image, f"{folder}/b", 90)
            io.write_file(f"{folder}/c", u8(5))
            result += [io.read_image(f"{folder}/a"), io.read_image(f"{folder}/b"), io.read_file(f"{folder}/c")]

torchvision.io.decode_webp:
  aliases: [torchvision.io.decode_gif]
  sig: "*args, **kwargs"
  support: decode_image
  returns: byte_tensor
  note: *pillow
  samples:
    - code: |
        from io import BytesIO
        from PIL import Image
        frames = [Image.fromarray(each) for each in u8(2,5,4,3, high=255).numpy()]
        frames[0].save(webp := BytesIO(), "webp")
        frames[0].save(gif := BytesIO(), "gif", save_all=True, append_images=frames[1:])
        webp, gif = (torch.tensor(list(file.getvalue()), dtype=torch.uint8) for file in (webp, gif))
        result = [torchvision.io.decode_webp(webp, "RGBA"), torchvision.io.decode_gif(gif)]

torchvision.io.read_file:
  sig: path
  support: read_file
  returns: byte_tensor
  ragged: true
  note: &files MindSpore's function is a part of its dataset pipelines
  samples: [{code: *encoding}]

torchvision.io.write_file:
  sig: filename, data
  support: write_file
  returns: none
  note: *files
  samples: [{code: *encoding}]

torchvision.io.encode_png:
  sig: input, compression_level=6
  support: encode_png
  returns: byte_tensor
  note: &bytes Pillow encodes the image, so the picture is the same, and the bytes may differ
  samples: [{code: *encoding}]

torchvision.io.encode_jpeg:
  sig: input, quality=75
  support: encode_jpeg
  returns: any
  note: *bytes
  samples: [{code: *encoding}]

torchvision.io.write_png:
  sig: input, filename, compression_level=6
  support: write_png
  returns: none
  note: *bytes
  samples: [{code: *encoding}]

torchvision.io.write_jpeg:
  sig: input, filename, quality=75
  support: write_jpeg
  returns: none
  note: *bytes
  samples: [{code: *encoding}]
