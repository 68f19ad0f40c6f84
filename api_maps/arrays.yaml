version: 2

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
    numpy.argsort, numpy.cumsum, numpy.reshape, numpy.round, numpy.swapaxes, numpy.transpose,
    numpy.argpartition, numpy.around, numpy.cumprod, numpy.equal, numpy.floor_divide, numpy.greater,
    numpy.greater_equal, numpy.less, numpy.less_equal, numpy.matmul, numpy.not_equal, numpy.repeat,
    numpy.take, numpy.true_divide, numpy.delete, numpy.insert]
  support: keeping_tensors
  note: NumPy's function gives a tensor back for one of PyTorch's, and an array for one of MindSpore's
  samples:
    - code: |
        x = torch.tensor([[1.0, 2.0], [4.0, 3.0]])
        result = np.log(x).std(), np.maximum(x, 2), np.isnan(x), np.argmax(x, 1), np.transpose(x)
        result += np.repeat(x, 2, axis=0), np.equal(x, 2), np.take(x, [3]), np.matmul(x, x), np.repeat(np.ones(2), torch.tensor(2))
        result += np.delete(x, 0, axis=0), np.insert(x, 0, 9, axis=1), np.delete(np.ones(3), torch.tensor([1]))

numpy.split:
  kind: bridge
  aliases: [numpy.array_split, numpy.searchsorted]
  support: keeping_tensors
  returns: any
  note: NumPy's function gives tensors back for one of PyTorch's, and fails on one of MindSpore's
  samples:
    - code: |
        x = torch.tensor([1.0, 2.0, 4.0, 5.0])
        result = np.split(x, 2), np.array_split(x, 3)[0].size(0), np.searchsorted(x, 3.0)

scipy.special.expit:
  kind: bridge
  aliases: [scipy.special.erf, scipy.special.erfinv, scipy.special.gammaln, scipy.special.logit]
  support: keeping_tensors
  note: SciPy's function gives a tensor back for one of PyTorch's, and an array for one of MindSpore's
  samples:
    - code: |
        import scipy.special
        result = scipy.special.expit(torch.tensor([0.5, -1.0])).std()

sklearn.model_selection.train_test_split:
  kind: bridge
  aliases: [sklearn.utils.resample, sklearn.utils.shuffle]
  support: splitting_tensors
  returns: any
  note: scikit-learn picks the rows with an array, which MindSpore's tensors do not take as an index
  samples:
    - code: |
        from sklearn.model_selection import train_test_split
        from sklearn.utils import shuffle
        x, y = f32(6,2), torch.tensor([0, 1, 0, 1, 1, 0])
        result = train_test_split(x, list("abcdef"), y, test_size=2, stratify=y, random_state=0)
        result += [shuffle(x, random_state=1), shuffle(x, y.numpy(), random_state=1)]

sklearn.model_selection.cross_val_score:
  kind: bridge
  aliases: [sklearn.model_selection.cross_val_predict, sklearn.model_selection.cross_validate,
    sklearn.model_selection.learning_curve, sklearn.model_selection.validation_curve,
    sklearn.model_selection.GridSearchCV.fit, sklearn.model_selection.RandomizedSearchCV.fit]
  support: taking_tensors
  returns: any
  note: scikit-learn picks each fold with an array, which MindSpore's tensors do not take as an index
  samples:
    - code: |
        from sklearn.linear_model import Ridge
        from sklearn.model_selection import GridSearchCV, cross_val_score
        x, y = torch.arange(12.0).reshape(6, 2).sin(), torch.arange(6.0)
        search = GridSearchCV(Ridge(), {"alpha": [0.1, 10]}, cv=2)
        result = cross_val_score(Ridge(), x, y, cv=2), search.fit(x, y).best_params_["alpha"]
        result += (GridSearchCV(Ridge(), {"alpha": [1]}, cv=3).fit(x, y=y).best_score_,)

matplotlib.pyplot.hist:
  kind: bridge
  aliases: [matplotlib.pyplot.boxplot, matplotlib.pyplot.violinplot, matplotlib.axes.Axes.boxplot,
    matplotlib.axes.Axes.hist, matplotlib.axes.Axes.violinplot]
  support: taking_tensors
  returns: any
  note: Matplotlib takes each element of one of MindSpore's tensors for a series of its own
  samples:
    - code: |
        import matplotlib.pyplot as plt
        x = torch.tensor([0.1, 0.8, 0.4, 0.7])
        figure, axes = plt.subplots(2)
        result = plt.hist(x, 3)[0], axes[0].hist([x, x * 2], 3)[0]
        plt.close(figure)
