"""How rooms and records are stored: one byte of format version, then MessagePack."""

import msgspec

from hearts.rooms.errors import UnreadableTable
from hearts.rooms.records import RoundRecord
from hearts.rooms.room import Room

FORMAT = 1

_HEADER = bytes([FORMAT])
_encoder = msgspec.msgpack.Encoder()
_room_decoder = msgspec.msgpack.Decoder(Room)
_record_decoder = msgspec.msgpack.Decoder(RoundRecord)


def encode(value: Room | RoundRecord) -> bytes:
    return _HEADER + _encoder.encode(value)


def decode_room(data: bytes) -> Room:
    return _decode(data, _room_decoder)


def decode_record(data: bytes) -> RoundRecord:
    return _decode(data, _record_decoder)


def _decode[Stored](data: bytes, decoder: msgspec.msgpack.Decoder[Stored]) -> Stored:
    if not data.startswith(_HEADER):
        raise UnreadableTable
    try:
        return decoder.decode(data[1:])
    except msgspec.DecodeError, UnicodeDecodeError:
        raise UnreadableTable from None
