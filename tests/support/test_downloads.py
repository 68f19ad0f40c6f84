"""Datasets download from a server of the test's own, whose address takes the real one's place."""

import gzip
import hashlib
import http.server
import io
import os
import pickle
import struct
import tarfile
import threading

import numpy as np
import pytest
import torch

from tomind.support.checkpoints.hub import load_state_dict_from_url
from tomind.support.vision.image_sets import CIFAR10, MNIST

IMAGES = gzip.compress(struct.pack(">4I", 2051, 2, 2, 3) + bytes(range(12)))
LABELS = gzip.compress(struct.pack(">2I2B", 2049, 2, 7, 1))
DIGITS = {name: IMAGES if "images" in name else LABELS for name, _ in MNIST.resources}


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        _, mode, name = self.path.split("/")
        self.server.asked.append(name)
        if mode == "absent" or name not in self.server.files:
            return self.send_error(404)
        data = self.server.files[name]
        self.send_response(200)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write({"good": data, "cut": data[:-5], "changed": data[::-1]}[mode])


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.files, running.asked = dict(DIGITS), []
        running.url = f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def digits_from(server, *modes):
    class Digits(MNIST):
        mirrors = [f"{server.url}/{mode}/" for mode in modes]
        resources = [(name, hashlib.md5(data).hexdigest()) for name, data in DIGITS.items()]

    return Digits


def test_both_parts_come_once_from_the_first_good_mirror(tmp_path, server):
    kind = digits_from(server, "absent", "changed", "good")
    assert kind(tmp_path / "new", download=True)[0][1] == 7
    assert sorted(os.listdir(tmp_path / "new/Digits/raw")) == sorted(DIGITS)
    server.asked.clear()
    assert len(kind(tmp_path / "new", train=False, download=True)) == 2 and not server.asked


@pytest.mark.parametrize(
    ("mode", "cause"), [("absent", "404"), ("cut", "ended after"), ("changed", "invalid hash")]
)
def test_a_bad_download_leaves_nothing(tmp_path, server, mode, cause):
    with pytest.raises(RuntimeError, match=f"cannot download .*ubyte.gz .*/{mode}/.*{cause}"):
        digits_from(server, mode)(tmp_path, download=True)
    assert not os.listdir(tmp_path / "Digits/raw")


@pytest.mark.parametrize("lost", DIGITS)
def test_a_second_try_fetches_only_the_rest(tmp_path, server, lost):
    del server.files[lost]
    with pytest.raises(RuntimeError, match=lost):
        digits_from(server, "good")(tmp_path, download=True)
    server.files[lost] = DIGITS[lost]
    digits_from(server, "good")(tmp_path, download=True)
    assert sorted(server.asked) == sorted([*DIGITS, lost])


def test_nothing_is_fetched_unasked(tmp_path, server):
    with pytest.raises(RuntimeError, match="Dataset not found"):
        digits_from(server, "good")(tmp_path)
    assert not server.asked


def test_only_the_known_files_of_an_archive_are_unpacked(tmp_path, server):
    batch = {"data": np.zeros((1, 3072), np.uint8), "labels": [1]}
    members = {f"cifar-10-batches-py/data_batch_{n}": batch for n in range(1, 6)}
    members |= {"../test_batch": batch, "../other": 0, "batches.meta": {"label_names": ["a", "b"]}}
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        for name, value in members.items():
            (entry := tarfile.TarInfo(name)).size = len(data := pickle.dumps(value))
            archive.addfile(entry, io.BytesIO(data))
    server.files["cifar"] = packed.getvalue()

    class Pictures(CIFAR10):
        url, tgz_md5 = f"{server.url}/good/cifar", hashlib.md5(packed.getvalue()).hexdigest()

    (tmp_path / "data").mkdir()
    (tmp_path / "data" / Pictures.filename).write_bytes(packed.getvalue()[:200])
    assert len(Pictures(tmp_path / "data", download=True)) == 5
    assert Pictures(tmp_path / "data", train=False, download=True).targets == [1]
    assert server.asked == ["cifar"] and os.listdir(tmp_path) == ["data"]
    assert len(os.listdir(tmp_path / "data/cifar-10-batches-py")) == 7


def test_weights_are_kept_only_with_the_hash_in_their_name(tmp_path, server):
    torch.save({"weight": torch.ones(2)}, file := io.BytesIO())
    name = f"net-{hashlib.sha256(file.getvalue()).hexdigest()[:8]}.pth"
    server.files[name] = file.getvalue()
    with pytest.raises(RuntimeError, match="invalid hash"):
        load_state_dict_from_url(f"{server.url}/changed/{name}", tmp_path, check_hash=True)
    assert not os.listdir(tmp_path)
    for _ in range(2):
        state = load_state_dict_from_url(f"{server.url}/good/{name}", tmp_path, check_hash=True)
        assert state["weight"].tolist() == [1, 1]
    assert server.asked == [name, name]
