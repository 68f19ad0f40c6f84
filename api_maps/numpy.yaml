version: 1

numpy.log:
  kind: bridge
  aliases: [numpy.abs, numpy.absolute, numpy.add, numpy.arccos, numpy.arcsin, numpy.arctan,
    numpy.arctan2, numpy.ceil, numpy.clip, numpy.cos, numpy.cosh, numpy.deg2rad, numpy.degrees,
    numpy.divide, numpy.exp, numpy.exp2, numpy.expm1, numpy.fabs, numpy.floor, numpy.fmax, numpy.fmin,
    numpy.hypot, numpy.isfinite, numpy.isinf, numpy.isnan, numpy.log10, numpy.log1p, numpy.log2,
    numpy.logical_and, numpy.logical_not, numpy.logical_or, numpy.logical_xor, numpy.maximum,
    numpy.minimum, numpy.mod, numpy.multiply, numpy.negative, numpy.power, numpy.rad2deg,
    numpy.radians, numpy.reciprocal, numpy.rint, numpy.sign, numpy.sin, numpy.sinh, numpy.sqrt,
    numpy.square, numpy.subtract, numpy.tan, numpy.tanh, numpy.trunc, numpy.argmax, numpy.argmin,
    numpy.argsort, numpy.cumsum, numpy.reshape, numpy.round, numpy.swapaxes, numpy.transpose]
  support: keeping_tensors
  note: NumPy's function gives a tensor back for one of PyTorch's, and an array for one of MindSpore's
  samples:
    - code: |
        x = torch.tensor([[1.0, 2.0], [4.0, 3.0]])
        result = np.log(x).std(), np.maximum(x, 2), np.isnan(x), np.argmax(x, 1), np.transpose(x)
