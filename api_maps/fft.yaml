version: 2

_sizes: &sizes MindSpore's transform takes no size of -1, and no single axis in place of a tuple

_one_axis: &one_axis
  forms: [function, out]
  sig: input, n=None, dim=-1, norm=None
  returns: complex_tensor

_two_axes: &two_axes
  forms: [function, out]
  sig: input, s=None, dim=(-2, -1), norm=None
  returns: complex_tensor
  note: *sizes

_many_axes: &many_axes
  <<: *two_axes
  sig: input, s=None, dim=None, norm=None

# Sizes that are written out may hold -1.
_plain_axes: &plain_axes {s: none|size, dim: none|tuple|list}

torch.fft.fft:
  <<: *one_axis
  when: {input: nonempty}
  to: ops.fft
  support: fft_fft
  note: MindSpore's transform raises on an empty tensor
  unless: [autocast]
  samples: ["c64(3,5)", "c64(3,4), n=7, dim=0, norm='ortho'"]

torch.fft.fft2:
  <<: *two_axes
  when: {<<: *plain_axes, input: nonempty}
  to: ops.fft2
  support: fft_fft2
  unless: [autocast]
  samples: ["c64(2,3,5)", "c64(3,4), (4, 7), norm='forward'"]

torch.fft.fftn:
  <<: *many_axes
  when: {<<: *plain_axes, input: nonempty}
  to: ops.fftn
  support: fft_fftn
  differs:
    scalar: &fftn_scalar {why: MindSpore raises an error for a 0-d tensor, shows: [raises], routes: [native, support]}
  unless: [autocast]
  samples: ["c64(2,3,4)", "c64(2,3,4), dim=1, norm='ortho'", "c64(2,3,4), s=(2, 5)"]

torch.fft.ifft:
  <<: *one_axis
  when: {input: nonempty}
  to: ops.ifft
  support: fft_ifft
  note: MindSpore's transform raises on an empty tensor
  unless: [autocast]
  samples: ["c64(3,5)", "c64(3,4), n=7, dim=0, norm='ortho'"]

torch.fft.ifft2:
  <<: *two_axes
  when: {<<: *plain_axes, input: nonempty}
  to: ops.ifft2
  support: fft_ifft2
  unless: [autocast]
  samples: ["c64(2,3,5)", "c64(3,4), (4, 7), norm='forward'"]

torch.fft.ifftn:
  <<: *many_axes
  when: {<<: *plain_axes, input: nonempty}
  to: ops.ifftn
  support: fft_ifftn
  differs: {scalar: *fftn_scalar}
  unless: [autocast]
  samples: ["c64(2,3,4)", "c64(2,3,4), dim=1, norm='ortho'", "c64(2,3,4), s=(2, 5)"]

torch.fft.rfft:
  <<: *one_axis
  when: {input: nonempty&floating}
  to: ops.rfft
  support: fft_rfft
  note: MindSpore's `{api}` takes no bool tensor
  unless: [autocast]
  samples: ["f32(3,5)", "f32(3,4), n=7, dim=0, norm='ortho'"]

torch.fft.rfft2:
  <<: *two_axes
  when: {<<: *plain_axes, input: nonempty&floating}
  to: ops.rfft2
  support: fft_rfft2
  unless: [autocast]
  samples: ["f32(2,3,5)", "f32(3,4), (4, 7), norm='forward'"]

torch.fft.rfftn:
  <<: *many_axes
  when: {<<: *plain_axes, input: nonempty&floating}
  to: ops.rfftn
  support: fft_rfftn
  unless: [autocast]
  samples: ["f32(2,3,4)", "f32(2,3,4), dim=1, norm='ortho'", "f32(2,3,4), s=(2, 5)"]

torch.fft.irfft:
  <<: *one_axis
  when: {input: nonempty}
  to: ops.irfft
  returns: real_float_tensor
  support: fft_irfft
  note: MindSpore's transform raises on an empty tensor
  unless: [autocast]
  samples: ["c64(3,5)", "c64(3,4), n=7, dim=0, norm='ortho'"]

torch.fft.irfft2:
  <<: *two_axes
  when: {<<: *plain_axes, input: nonempty}
  to: ops.irfft2
  support: fft_irfft2
  returns: real_float_tensor
  unless: [autocast]
  samples: ["c64(2,3,5)", "c64(3,4), (4, 7), norm='forward'"]

torch.fft.irfftn:
  <<: *many_axes
  when: {<<: *plain_axes, input: nonempty}
  to: ops.irfftn
  support: fft_irfftn
  returns: real_float_tensor
  unless: [autocast]
  samples: ["c64(2,3,4)", "c64(2,3,4), dim=1, norm='ortho'", "c64(2,3,4), s=(2, 5)"]

torch.fft.hfft:
  <<: *one_axis
  support: fft_hfft
  note: MindSpore's `{api}` is wrong for a transposed view
  returns: real_float_tensor
  samples: ["c64(3,5)", "c64(3,4), n=7, dim=0, norm='ortho'"]

torch.fft.hfft2:
  <<: *two_axes
  support: fft_hfft2
  returns: real_float_tensor
  samples: ["c64(2,3,5)", "c64(3,4), (-1, 7), norm='forward'"]

torch.fft.hfftn:
  <<: *many_axes
  support: fft_hfftn
  returns: real_float_tensor
  samples: ["c64(2,3,4)", "c64(2,3,4), dim=1, norm='ortho'", "c64(2,3,4), s=(2, 5)"]

torch.fft.ihfft:
  <<: *one_axis
  support: fft_ihfft
  note: &ihfft MindSpore's ihfft has a wrong gradient
  samples: ["f32(3,5)", "f32(3,4), 6, 0, 'ortho'"]

torch.fft.ihfft2:
  <<: *two_axes
  support: fft_ihfft2
  note: *ihfft
  samples: ["f32(2,3,5)", "f32(3,4), (-1, 7), norm='forward'"]

torch.fft.ihfftn:
  <<: *many_axes
  support: fft_ihfftn
  note: *ihfft
  samples: ["f32(2,3,4)", "f32(2,3,4), dim=1, norm='ortho'", "f32(2,3,4), s=(2, 5)"]

torch.fft.fftshift:
  sig: input, dim=None
  support: fft_fftshift
  note: On CPU, the gradient of MindSpore's `{api}` is wrong at times
  counterpart: ops.fftshift
  samples: ["f32(3,4)", "c64(2,3,5), dim=(1, -1)", "f32(3,4), 0"]

torch.fft.ifftshift:
  sig: input, dim=None
  support: fft_ifftshift
  note: On CPU, the gradient of MindSpore's `{api}` is wrong at times
  counterpart: ops.ifftshift
  samples: ["f32(3,4)", "c64(2,3,5), dim=(1, -1)", "f32(3,4), 0"]

torch.fft.fftfreq:
  forms: [function, out]
  sig: n, d=1.0, *, dtype=None
  counterpart: ops.fftfreq
  support: fft_fftfreq
  note: The frequencies are computed by NumPy, in the default dtype
  returns: float_tensor
  samples: ["5", "4, 0.5, dtype=torch.float64"]

torch.fft.rfftfreq:
  forms: [function, out]
  sig: n, d=1.0, *, dtype=None
  counterpart: ops.rfftfreq
  support: fft_rfftfreq
  note: The frequencies are computed by NumPy, in the default dtype
  returns: float_tensor
  samples: ["5", "4, 0.5, dtype=torch.float64"]

torch.stft:
  forms: [function, method]
  aliases: [torch.functional.stft]
  sig: input, n_fft, hop_length=None, win_length=None, window=None, center=True, pad_mode='reflect', normalized=False, onesided=None, return_complex=None, align_to_window=None
  counterpart: ops.stft
  support: stft
  note: &stft The transform is composed from Fourier transforms, so that it has a gradient on every device
  returns: any_tensor
  samples:
    - "f32(2,20), 8, return_complex=True"
    - "f32(20), 8, 3, 5, pos(5), pad_mode='constant', normalized=True, onesided=False, return_complex=False"
    - "c64(16), 6, window=pos(6), center=False"
    - "f32(16), 8, 2, 5, pos(5), False, return_complex=True, align_to_window=True"

torch.istft:
  forms: [function, method]
  aliases: [torch.functional.istft]
  sig: input, n_fft, hop_length=None, win_length=None, window=None, center=True, normalized=False, onesided=None, length=None, return_complex=False
  support: istft
  note: *stft
  returns: any_tensor
  samples:
    - "c64(2,5,6), 8"
    - "c64(5,4), 8, 3, 6, pos(6), normalized=True, length=10"
    - "c64(6,4), 6, 2, window=pos(6), center=False, length=14, return_complex=True"

# PyTorch has removed the three below, so on its side each sample runs the documented replacement.
_retired: &retired PyTorch has removed this function; as before, a last axis of size 2 stands for complex numbers

torch.rfft:
  sig: input, signal_ndim, normalized=False, onesided=True
  support: rfft
  note: *retired
  samples:
    - code: |
        x = f32(2,3,4)
        result = torch.view_as_real(torch.fft.rfft2(x, norm='ortho')) if type(x).__module__ == 'torch' else torch.rfft(x, 2, True)

torch.irfft:
  sig: input, signal_ndim, normalized=False, onesided=True, signal_sizes=None
  support: irfft
  note: *retired
  samples:
    - code: |
        x = f32(3,4,2)
        result = torch.fft.irfft(torch.view_as_complex(x), 7) if type(x).__module__ == 'torch' else torch.irfft(x, 1, signal_sizes=(7,))

torch.ifft:
  sig: input, signal_ndim, normalized=False
  support: ifft
  note: *retired
  samples:
    - code: |
        x = f32(3,4,2)
        result = torch.view_as_real(torch.fft.ifft(torch.view_as_complex(x))) if type(x).__module__ == 'torch' else torch.ifft(x, 1)

_window: &window
  returns: float_tensor
  note: MindSpore's window functions do not follow the default dtype

_signal_window: &signal_window
  returns: float_tensor
  sig: M, *, sym=True, dtype=None
  note: MindSpore has no signal module; the window is computed by NumPy

torch.hann_window:
  <<: *window
  sig: window_length, periodic=True, *, dtype=None
  counterpart: ops.hann_window
  support: hann_window
  samples: ["6", "5, False, dtype=torch.float64", "1"]

torch.hamming_window:
  <<: *window
  sig: window_length, periodic=True, alpha=0.54, beta=0.46, *, dtype=None
  counterpart: ops.hamming_window
  support: hamming_window
  samples: ["6", "5, False, 0.6, 0.3, dtype=torch.float64", "1"]

torch.blackman_window:
  <<: *window
  sig: window_length, periodic=True, *, dtype=None
  counterpart: ops.blackman_window
  support: blackman_window
  samples: ["6", "5, False, dtype=torch.float64", "1"]

torch.bartlett_window:
  <<: *window
  sig: window_length, periodic=True, *, dtype=None
  counterpart: ops.bartlett_window
  support: bartlett_window
  samples: ["6", "5, False, dtype=torch.float64", "1"]

torch.kaiser_window:
  <<: *window
  sig: window_length, periodic=True, beta=12.0, *, dtype=None
  counterpart: ops.kaiser_window
  support: kaiser_window
  samples: ["6", "5, False, 5.0, dtype=torch.float64", "1"]

torch.signal.windows.bartlett:
  <<: *signal_window
  support: window_bartlett
  samples: ["6", "5, sym=False"]

torch.signal.windows.blackman:
  <<: *signal_window
  support: window_blackman
  samples: ["6", "5, sym=False"]

torch.signal.windows.cosine:
  <<: *signal_window
  support: window_cosine
  samples: ["6", "5, sym=False"]

torch.signal.windows.hamming:
  <<: *signal_window
  support: window_hamming
  samples: ["6", "5, sym=False"]

torch.signal.windows.hann:
  <<: *signal_window
  support: window_hann
  samples: ["6", "5, sym=False"]

torch.signal.windows.nuttall:
  <<: *signal_window
  support: window_nuttall
  samples: ["6", "5, sym=False"]

torch.signal.windows.exponential:
  <<: *signal_window
  sig: M, *, center=None, tau=1.0, sym=True, dtype=None
  support: window_exponential
  samples: ["6", "5, center=1, tau=2.0, sym=False"]

torch.signal.windows.gaussian:
  <<: *signal_window
  sig: M, *, std=1.0, sym=True, dtype=None
  support: window_gaussian
  samples: ["6", "5, std=0.7, sym=False"]

torch.signal.windows.general_cosine:
  <<: *signal_window
  sig: M, *, a, sym=True, dtype=None
  support: window_general_cosine
  samples: ["6, a=[0.5, 0.3, 0.2]", "5, a=[0.5, 0.3, 0.2], sym=False"]

torch.signal.windows.general_hamming:
  <<: *signal_window
  sig: M, *, alpha=0.54, sym=True, dtype=None
  support: window_general_hamming
  samples: ["6", "5, alpha=0.7, sym=False"]

torch.signal.windows.kaiser:
  <<: *signal_window
  sig: M, *, beta=12.0, sym=True, dtype=None
  support: window_kaiser
  samples: ["6", "5, beta=4.0, sym=False"]
