"""A peer that stalls, vanishes or floods costs only its own socket."""

import socket

import gevent
import pytest
from gevent import socket as green
from wsproto.frame_protocol import FrameProtocol

from hearts.web import wire


@pytest.fixture
def ends(monkeypatch):
    monkeypatch.setattr(wire, "BEAT_SECONDS", 0.01)
    monkeypatch.setattr(wire, "STALL_SECONDS", 0.01)
    ours, theirs = socket.socketpair()
    with green.socket(fileno=ours.detach()) as ours, theirs:
        yield wire.Wire(ours), theirs


def test_a_silent_peer_is_pinged_and_then_given_up(ends):
    ours, theirs = ends
    with pytest.raises(OSError, match="closed"):
        ours.recv(1024)
    assert theirs.makefile("rb").read() == b"\x89\x00"


def test_a_peer_that_answers_its_pings_is_kept(ends, monkeypatch):
    monkeypatch.setattr(wire, "BEATS_TO_GIVE_UP", 20)  # Ample time to answer, however slow the run.
    ours, theirs = ends
    with green.socket(fileno=theirs.detach()) as theirs:
        for _ in range(wire.BEATS_TO_GIVE_UP + 1):
            heard = gevent.spawn(ours.recv, 1024)
            assert theirs.recv(9) == b"\x89\x00"
            theirs.sendall(b"pong")
            assert heard.get() == b"pong"


def test_time_spent_on_a_message_is_not_counted_as_silence(ends):
    ours, theirs = ends
    for _ in range(2):
        theirs.sendall(b"hello")
        assert ours.recv(1024) == b"hello"
        gevent.sleep(3 * wire.BEATS_TO_GIVE_UP * wire.BEAT_SECONDS)


def test_the_reply_to_a_refused_handshake_cannot_wait_for_ever():
    ours, theirs = green.socketpair()
    with ours, theirs:
        wire.Wire(ours)
        assert ours.gettimeout() == wire.STALL_SECONDS


def test_a_peer_that_stops_reading_holds_nobody_up_and_is_cut_off(ends):
    ours, theirs = ends
    ours.sendall(bytes(8_000_000))
    gevent.wait(timeout=90)
    assert ours.recv(1024) == b""
    assert 0 < len(theirs.makefile("rb").read()) < 8_000_000


def test_a_peer_that_falls_far_behind_is_cut_off(ends):
    ours, _ = ends
    ours.sendall(bytes(8_000_000))
    ours.sendall(b"more")
    assert ours.recv(1024) == b""


def test_what_a_slow_peer_had_no_room_for_follows_in_order(monkeypatch):
    monkeypatch.setattr(wire, "STALL_SECONDS", 90)
    monkeypatch.setattr(wire, "BACKLOG_BYTES", 9_000_000)
    ours, theirs = green.socketpair()
    with ours, theirs, theirs.makefile("rb") as reader:
        slow, pieces = wire.Wire(ours), [bytes([n]) * 100_000 for n in range(40)]
        for piece in pieces:
            slow.sendall(piece)
        assert reader.read(4_000_000) == b"".join(pieces)


@pytest.mark.parametrize("size", [0, 125, 126, 4800])
def test_a_short_message_is_framed_as_the_library_would(ends, size):
    ours, theirs = ends
    ours.send_short(b"x" * size)
    assert theirs.recv(8192) == FrameProtocol(client=False, extensions=[]).send_data("x" * size)


def test_past_its_allowance_a_peer_is_read_only_as_fast_as_that_refills(ends, monkeypatch):
    ours, theirs = ends
    waits = []
    monkeypatch.setattr(wire.time, "monotonic", lambda: 1e12)
    monkeypatch.setattr(wire.gevent, "sleep", waits.append)
    for _ in range(wire.BYTES_AT_ONCE // 1024 + 1):
        theirs.sendall(bytes(1024))
        ours.recv(1024)
    assert waits == [wire.GIVE_WAY_SECONDS] * (len(waits) - 1) + [1024 / wire.BYTES_A_SECOND]


def test_moves_that_the_game_takes_are_never_a_flood(ends):
    ours, _ = ends
    for _ in range(10 * wire.MESSAGES_AT_ONCE):
        assert ours.allows_message()
        ours.reward()
