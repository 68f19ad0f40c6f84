import random

import numpy as np
import pytest

from tomind.verify.job import Refusal
from tomind.verify.sides import inputs

SPECS = [
    "f32(2,3)",
    "ids=i64(2,5, low=-1, high=10)",
    "mask(4, p=0.25)",
    "[bf16(2), {'a': (c64(1), None, 'text', -1.5)}]",
    "f16(3, low=0.5, high=2)",
    "u8(2, high=256)",
    "x.npy",
]
PIECES = (
    "( ) , = [ ] { } : ' - * ** . 0 9 1e999 999999999999 f32 i8 mask high low p None \0 é _ .py:"
)


def read(folder, *specs):
    return inputs.read_inputs(list(specs), folder, 0, None)


def test_specs_give_their_shapes_ranges_and_keywords(tmp_path):
    specs = "f32(2,3)", "ids = i32(500, low=-1, high=3)", "keep=mask(2000, p=0.1)", "[f64(), 2]"
    (x, (scalar, two)), named = read(tmp_path, *specs)
    assert (x.array.shape, x.array.dtype, scalar.array.shape, two) == ((2, 3), "float32", (), 2)
    assert set(named["ids"].array) == {-1, 0, 1, 2} and named["ids"].dtype == "int32"
    assert named["keep"].array.mean() == pytest.approx(0.1, abs=0.03)
    assert read(tmp_path, *specs)[0][0].array.tobytes() == x.array.tobytes()


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("float(2)", "expected a spec such as"),
        ("i64(2)", "integers need a range"),
        ("i8(2, high=999)", "out of bounds"),
        ("i64(2, high=1.5)", "whole numbers"),
        ("f32(2, hi=1)", "`hi` is not an option"),
        ("f32(2, low=3)", "low must be below high"),
        ("mask(2, p=2)", "from 0 to 1"),
        ("f32(-1)", "sizes are whole numbers"),
        ("f32(99999,99999)", "more than 268,435,456 elements"),
        ("absent.npy", "No such file"),
        ("absent.py:batch", "no such file"),
        pytest.param("-" * 100_000 + "1", "--input --", id="deep"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause(tmp_path, spec, message):
    with pytest.raises(Refusal, match=message):
        read(tmp_path, spec)


def test_an_array_of_objects_is_not_unpickled(tmp_path):
    np.save(tmp_path / "x.npy", np.array([{}]))
    with pytest.raises(Refusal, match="allow_pickle"):
        read(tmp_path, "x.npy")


def is_accepted(folder, spec):
    """Anything but a value or a refusal fails the test."""

    def store(value):
        return {"tensor": ""} if isinstance(value, inputs.Given | np.ndarray) else None

    try:
        return bool(inputs.packed(read(folder, spec), store))
    except Refusal:
        return False


@pytest.mark.filterwarnings("ignore")
def test_fuzzed_specs_are_read_or_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "MAX_ELEMENTS", 10_000)
    np.save(tmp_path / "x.npy", np.ones(2))
    draw, accepted = random.Random(0), []
    for _ in range(5000):
        spec = draw.choice(SPECS)
        for _ in range(draw.randint(1, 3)):
            at = draw.randrange(len(spec) + 1)
            spec = spec[:at] + draw.choice(["", *PIECES.split()]) + spec[at + draw.randrange(3) :]
        accepted.append(is_accepted(tmp_path, spec))
    assert 100 < sum(accepted) < 4900


@pytest.mark.filterwarnings("ignore")
def test_fuzzed_array_files_are_read_or_refused(tmp_path):
    np.save(file := tmp_path / "x.npy", np.ones((2, 3), "float32"))
    whole, draw, accepted = file.read_bytes(), random.Random(0), []
    for _ in range(1000):
        data = bytearray(whole[: draw.choice([len(whole), draw.randint(1, len(whole))])])
        data[draw.randrange(len(data))] = draw.randrange(256)
        file.write_bytes(data)
        accepted.append(is_accepted(tmp_path, "x.npy"))
    assert 20 < sum(accepted) < 980
