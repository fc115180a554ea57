"""A peer that stalls, vanishes or floods costs only its own socket."""

import socket

import pytest
from gevent import socket as green

from hearts.web import wire


@pytest.fixture
def ends(monkeypatch):
    monkeypatch.setattr(wire, "QUIET_SECONDS", 0.01)
    monkeypatch.setattr(wire, "PONG_SECONDS", 0.01)
    ours, theirs = socket.socketpair()
    with green.socket(fileno=ours.detach()) as ours, theirs:
        yield wire.Wire(ours), theirs


def test_a_silent_peer_is_pinged_and_then_given_up(ends):
    ours, theirs = ends
    with pytest.raises(TimeoutError):
        ours.recv(1024)
    assert theirs.recv(9) == b"\x89\x00"


def test_a_peer_that_stops_reading_is_cut_off(ends):
    ours, _ = ends
    woken = []
    ours.on_close = lambda: woken.append(True)
    with pytest.raises(TimeoutError):
        ours.sendall(bytes(8_000_000))
    assert woken
    assert ours.recv(1024) == b""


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
