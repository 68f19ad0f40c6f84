version: 2
imports: {huggingface_hub: huggingface_hub}

huggingface_hub.PyTorchModelHubMixin:
  kind: namespace
  aliases: [huggingface_hub.load_torch_model, huggingface_hub.load_state_dict_from_file,
    huggingface_hub.save_torch_model, huggingface_hub.save_torch_state_dict]
  unsupported: {why: the class saves and loads PyTorch's models, advice: "convert it too, with --with huggingface_hub"}

huggingface_hub.split_torch_state_dict_into_shards:
  sig: state_dict, *, filename_pattern='model{suffix}.safetensors', max_shard_size='5GB'
  template: >-
    huggingface_hub.split_state_dict_into_shards_factory($state_dict, filename_pattern=$filename_pattern,
    max_shard_size=$max_shard_size, get_storage_size=ms_support.storage_size, get_storage_id=ms_support.storage_ptr)
  returns: object
  note: huggingface_hub measures PyTorch's tensors and no others, so its general function is told how
  samples:
    - code: |
        from huggingface_hub import split_torch_state_dict_into_shards
        tied = f32(4,5)
        state = {"a": tied, "b": f32(10), "c": tied, "d": i64(3), "e": f32(8,8)}
        split = split_torch_state_dict_into_shards(state, max_shard_size=100)
        whole = split_torch_state_dict_into_shards(state, filename_pattern="w{suffix}.bin")
        result = [str(split.filename_to_tensors), split.metadata["total_size"], str(whole.filename_to_tensors)]
      grad: false
      why: A plan of files holds no history
