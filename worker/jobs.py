"""RQ's worker, set up for jobs of a few milliseconds that somebody is waiting for."""

import faulthandler
import logging
import os
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from redis import Redis, RedisError
from rq import Queue, SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer

from hearts.rooms.connections import REPLY_SECONDS

HUNG_SECONDS = 20
_RETRY_SECONDS = 0.25


class Worker(SimpleWorker):
    """It does not fork, so the compiled search stays loaded from job to job."""

    # RQ would sit out a lost reply for seven minutes, and sleep up to one after an outage.
    dequeue_timeout = 1
    connection_timeout = REPLY_SECONDS
    max_connection_wait_time = _RETRY_SECONDS

    busy = stopping = False

    def execute_job(self, job: Job, queue: Queue) -> None:
        Worker.busy = True
        # A job's time limit cannot interrupt compiled code. This ends the process instead.
        faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
        try:
            super().execute_job(job, queue)
        finally:
            faulthandler.cancel_dump_traceback_later()
            Worker.busy = False
        if Worker.stopping:
            sys.exit()

    def subscribe(self) -> None:
        """We send RQ no commands, and each outage would leak the thread that listens for them."""

    def _install_signal_handlers(self) -> None:
        """Ours outlast this worker, which RQ ends on most faults of Redis."""


def _stop(*_: object) -> None:
    Worker.stopping = True
    if not Worker.busy:
        sys.exit()


def _is_news(record: logging.LogRecord) -> bool:
    """The clock reports an outage once, where RQ would at every retry."""
    about_redis = "Redis" in str(record.msg) or isinstance(sys.exception(), RedisError)
    return not about_redis


def run(redis_url: str, queues: Sequence[str]) -> NoReturn:
    """Run the jobs of `queues`, earlier ones first, until SIGTERM or SIGINT."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    logging.getLogger("rq.worker").addFilter(_is_news)
    redis = Redis.from_url(redis_url, socket_timeout=REPLY_SECONDS)
    with suppress(SystemExit):
        while not Worker.stopping:
            with suppress(RedisError):
                worker = Worker(queues, connection=redis, serializer=JSONSerializer)
                worker.work(logging_level="WARNING")
            time.sleep(_RETRY_SECONDS)
    os._exit(0)  # Python's own exit is slow with numba loaded, and holds up a restart.
