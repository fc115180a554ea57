"""A web process's live rooms: it tells them who is connected, and its sockets when they change.

The feed never tries to catch up. If it may have missed an announcement it ends every subscription
and starts again under a new id; browsers reconnect, and are sent everything afresh.
"""

import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread

from redis import RedisError

from hearts.rooms import viewing
from hearts.rooms.commands import Attend, BrowserId, Command, FromBrowser, Request, Visitor
from hearts.rooms.connections import REPLY_SECONDS
from hearts.rooms.errors import NoSuchTable, Refused, UnreadableTable
from hearts.rooms.servers import Servers
from hearts.rooms.service import Service, now
from hearts.rooms.store import OutOfTouch, Stored, channel, read_announcement
from hearts.rooms.views import TableView, View

logger = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 0.5
_UNHEARD_HEARTBEATS = 3  # Counted, not timed, so that a busy process does not blame the line.
_RETRY_SECONDS = 0.25
_ARRIVAL_SECONDS = 1.0


class Subscription:
    """One socket's window on a room.

    `on_change` is called for each new view, and at the end. It runs in whichever thread brought the
    news, so it must neither wait nor raise.
    """

    def __init__(self, room: _LiveRoom, browser: BrowserId, name: str) -> None:
        self._room = room
        self.browser = browser
        self.name = name
        self.on_change: Callable[[], None] = lambda: None
        self.ended = False

    def view(self) -> View:
        return self._room.view(self.browser)

    def submit(self, request: Request) -> None:
        with self._room.lock:
            self._room.change(FromBrowser(self.browser, request))

    def end(self) -> None:
        self.ended = True
        self.on_change()


class _LiveRoom:
    def __init__(self, service: Service, server: str, code: str) -> None:
        self.service, self.server, self.code = service, server, code
        self.lock = Lock()  # One change at a time, so that a process never races with itself.
        self.subscriptions: list[Subscription] = []
        self.users = 0  # Sockets that are subscribed, arriving or leaving.
        self.in_doubt = False  # A write failed, and may or may not have been stored.
        self._stored: Stored | None = None
        self._table: TableView

    def view(self, browser: BrowserId) -> View:
        assert self._stored, "a subscription begins with a stored change"
        return viewing.view(self._stored.room, self._table, browser, now())

    def change(self, command: Command) -> None:
        try:
            self.offer(self.service.change(self.code, command, self._stored, self.server))
        except RedisError:
            self.in_doubt = True
            raise

    def attend(self, newcomer: BrowserId | None = None) -> None:
        sockets = Counter(subscription.browser for subscription in self.subscriptions)
        names = {subscription.browser: subscription.name for subscription in self.subscriptions}
        visitors = tuple(Visitor(self.server, b, names[b], count) for b, count in sockets.items())
        self.change(Attend(self.server, visitors, newcomer))
        self.in_doubt = False

    def offer(self, stored: Stored) -> None:
        if self._stored is None:
            table = viewing.table_view(stored.room)
        elif stored.version > self._stored.version:
            table = viewing.next_table_view(stored.room, self._stored.room, self._table)
        else:
            return
        self._stored, self._table = stored, table
        for subscription in self.subscriptions:
            subscription.on_change()


class Feed:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._server = ""
        self._former = ""  # The last id used, retired as soon as Redis can be told.
        self._rooms: dict[str, _LiveRoom] = {}
        self._live = Event()
        self._stopped = False
        Thread(target=self._run, daemon=True).start()

    @property
    def is_live(self) -> bool:
        return self._live.is_set()

    @contextmanager
    def subscribe(self, code: str, browser: BrowserId, name: str) -> Iterator[Subscription]:
        """Be present at a room for the length of the block."""
        if not self._live.wait(_ARRIVAL_SECONDS):
            raise OutOfTouch
        room = self._rooms.setdefault(code, _LiveRoom(self._service, self._server, code))
        subscription = Subscription(room, browser, name)
        room.users += 1
        try:
            with room.lock:
                self._arrive(room, subscription)
            yield subscription
        finally:
            room.users -= 1
            if subscription in room.subscriptions:
                room.subscriptions.remove(subscription)
                room.in_doubt = True
            self._settle(room)

    def stop(self) -> None:
        """Have a worker mark this process's people away, and end every subscription."""
        self._stopped = True
        with suppress(RedisError):
            Servers(self._service.store.redis).retire(self._former)
        self._drop_everybody()  # Last, so that a process can exit before the sockets' readers wake.

    def _arrive(self, room: _LiveRoom, subscription: Subscription) -> None:
        room.subscriptions.append(subscription)
        try:
            room.attend(newcomer=subscription.browser)
        except Refused:
            room.subscriptions.remove(subscription)
            raise
        if room.server != self._server:
            raise OutOfTouch

    def _settle(self, room: _LiveRoom) -> None:
        """Make the stored room agree on who is here. After a failure the heartbeat tries again."""
        with room.lock, suppress(RedisError, Refused):
            if self._rooms.get(room.code) is not room:
                return
            if room.in_doubt:
                with suppress(NoSuchTable, UnreadableTable):
                    room.attend()
                room.in_doubt = False
            if not room.users and self._rooms.get(room.code) is room:
                del self._rooms[room.code]

    def _run(self) -> None:
        while not self._stopped:
            try:
                self._listen()
            except RedisError as error:
                if self.is_live:
                    logger.warning("Lost touch with Redis (%s)", type(error).__name__)
            except Exception:
                logger.exception("The feed stumbled")
            self._drop_everybody()
            time.sleep(_RETRY_SECONDS)

    def _listen(self) -> None:
        server, redis = secrets.token_urlsafe(6), self._service.store.redis
        # The heartbeat has its own connection, so it never queues behind a crowd of arrivals.
        with redis.client() as own, redis.pubsub() as pubsub:  # type: ignore[no-untyped-call]
            servers = Servers(own)
            pubsub.subscribe(channel(server))
            if not pubsub.get_message(timeout=REPLY_SECONDS):
                raise OutOfTouch
            if self._former:
                servers.retire(self._former)
                logger.info("In touch with Redis again")
            servers.renew(server, first=True)
            self._server = self._former = server
            self._live.set()
            unheard, beat = 0, time.monotonic()
            while not self._stopped:
                if message := pubsub.get_message(timeout=_HEARTBEAT_SECONDS):
                    if message["type"] != "message":  # redis-py has reconnected by itself.
                        raise OutOfTouch
                    unheard = 0
                    self._deliver(message["data"])
                if time.monotonic() - beat >= _HEARTBEAT_SECONDS:
                    if unheard >= _UNHEARD_HEARTBEATS or not servers.renew(server):
                        raise OutOfTouch
                    self._settle_leftovers()
                    unheard, beat = unheard + 1, time.monotonic()

    def _deliver(self, announcement: bytes) -> None:
        stored = read_announcement(announcement)  # A heartbeat holds none.
        if stored and (room := self._rooms.get(stored.room.code)):
            room.offer(stored)

    def _settle_leftovers(self) -> None:
        for room in list(self._rooms.values()):
            if (room.in_doubt or not room.users) and not room.lock.locked():
                Thread(target=self._settle, args=[room], daemon=True).start()

    def _drop_everybody(self) -> None:
        self._live.clear()
        rooms, self._rooms, self._server = self._rooms, {}, ""
        for room in rooms.values():
            for subscription in room.subscriptions:
                subscription.end()
