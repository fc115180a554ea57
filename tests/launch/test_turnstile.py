import socket

import gevent

from hearts.launch import turnstile


def test_a_crowd_is_let_in_newest_first_and_those_who_left_are_skipped(monkeypatch):
    monkeypatch.setattr(turnstile, "PATIENCE_SECONDS", 600)
    gate, admitted = turnstile.Turnstile(), []
    lines = [socket.socketpair() for _ in range(3 * turnstile.AT_A_TIME)]
    lines[5][1].close()

    def arrive(number):
        if gate.admits(lines[number][0]):
            admitted.append(number)

    gevent.joinall([gevent.spawn(arrive, number) for number in range(len(lines))], raise_error=True)
    assert sorted(admitted) == [number for number in range(len(lines)) if number != 5]
    assert admitted.index(len(lines) - 1) < admitted.index(turnstile.AT_A_TIME)
