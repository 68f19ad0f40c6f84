"""TensorBoard's event files: protocol buffers in checksummed records."""

import os
import struct
import tempfile
import time

__all__: list[str] = []


def _crc_of_byte(value: int) -> int:
    for _ in range(8):
        value = (value >> 1) ^ (0x82F63B78 * (value & 1))
    return value


_CRC_TABLE = [_crc_of_byte(value) for value in range(256)]


def crc32c(data: bytes) -> int:
    crc = 0xFFFFFFFF
    for byte in data:
        crc = _CRC_TABLE[(crc ^ byte) & 0xFF] ^ (crc >> 8)
    return crc ^ 0xFFFFFFFF


def _with_checksum(data: bytes) -> bytes:
    crc = crc32c(data)
    return data + struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


def _varint(value: int) -> bytes:
    rest, low = divmod(value % 2**64, 128)
    return bytes([low + 128]) + _varint(rest) if rest else bytes([low])


def field(number: int, value: int | float | str | bytes) -> bytes:
    """One field of a message: an integer, a double, text, or a nested message."""
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    if isinstance(value, float):
        return _varint(number << 3 | 1) + struct.pack("<d", value)
    data = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(data)) + data


def float32_field(number: int, data: bytes) -> bytes:
    return _varint(number << 3 | 5) + data


class EventFile:
    """Each event reaches the disk at once, so there is nothing to flush or close."""

    def __init__(self, folder: str, suffix: str = "") -> None:
        os.makedirs(folder, exist_ok=True)
        prefix = f"events.out.tfevents.{int(time.time())}."
        handle, self.path = tempfile.mkstemp(suffix, prefix, os.path.abspath(folder))
        os.close(handle)
        os.chmod(self.path, os.stat(folder).st_mode & 0o666)
        self.write(field(3, "brain.Event:2"))

    def write(self, content: bytes, step: int = 0, walltime: float | None = None) -> None:
        event = field(1, float(walltime or time.time())) + field(2, step) + content
        with open(self.path, "ab") as file:
            file.write(_with_checksum(struct.pack("<Q", len(event))) + _with_checksum(event))
