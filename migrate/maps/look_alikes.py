"""Members of other types that share a name with a tensor's or a module's."""

ARRAY_METHODS = frozenset(
    """
    all any argmax argmin argpartition argsort astype byteswap choose clip compress conj conjugate
    copy cumprod cumsum diagonal dot dump dumps fill flatten getfield item itemset max mean min
    newbyteorder nonzero partition prod ptp put ravel repeat reshape resize round searchsorted
    setfield setflags sort squeeze std sum swapaxes take tobytes tofile tolist tostring trace
    transpose var view
    """.split()
)
ARRAY_ATTRIBUTES = frozenset(
    """
    T base ctypes data dtype flags flat imag itemsize nbytes ndim real shape size strides
    """.split()
)
_BUILTINS = {
    "int": int,
    "float": float,
    "bool": bool,
    "str": str,
    "list": list,
    "tuple": tuple,
    "record": tuple,
    "dict": dict,
    "none": type(None),
}
BUILTIN_MEMBERS = frozenset(name for kind in (*_BUILTINS.values(), set) for name in dir(kind))
# Only a sparse tensor has these methods. Nearly always they are a dict's, or fields of a result.
SPARSE_MEMBERS = frozenset({"indices", "values"})

# Names that Cell has and Module lacks. As a user's attribute, each raises or hides Cell's own.
CELL_RESERVED = frozenset(
    """
    _amp_level _auto_prefix _backward_hook _cells _compiled _forward_hook _forward_pre_hook _id
    _init_flag _params _params_list _phase _predict _primitives _recompute _scope _self_check
    _init_check add_flags add_flags_recursive arguments_key bprop bprop_debug cast_inputs
    cell_init_args cell_type cells cells_and_names check_names check_names_and_refresh_name
    cls_name compile_and_run compile_cache compile_phase compiled construct create_time
    enable_backward_hook exist_names exist_objs extend_repr generate_scope get_flags
    get_func_graph_proto get_inputs get_mixed_precision_type get_parameters get_scope get_sub_cell
    global_cells grad_ops_label has_bprop init_parameters_data insert_child_to_cell
    insert_param_to_cell is_top_cell jit_config_dict mixed_precision_type name_cells offload
    parallel_parameter_merge_net_dict parallel_parameter_name_list param_prefix
    parameter_layout_dict parameters_and_names parameters_broadcast_dict parameters_dict phase
    phase_cache pipeline_segment pipeline_stage recompute register_backward_pre_hook
    register_parameter_forward_hook register_saved_tensors_hooks remove_redundant_parameters
    requires_grad run_construct set_boost set_broadcast_flag set_comm_fusion set_data_parallel
    set_grad set_inputs set_jit_config set_mixed_precision_type set_train shard to_float
    total_instance_count trainable_params untrainable_params update_cell_prefix update_cell_type
    update_parameters_name
    """.split()
)


def is_shared(name: str, called: bool) -> bool:
    """Whether arrays or builtin types have the member too."""
    return name in BUILTIN_MEMBERS or name in (ARRAY_METHODS if called else ARRAY_ATTRIBUTES)


def lacks(kind: str, name: str, called: bool) -> bool:
    """Whether a value of this kind surely has no such member, and so cannot be the receiver."""
    if kind == "array":
        return name not in (ARRAY_METHODS if called else ARRAY_ATTRIBUTES)
    return kind in _BUILTINS and not hasattr(_BUILTINS[kind], name)
