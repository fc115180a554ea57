"""A table's WebSocket: forms come in, and the regions of the page that changed go out."""

import logging
from collections import deque
from contextlib import suppress
from threading import Thread

import gevent
import msgspec
from flask import Blueprint, Flask, request
from flask_sock import Sock
from redis import RedisError
from simple_websocket import ConnectionClosed, Server
from wsproto.utilities import LocalProtocolError

from hearts.rooms.commands import read_request
from hearts.rooms.errors import NoSuchTable, Refused, UnreadableTable
from hearts.rooms.feed import Subscription
from hearts.web import identity, wiring
from hearts.web.screen import Screen

logger = logging.getLogger(__name__)
blueprint = Blueprint("socket", __name__)

MESSAGE_BYTES = 4096
PING_SECONDS = 4
SEND_SECONDS = 5

BROKEN, RESTARTING, TRY_LATER, NO_SUCH_TABLE, PAST_A_LIMIT = 1011, 1012, 1013, 4404, 4429
_GONE = (ConnectionClosed, LocalProtocolError, OSError)
# Keeping a compression context between messages would cost 100 KB a socket.
_LEAN_DEFLATE = "permessage-deflate; server_no_context_takeover; client_no_context_takeover"
_read_fields = msgspec.json.Decoder(dict[str, object]).decode


def install(app: Flask) -> None:
    app.config["SOCK_SERVER_OPTIONS"] = {
        "max_message_size": MESSAGE_BYTES,
        "ping_interval": PING_SECONDS,
    }
    app.register_blueprint(blueprint)


@blueprint.before_request
def _offer_lean_compression() -> None:
    if "permessage-deflate" in request.headers.get("Sec-WebSocket-Extensions", ""):
        request.environ["HTTP_SEC_WEBSOCKET_EXTENSIONS"] = _LEAN_DEFLATE


def table(ws: Server, code: str) -> None:
    screen = Screen()
    try:
        with wiring.feed().subscribe(code, identity.browser(), identity.name()) as subscription:
            _Conversation(ws, subscription, screen).run()
    except (NoSuchTable, UnreadableTable):
        _close(ws, NO_SUCH_TABLE)
    except Refused as refusal:
        with suppress(*_GONE):
            ws.send(screen.refusal(str(refusal)))
        _close(ws, PAST_A_LIMIT)
    except RedisError:
        _close(ws, TRY_LATER)
    except ConnectionClosed:
        pass
    except Exception:  # Flask would write an HTTP error page into the socket's stream.
        logger.exception("A socket's handler failed")
        _close(ws, BROKEN)


Sock().route("/t/<code>/socket", bp=blueprint)(table)


class _Conversation:
    """Reads in the request's greenlet and writes in one other: concurrent sends are unsafe."""

    def __init__(self, ws: Server, subscription: Subscription, screen: Screen) -> None:
        self._ws, self._subscription, self._screen = ws, subscription, screen
        self._replies: deque[str] = deque(maxlen=4)  # Refusals, and "" to answer a ping.

    def run(self) -> None:
        writer = Thread(target=self._write, daemon=True)
        writer.start()
        try:
            while True:
                self._handle(self._ws.receive() or "")
        finally:
            self._subscription.end()

    def _handle(self, message: str | bytes) -> None:
        try:
            fields = _read_fields(message)
            if fields.get("do") == "ping":
                self._reply("")
            else:
                self._subscription.submit(read_request(fields))
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            self._reply("That request could not be understood")
        except Refused as refusal:
            self._reply(str(refusal))

    def _reply(self, text: str) -> None:
        self._replies.append(text)
        self._subscription.changed.set()

    def _write(self) -> None:
        subscription, closing_code = self._subscription, RESTARTING
        try:
            while not subscription.ended:
                subscription.changed.clear()
                if html := self._screen.update(subscription.view()):
                    self._send(html)
                while self._replies:
                    text = self._replies.popleft()
                    self._send(text and self._screen.refusal(text))
                subscription.changed.wait()
        except _GONE:
            closing_code = TRY_LATER
        except Exception:
            logger.exception("A socket's writer failed")
            closing_code = BROKEN
        _close(self._ws, closing_code)

    def _send(self, html: str) -> None:
        with gevent.Timeout(SEND_SECONDS, TimeoutError):
            self._ws.send(html)


def _close(ws: Server, code: int) -> None:
    with suppress(*_GONE), gevent.Timeout(1, TimeoutError):
        ws.close(code)
    # simple-websocket would leave the reader waiting for a reply that a dead peer never sends.
    ws.connected = False
    ws.event.set()
