version: 2

torch.nn.functional.scaled_dot_product_attention:
  sig: >-
    query, key, value, attn_mask=None, dropout_p=0.0, is_causal=False, *, scale=None,
    enable_gqa=False
  support: scaled_dot_product_attention
  note: MindSpore's fused attention runs only on Ascend
  samples:
    - "f32(2,4,3,5), f32(2,4,6,5), f32(2,4,6,2)"
    - "f32(2,4,3,5), f32(2,4,6,5), f32(2,4,6,2), mask(3,6) & mask(3,1), scale=0.3"
    - "f32(2,4,3,5), f32(2,4,6,5), f32(2,4,6,2), f32(2,1,3,6)"
    - "f32(2,4,3,5), f32(2,2,6,5), f32(2,2,6,2), is_causal=True, enable_gqa=True"
    - "f32(3,5), f32(2,6,5), f32(6,2)"

torch.nn.MultiheadAttention:
  kind: layer
  sig: >-
    embed_dim, num_heads, dropout=0.0, bias=True, add_bias_kv=False, add_zero_attn=False,
    kdim=None, vdim=None, batch_first=False, device=None, dtype=None
  support: MultiheadAttention
  counterpart: nn.MultiheadAttention
  returns: [features, any]
  members: {in_proj_weight: parameter, out_proj: module, embed_dim: int, num_heads: int}
  note: &heads
    - MindSpore's `{api}` has other argument names and initial biases
    - a query with every key masked gets zero weights, where PyTorch may give NaN
  samples:
    - {init: "8, 2", call: "f32(3,2,8), f32(4,2,8), f32(4,2,8)"}
    - {init: "8, 2, add_bias_kv=True, add_zero_attn=True", call: "f32(3,2,8), f32(4,2,8), f32(4,2,8), torch.tensor([[False, False, True, True], [False] * 4]), attn_mask=mask(3,4), average_attn_weights=False"}
    - {init: "8, 4, bias=False, kdim=3, vdim=5, batch_first=True", call: "f32(2,3,8), f32(2,4,3), f32(2,4,5), need_weights=False, attn_mask=f32(8,3,4)"}
    - {init: "8, 2", call: "f32(3,8), f32(4,8), f32(4,8), f32(4)"}

torch.nn.functional.multi_head_attention_forward:
  sig: >-
    query, key, value, embed_dim_to_check, num_heads, in_proj_weight, in_proj_bias, bias_k,
    bias_v, add_zero_attn, dropout_p, out_proj_weight, out_proj_bias, training=True,
    key_padding_mask=None, need_weights=True, attn_mask=None, use_separate_proj_weight=False,
    q_proj_weight=None, k_proj_weight=None, v_proj_weight=None, static_k=None, static_v=None,
    average_attn_weights=True, is_causal=False
  support: multi_head_attention_forward
  returns: [tensor, any]
  note: *heads
  samples:
    - "f32(3,2,8), f32(4,2,8), f32(4,2,8), 8, 2, f32(24,8) / 3, f32(24), None, None, False, 0.5, f32(8,8), None, False"
    - "f32(3,2,8), f32(4,2,8), f32(4,2,8), 8, 2, None, None, None, None, False, 0.0, f32(5,8), f32(5), use_separate_proj_weight=True, q_proj_weight=f32(8,8), k_proj_weight=f32(8,8), v_proj_weight=f32(8,8), static_k=f32(4,6,4), static_v=f32(4,6,4)"

torch.nn.TransformerEncoderLayer:
  kind: layer
  sig: >-
    d_model, nhead, dim_feedforward=2048, dropout=0.1, activation='relu', layer_norm_eps=1e-5,
    batch_first=False, norm_first=False, bias=True, device=None, dtype=None
  support: TransformerEncoderLayer
  counterpart: nn.TransformerEncoderLayer
  returns: features
  note: &names MindSpore's `{api}` names its weights differently, so PyTorch's would not load
  samples:
    - {init: "8, 2, 6, 0.0", call: "f32(3,2,8), nn.Transformer.generate_square_subsequent_mask(3), is_causal=True"}
    - {init: "8, 2, 6, 0.0, 'gelu', batch_first=True, norm_first=True, bias=False", call: "f32(2,4,8), src_key_padding_mask=torch.tensor([[False, False, True, True], [False] * 4])"}

torch.nn.TransformerDecoderLayer:
  kind: layer
  sig: >-
    d_model, nhead, dim_feedforward=2048, dropout=0.1, activation='relu', layer_norm_eps=1e-5,
    batch_first=False, norm_first=False, bias=True, device=None, dtype=None
  support: TransformerDecoderLayer
  counterpart: nn.TransformerDecoderLayer
  returns: features
  note: *names
  samples:
    - {init: "8, 2, 6, 0.0, F.gelu", call: "f32(3,2,8), f32(4,2,8), nn.Transformer.generate_square_subsequent_mask(3), memory_key_padding_mask=torch.tensor([[False, False, True, True], [False] * 4])"}
    - {init: "8, 2, 6, 0.0, nn.Tanh(), norm_first=True", call: "f32(3,8), f32(4,8)"}

torch.nn.TransformerEncoder:
  kind: layer
  sig: encoder_layer, num_layers, norm=None, enable_nested_tensor=True, mask_check=True
  support: TransformerEncoder
  counterpart: nn.TransformerEncoder
  members: {layers: modules}
  returns: features
  note: &copies
    pytorch: PyTorch copies the layer that it is given
    mindspore: MindSpore's `{api}` rebuilds stock layers
  samples:
    - {init: "nn.TransformerEncoderLayer(8, 2, 6, 0.0), 2, nn.LayerNorm(8)", call: "f32(3,2,8), nn.Transformer.generate_square_subsequent_mask(3)"}
    - code: |
        layer = nn.TransformerEncoderLayer(4, 2, 6, batch_first=True)
        for weight in layer.parameters():
            weight.data.copy_(torch.arange(weight.numel()).sin().reshape(weight.shape))
        encoder = nn.TransformerEncoder(layer, 2).eval()
        x = torch.arange(24.0).reshape(2, 3, 4).cos()
        padding = torch.tensor([[False, False, True], [False, True, True]])
        with torch.no_grad():
            result = [encoder(x, src_key_padding_mask=m) for m in (padding, ~padding)]

torch.nn.TransformerDecoder:
  kind: layer
  sig: decoder_layer, num_layers, norm=None
  support: TransformerDecoder
  counterpart: nn.TransformerDecoder
  members: {layers: modules}
  returns: features
  note: *copies
  samples:
    - {init: "nn.TransformerDecoderLayer(8, 2, 6, 0.0), 2", call: "f32(3,2,8), f32(4,2,8), tgt_mask=nn.Transformer.generate_square_subsequent_mask(3)"}

torch.nn.Transformer:
  kind: layer
  sig: >-
    d_model=512, nhead=8, num_encoder_layers=6, num_decoder_layers=6, dim_feedforward=2048,
    dropout=0.1, activation='relu', custom_encoder=None, custom_decoder=None, layer_norm_eps=1e-5,
    batch_first=False, norm_first=False, bias=True, device=None, dtype=None
  support: Transformer
  counterpart: nn.Transformer
  members: {encoder: module, decoder: module, "generate_square_subsequent_mask()": float_tensor}
  returns: features
  note: *names
  samples:
    - {init: "8, 2, 1, 1, 6, 0.0, batch_first=True", call: "f32(2,4,8), f32(2,3,8), tgt_mask=nn.Transformer.generate_square_subsequent_mask(3)"}

torch.nn.Transformer.generate_square_subsequent_mask:
  sig: sz, device=None, dtype=None
  support: Transformer.generate_square_subsequent_mask
  returns: float_tensor
  note: &absent {mindspore: MindSpore has no counterpart, routine: true}
  samples: ["3", "2, dtype=torch.float64"]

torch.nn.modules.transformer._get_clones:
  sig: module, N
  support: cloned_layers
  returns: module
  note: *absent
  samples:
    - code: |
        result = list(torch.nn.modules.transformer._get_clones(nn.Linear(2, 3), 2).state_dict())

torch.nn.modules.transformer._get_activation_fn:
  sig: activation
  support: transformer_activation
  returns: object
  note: *absent
  samples:
    - code: |
        result = torch.nn.modules.transformer._get_activation_fn('gelu')(torch.arange(-2.0, 2))

torch.nn.attention.SDPBackend:
  kind: class
  support: SDPBackend
  returns: object
  note: &one_kernel There is one implementation of attention here, so the choice of a backend has no effect
  samples:
    - code: |
        result = [torch.nn.attention.SDPBackend.MATH.name, int(torch.nn.attention.SDPBackend.ERROR)]

torch.nn.attention.sdpa_kernel:
  sig: backends, set_priority=False
  support: sdpa_kernel
  returns: object
  note: *one_kernel
  samples:
    - code: |
        x = torch.arange(6.0).reshape(2, 3).sin()
        with torch.nn.attention.sdpa_kernel(torch.nn.attention.SDPBackend.MATH):
            result = F.scaled_dot_product_attention(x, x, x)

torch.nn.attention._cur_sdpa_kernel_backends:
  sig: with_priority=False
  support: sdpa_backends
  returns: list
  note: *one_kernel
  samples:
    - code: |
        result = sorted(backend.name for backend in torch.nn.attention._cur_sdpa_kernel_backends())

torch.nn.attention.flex_attention:
  kind: namespace
  unsupported:
    why: MindSpore has no flexible attention
    advice: build the mask as a tensor, for scaled_dot_product_attention

torch.nn.attention.flex_attention.and_masks:
  sig: "*mask_mods"
  support: and_masks
  returns: object
  note: *absent
  samples:
    - code: |
        from torch.nn.attention.flex_attention import and_masks

        combined = and_masks(lambda b, h, q, k: q >= k, lambda b, h, q, k: k == 1)
        at = torch.arange(3)
        result = combined(at[0], at[0], at[:, None], at)

torch.nn.attention.flex_attention.or_masks:
  sig: "*mask_mods"
  support: or_masks
  returns: object
  note: *absent
  samples:
    - code: |
        from torch.nn.attention.flex_attention import or_masks

        combined = or_masks(lambda b, h, q, k: q >= k, lambda b, h, q, k: k == 1)
        at = torch.arange(3)
        result = combined(at[0], at[0], at[:, None], at)
