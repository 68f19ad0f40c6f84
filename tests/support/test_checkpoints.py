"""Saving and loading, against files that the real PyTorch writes and reads."""

import argparse
import collections
import datetime
import io
import os
import pathlib
import pickle
import random
import struct
import subprocess
import sys
import tarfile
import zipfile

import mindspore as ms
import numpy as np
import pytest
import torch
from mindspore import nn, ops

from harness import assert_same
from tomind.support.base.writes import assign
from tomind.support.checkpoints.pth import PthReader
from tomind.support.checkpoints.reading import load, safe_globals
from tomind.support.checkpoints.saving import save
from tomind.support.checkpoints.unpickling import CheckpointError

both_formats = pytest.mark.parametrize("zipped", [True, False], ids=["zip", "legacy"])

PLAIN = {
    "args": argparse.Namespace(lr=0.1, out=pathlib.Path("runs/a"), sizes=(1, 2)),
    "containers": [{1, 2}, frozenset("a"), range(3), collections.deque([1], 4), slice(1, None)],
    "counts": (collections.Counter([3, 3]), collections.defaultdict(list, a=[1])),
    "numbers": [None, True, 2**70, -1.5, 1j, "é", b"\xff\x00", b"", bytearray(b"ab"), int],
    "when": datetime.datetime(2020, 1, 2, tzinfo=datetime.timezone.utc),
}


def torch_tensors():
    torch.manual_seed(0)
    base = torch.randn(4, 6)
    kinds = (torch.bool, torch.uint8, torch.int16, torch.int64, torch.float16, torch.float64)
    tagged = torch.ones(2)
    tagged.note = "an attribute"
    return {
        "views": [base, base.T, base[1:3, ::2], base[2], base[1, 1], base[0].expand(3, 6)],
        "dtypes": [(base.abs() * 2).to(kind) for kind in kinds],
        "other": [torch.zeros(0, 3), torch.randn(2, dtype=torch.complex64), tagged],
        "state": torch.nn.BatchNorm1d(3).state_dict(),
        "numpy": [np.float32(1.5), np.int64(3), np.bool_(True), np.arange(6.0).reshape(2, 3).T],
    }


def torch_file(value, zipped=True, **options):
    torch.save(value, file := io.BytesIO(), _use_new_zipfile_serialization=zipped, **options)
    return io.BytesIO(file.getvalue())


def round_trip(value, **options):
    save(value, file := io.BytesIO())
    return load(io.BytesIO(file.getvalue()), **options)


@both_formats
@pytest.mark.parametrize("protocol", [2, 5])
def test_pytorch_files_load(zipped, protocol):
    tensors = torch_tensors()
    loaded = load(torch_file([tensors, PLAIN], zipped, pickle_protocol=protocol))
    assert_same(tensors, loaded[0])
    assert loaded[1] == PLAIN
    assert isinstance(loaded[0]["state"], collections.OrderedDict)


@both_formats
def test_parameters_bfloat16_and_small_types(zipped):
    weight = torch.nn.Parameter(torch.randn(2, 3))
    short = torch.tensor([[1.5, -3e30], [0.1, 7]]).bfloat16()
    texts = np.array(["a", "bcd"]), np.array([{"a": 1}, None]), np.arange(3, dtype=">i4")
    saved = [weight, weight, short.T, short[0, 0], weight.shape, torch.device("cuda:1"), texts]
    first, tied, matrix, scalar, shape, device, arrays = load(torch_file(saved, zipped))
    assert isinstance(first, ms.Parameter) and first.requires_grad and tied is first
    assert_same(weight, first)
    assert matrix.dtype == scalar.dtype == ms.bfloat16
    assert_same([short.T.float(), short[0, 0].float()], [matrix.float(), scalar.float()], 0, 0)
    assert (shape, str(device)) == ((2, 3), "cuda:1")
    assert [array.tolist() for array in arrays] == [array.tolist() for array in texts]


def test_lazy_conjugates_and_newer_dtypes():
    number = torch.tensor([1 + 2j]).conj()
    wide = torch.tensor([1, 60000], dtype=torch.uint16)
    *loaded, dtype = load(
        torch_file([number, torch.tensor([1 + 2j]).conj().imag, wide, torch.float16])
    )
    assert_same([number.resolve_conj(), torch.tensor([-2.0]), wide], loaded)
    assert dtype == ms.float16


def test_loaded_tensors_can_be_written_and_share_as_they_did():
    base = torch.zeros(2, 3)
    whole, row = load(torch_file([base, base[1]]))
    assign(row, 5)
    assert whole.asnumpy().tolist() == [[0, 0, 0], [5, 5, 5]]


def test_the_oldest_format_loads(tmp_path):
    class Pickler(pickle.Pickler):
        def persistent_id(self, value):
            return "2" if value is ... else None

    def dumped(*values):
        return b"".join(pickle.dumps(value, 2) for value in values)

    Pickler(main := io.BytesIO(), 2).dump({"weight": ...})
    values = struct.pack("<q7f", 7, *range(7))
    members = {
        "storages": dumped(1, (1, "cpu", torch.FloatStorage)) + values + dumped([]),
        "tensors": dumped(1, (2, 1, None)) + struct.pack("<i4x5q", 2, 3, 2, 1, 3, 1),
        "pickle": main.getvalue(),
    }
    with tarfile.open(path := tmp_path / "old.pth", "w") as archive:
        for name, data in members.items():
            (entry := tarfile.TarInfo(name)).size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    assert_same(torch.load(path, weights_only=False), load(path))


def test_saved_files_keep_their_name_and_load_in_both_frameworks(tmp_path):
    tensors = torch_tensors()
    save({"tensors": load(torch_file(tensors)), "plain": PLAIN}, path := tmp_path / "run.pt")
    assert os.listdir(tmp_path) == ["run.pt"]
    assert_same(tensors, load(path)["tensors"])
    assert_same(torch.load(path, weights_only=False)["tensors"], load(str(path))["tensors"])
    assert load(path)["plain"] == PLAIN


def test_pytorch_reads_saved_weights_with_its_own_allow_list(tmp_path):
    short = ms.Tensor([[1.5, -2.0, 3.0]], ms.bfloat16)
    strided = ms.Tensor(np.arange(6, dtype=np.uint16).reshape(2, 3)).T
    save([nn.Dense(2, 3).weight, short, strided, ms.int8], path := tmp_path / "weights.pth")
    weight, matrix, wide, dtype = torch.load(path, weights_only=True)
    assert isinstance(weight, torch.nn.Parameter) and dtype == torch.int8
    assert (matrix.dtype, matrix.tolist()) == (torch.bfloat16, [[1.5, -2.0, 3.0]])
    assert_same(wide, strided)


def test_a_failed_save_leaves_the_old_file(tmp_path):
    save({"epoch": 1}, path := tmp_path / "run.pt")
    with pytest.raises(pickle.PicklingError):
        save({"weight": ms.Tensor([1.0]), "schedule": lambda step: step}, path)
    assert load(path) == {"epoch": 1} and os.listdir(tmp_path) == ["run.pt"]


def test_saving_follows_a_link_and_keeps_the_mode(tmp_path):
    (target := tmp_path / "real.pt").touch(0o640)
    (link := tmp_path / "latest.pt").symlink_to(target)
    save(1, link)
    assert link.is_symlink() and load(target) == 1 and target.stat().st_mode & 0o777 == 0o640


class Net(nn.Cell):
    built = 0

    def __init__(self):
        super().__init__()
        Net.built += 1
        self.features = nn.SequentialCell(nn.Conv2d(1, 2, 3), nn.BatchNorm2d(2), nn.Flatten(2))
        self.rnn = nn.LSTM(9, 4, batch_first=True)
        self.heads = nn.CellList([nn.Dense(4, 4), nn.Dense(4, 4)])
        self.heads[1].weight = self.heads[0].weight
        self.register_buffer("offset", ms.Tensor([1.0, 2.0, 3.0, 4.0]))
        self.activation, self.norm_layer = ops.relu, nn.BatchNorm2d

    def construct(self, images):
        hidden = self.rnn(self.features(images))[0]
        return self.heads[1](self.activation(self.heads[0](hidden))) + self.offset


def test_a_whole_model_loads_without_its_constructor():
    net, images = Net(), ms.Tensor(np.random.default_rng(0).random((2, 1, 3, 3), np.float32))
    want, built = net(images).asnumpy(), Net.built
    copy = round_trip(net)
    assert type(copy) is Net and Net.built == built
    assert copy.heads[1].weight is copy.heads[0].weight
    assert list(copy.state_dict()) == list(net.state_dict())
    np.testing.assert_array_equal(copy(images).asnumpy(), want)
    weights = ms.ParameterTuple(copy.trainable_params())  # raises on a repeated name
    gradients = ms.grad(lambda: copy(images).sum(), None, weights)()
    assert gradients[-1].asnumpy().tolist() == [4.0] * 4


def test_a_model_whose_class_is_not_imported_is_refused(monkeypatch):
    save(Net(), file := io.BytesIO())
    monkeypatch.delattr(sys.modules[__name__], "Net")
    with pytest.raises(CheckpointError, match="Net, and the program has imported no such Cell"):
        load(io.BytesIO(file.getvalue()))


class Settings:
    def __init__(self):
        self.rate = 0.5


def test_the_programs_own_objects_load_on_request():
    with pytest.raises(CheckpointError, match="Settings, which is not on the allow-list"):
        round_trip(Settings())
    with safe_globals([Settings]):
        loaded = round_trip(Settings())
    assert loaded.rate == 0.5 and isinstance(loaded, Settings)


def test_an_object_whose_class_is_gone_loads_as_its_attributes(monkeypatch):
    saved = torch_file({"settings": Settings(), "weight": torch.ones(2)})
    monkeypatch.delattr(sys.modules[__name__], "Settings")
    with pytest.warns(UserWarning, match="Settings .AttributeError.*were not rebuilt"):
        loaded = load(saved, weights_only=False)
    assert vars(loaded["settings"]) == {"rate": 0.5} and loaded["weight"].shape == (2,)


RECORD = np.dtype([("step", ">i4"), ("loss", "f4", (2,)), ("at", [("day", "M8[D]")])], align=True)
UNUSUAL = [
    np.datetime64("2020-01-02T03:04"),
    np.array([1, 2], "m8[5ms]"),
    np.datetime64("NaT"),
    np.array([(1, (0.5, 2), ("2020-01-02",))], RECORD),
    np.array([(1, (0.5, 2), ("2020-01-02",))], RECORD)[0],
    np.array([(1, {"a": 2})], [("n", "i8"), ("info", "O")]),
    collections.defaultdict(collections.deque, a=collections.deque([1], 3)),
]


@pytest.mark.parametrize("weights_only", [None, False])
@pytest.mark.parametrize("protocol", [2, 5])
def test_unusual_values_load(weights_only, protocol):
    loaded = load(torch_file(UNUSUAL, pickle_protocol=protocol), weights_only=weights_only)
    assert [repr(value).replace(">", "<") for value in loaded] == [
        repr(value).replace(">", "<") for value in UNUSUAL
    ]


def test_a_file_with_no_checksums_loads():
    torch.serialization.set_crc32_options(False)
    try:
        file = torch_file(torch_tensors())
    finally:
        torch.serialization.set_crc32_options(True)
    assert_same(torch_tensors(), load(file))


@pytest.mark.filterwarnings("ignore:.*quantize")
@pytest.mark.parametrize("weights_only", [None, False])
def test_tensors_that_mindspore_lacks_do_not_cost_the_others(weights_only):
    x = torch.eye(2)
    odd = [x.to_sparse(), x.to(torch.float8_e5m2), torch.quantize_per_tensor(x, 1, 0, torch.qint8)]
    with pytest.warns(UserWarning, match="sparse.*float8.*not rebuilt"):
        assert_same(x, load(torch_file([odd, x]), weights_only=weights_only)[1])


class Calls:
    def __init__(self, function, *args):
        self.call = function, args

    def __reduce__(self):
        return self.call


@both_formats
def test_nothing_in_a_file_is_called(tmp_path, zipped):
    made, built = str(tmp_path / "made"), Net.built
    for call in (
        Calls(os.mkdir, made),
        Calls(open, made, "w"),
        Calls(Net),
        Calls(np.save, made, 1),
    ):
        with pytest.raises(CheckpointError, match="not on the allow-list"):
            load(torch_file({"weight": call}, zipped))
        PthReader().read(torch_file({"weight": call}, zipped), "as `tomind weights` reads it")
    assert not os.listdir(tmp_path) and Net.built == built


def test_an_attribute_cannot_pose_as_a_method():
    built = Net.built
    with pytest.raises(CheckpointError):
        load(torch_file(Calls(dict, argparse.Namespace(keys=Net))))
    assert Net.built == built


def test_a_name_in_a_file_imports_nothing():
    assert "this" not in sys.modules
    with pytest.raises(CheckpointError, match="this.s"):
        load(rezipped(torch_file(1), lambda name, data: b"cthis\ns\n." if "pkl" in name else data))
    assert "this" not in sys.modules


def rezipped(file, change):
    """With valid checksums, so that damage reaches the reader itself."""
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(result := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return io.BytesIO(result.getvalue())


def test_a_newer_format_is_refused():
    save(1, file := io.BytesIO())
    with pytest.raises(CheckpointError, match="version 2, and this ms_support reads 1"):
        load(rezipped(file, lambda name, data: b"2" if "ms_support" in name else data))


@both_formats
def test_every_truncation_names_the_file(zipped):
    data = torch_file({"weight": torch.ones(2, 3)}, zipped).getvalue()
    for length in range(len(data)):
        with pytest.raises(CheckpointError, match="cannot load cut.pth: .*(truncated|empty)"):
            PthReader().read(io.BytesIO(data[:length]), "cut.pth")


def test_damaged_values_fail_the_checksum():
    data = torch_file(torch.full((4,), 7, dtype=torch.uint8)).getvalue()
    with pytest.raises(CheckpointError, match="CRC"):
        load(io.BytesIO(data.replace(b"\7\7\7\7", b"\7\7\6\7")))


@pytest.mark.parametrize(
    ("contents", "cause"),
    [(b"version https://git-lfs.github.com/spec/v1", "Git LFS"), (b"<html>", "web page")],
)
def test_files_that_are_no_checkpoints(tmp_path, contents, cause):
    (path := tmp_path / "model.pth").write_bytes(contents)
    with pytest.raises(CheckpointError, match=f"model.pth: .*{cause}"):
        load(path)


@both_formats
def test_fuzzed_files_load_or_give_a_checkpoint_error(zipped):
    chance, original = random.Random(0), torch_file([torch_tensors(), PLAIN], zipped)

    def damaged(data):
        data = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            at, width = chance.randrange(len(data)), chance.choice([0, 1, 1, 1, 4])
            data[at : at + width] = chance.randbytes(chance.choice([width, width, 1]))
        return bytes(data)

    outcomes = collections.Counter()
    for attempt in range(500):
        file = io.BytesIO(damaged(original.getvalue()))
        if zipped and attempt % 4:
            file = rezipped(original, lambda name, data: damaged(data) if "pkl" in name else data)
        try:
            PthReader().read(file, "fuzzed.pth")
            outcomes["loaded"] += 1
        except CheckpointError as error:
            assert str(error).startswith("cannot load fuzzed.pth: ")
            outcomes["refused"] += 1
    assert outcomes["loaded"] and outcomes["refused"] > 250


def test_the_reader_imports_neither_framework():
    check = "import sys, tomind.weights; assert not {'torch', 'mindspore'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_state_dict_loads_as_plain_tensors():
    net = Net()
    loaded = round_trip({"net": net.state_dict(), "one": net.heads[0].bias})
    assert isinstance(loaded["one"], ms.Parameter)
    assert not any(isinstance(value, ms.Parameter) for value in loaded["net"].values())
    assert loaded["net"]["heads.0.weight"] is loaded["net"]["heads.1.weight"]
    other = Net()
    other.load_state_dict(loaded["net"])
    assert_same(torch.tensor(net.rnn.weight_hh_l0.asnumpy()), other.rnn.weight_hh_l0, 0, 0)


def test_saving_in_a_process_without_torch():
    """There dill's savers are installed in pickle; importing torch takes them out."""
    program = """
import io, sys
from mindspore import nn
from tomind.support.vision.transforms import Resize
from tomind.support.checkpoints.reading import load
from tomind.support.checkpoints.saving import save
values = [{1}, range(2), slice(3), {"kind": int}]
save([values, nn.SequentialCell(Resize(2), nn.RNN(2, 3), nn.Dropout2d(0.1))], file := io.BytesIO())
plain, cells = load(io.BytesIO(file.getvalue()))
assert plain == values and repr(cells[0]) == repr(Resize(2)) and "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
