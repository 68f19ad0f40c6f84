# Written by `tomind check-maps --jit --record`, on CPU.
version: 1
native_fails: []
support_compiles: [AdaptiveAvgPool1d, AdaptiveAvgPool2d, AdaptiveAvgPool3d, AdaptiveMaxPool1d, AdaptiveMaxPool2d,
  AvgPool1d, AvgPool2d, AvgPool3d, Bilinear, Flatten, LPPool1d, LPPool2d, LPPool3d, MaxPool1d, MaxPool2d,
  MaxPool3d, Unflatten, adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d, adaptive_max_pool1d,
  adaptive_max_pool1d_with_indices, adaptive_max_pool2d, adaptive_max_pool2d_with_indices, avg_pool1d,
  avg_pool2d, avg_pool3d, bilinear, linear, lp_pool1d, lp_pool2d, lp_pool3d, max_pool1d, max_pool1d_with_indices,
  max_pool2d, max_pool2d_with_indices, max_pool3d, max_pool3d_with_indices]
