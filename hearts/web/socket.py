"""A table's WebSocket: forms come in, and the regions of the page that changed go out."""

import logging
import resource
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import cast

import msgspec
from flask import Blueprint, Flask, request
from flask_sock import Sock
from redis import RedisError
from simple_websocket import ConnectionClosed, Server
from werkzeug.exceptions import BadRequest
from wsproto.utilities import LocalProtocolError, RemoteProtocolError

from hearts.rooms.commands import Finish, Move, Ready, Request, read_request
from hearts.rooms.errors import NoSuchTable, Refused, UnreadableTable
from hearts.rooms.feed import Subscription
from hearts.web import identity, limits, metrics, wiring
from hearts.web.screen import Screen
from hearts.web.wire import Wire

logger = logging.getLogger(__name__)
blueprint = Blueprint("socket", __name__)

MESSAGE_BYTES = 4096
SOCKETS_PER_ADDRESS = 4000
FILES_FOR_PAGES = 512

BROKEN, RESTARTING, TRY_LATER, NO_SUCH_TABLE, PAST_A_LIMIT = 1011, 1012, 1013, 4404, 4429
_GONE = (ConnectionClosed, LocalProtocolError, OSError)
# Keeping a compression context between messages would cost 100 KB a socket.
_LEAN_DEFLATE = "permessage-deflate; server_no_context_takeover; client_no_context_takeover"
_WORTH_COMPRESSING = 1200  # Characters. A shorter message fits one packet as it is.
_MOVES = (Move, Ready, Finish)
_read_fields = msgspec.json.Decoder(dict[str, object]).decode
_open_sockets: Counter[str] = Counter()


def _nothing() -> None:
    pass


class _Reader:
    """In place of simple-websocket's thread: the request's own greenlet runs its reading loop."""

    name = ""

    def __init__(self, target: Callable[[], None]) -> None:
        self.run = target

    def start(self) -> None:
        """Nothing is read until somebody is ready to listen."""


class _Doorbell:
    """In place of the event that the reading loop sets for each message: it calls the listener."""

    def __init__(self) -> None:
        self.set: Callable[[], None] = _nothing


def install(app: Flask) -> None:
    app.config["SOCK_SERVER_OPTIONS"] = {
        "cors_allowed_origins": "*",  # `guards` has checked it, and knows the public address.
        "max_message_size": MESSAGE_BYTES,
        "receive_bytes": 1024,  # Each is inflated, at worst a thousandfold, before it is measured.
        "thread_class": _Reader,
        "event_class": _Doorbell,
    }
    app.register_blueprint(blueprint)
    metrics.SOCKETS.set_function(_open_sockets.total)


@blueprint.before_request
def _prepare_handshake() -> None:
    request.environ["gunicorn.socket"] = Wire(request.environ["gunicorn.socket"])
    if "permessage-deflate" in request.headers.get("Sec-WebSocket-Extensions", ""):
        request.environ["HTTP_SEC_WEBSOCKET_EXTENSIONS"] = _LEAN_DEFLATE


@blueprint.errorhandler(RemoteProtocolError)
@blueprint.errorhandler(UnicodeError)
def _bad_handshake(_: Exception) -> BadRequest:
    return BadRequest("That is not a WebSocket handshake.")


def table(ws: Server, code: str) -> None:
    try:
        _close(ws, _attend(ws, code))
    except Exception:  # Flask would write an HTTP error page into the socket's stream.
        logger.exception("A socket's handler failed")
        _close(ws, BROKEN)


Sock().route("/t/<code>/socket", bp=blueprint)(table)


def _attend(ws: Server, code: str) -> int:
    """Serve the socket until it must close, and give the code to close it with."""
    screen, feed = Screen(), wiring.feed()
    try:
        with place(), feed.subscribe(code, identity.browser(), identity.name()) as subscription:
            _Conversation(ws, subscription, screen).run()
    except NoSuchTable:
        limits.count_wrong_code()
        return NO_SUCH_TABLE
    except UnreadableTable:
        return NO_SUCH_TABLE
    except Refused as refusal:
        with suppress(*_GONE):
            ws.send(screen.refusal(str(refusal)))
        return PAST_A_LIMIT
    except RedisError, ConnectionClosed:
        pass
    return TRY_LATER


@contextmanager
def place() -> Iterator[None]:
    """Each socket takes one of this process's open files, and past the last, clients would hang."""
    client = limits.client()
    if _open_sockets[client] >= SOCKETS_PER_ADDRESS:
        raise Refused("Your network has too many tables open. Close some")
    if _open_sockets.total() >= resource.getrlimit(resource.RLIMIT_NOFILE)[0] - FILES_FOR_PAGES:
        raise Refused("This server is full. Try again in a few minutes")
    _open_sockets[client] += 1
    try:
        yield
    finally:
        _open_sockets[client] -= 1
        if not _open_sockets[client]:
            del _open_sockets[client]


class _Conversation:
    """A socket's whole life is one greenlet, which reads. Whoever changes the room does the
    writing: switching to a writer for each seat cost more than drawing its page."""

    def __init__(self, ws: Server, subscription: Subscription, screen: Screen) -> None:
        self._ws, self._subscription, self._screen = ws, subscription, screen
        self._wire = cast(Wire, ws.sock)
        self._timed = bool(wiring.settings().metrics_token)

    def run(self) -> None:
        self._subscription.on_change = self._show
        self._show()
        self._ws.event.set = self._take_messages
        try:
            self._ws.thread.run()
        finally:  # Without these cycles a socket's memory is freed as soon as it closes.
            self._subscription.on_change = self._ws.event.set = self._ws.thread.run = _nothing

    def _take_messages(self) -> None:
        while self._ws.input_buffer:
            if not self._wire.allows_message():
                raise Refused("That is too many requests at once. Reload the page")
            self._handle(self._ws.input_buffer.pop(0))

    def _handle(self, message: str | bytes) -> None:
        try:
            fields = _read_fields(message)
            if fields.get("do") == "ping":
                self._send("")
            else:
                self._submit(read_request(fields))
        except msgspec.DecodeError, UnicodeError, RecursionError:
            self._send(self._screen.refusal("That request could not be understood"))
        except Refused as refusal:
            self._send(self._screen.refusal(str(refusal)))

    def _submit(self, asked: Request) -> None:
        began = time.perf_counter()
        self._subscription.submit(asked)
        if isinstance(asked, _MOVES):
            self._wire.reward()
            if self._timed:
                metrics.MOVE_SECONDS.observe(time.perf_counter() - began)

    def _show(self) -> None:
        try:
            if self._subscription.ended:
                _close(self._ws, RESTARTING)
            elif html := self._screen.update(self._subscription.view()):
                self._send(html)
        except Exception:
            logger.exception("A socket's page could not be drawn")
            _close(self._ws, BROKEN)

    def _send(self, html: str) -> None:
        if len(html) >= _WORTH_COMPRESSING:
            with suppress(*_GONE):
                self._ws.send(html)
        elif self._ws.connected:
            self._wire.send_short(html.encode())


def _close(ws: Server, code: int) -> None:
    with suppress(*_GONE):
        ws.close(code)
    # simple-websocket would wait for a reply that a dead peer never sends.
    ws.connected = False
    ws.sock.close()
