"""The clock and the RQ jobs."""

import logging
import time
from threading import Thread

from redis import Redis, RedisError
from rq import SimpleWorker
from rq.serializers import JSONSerializer

from hearts.bots import levels
from hearts.rooms.service import Service
from hearts.rooms.store import Store, connect
from hearts.settings import Settings
from worker import bot_turns
from worker.clock import Clock

logger = logging.getLogger(__name__)


class _Worker(SimpleWorker):
    """It does not fork, so the compiled search stays loaded from job to job."""

    asked_to_stop = False

    def handle_warm_shutdown_request(self) -> None:
        self.asked_to_stop = True


def run(settings: Settings) -> None:
    """Keep time and play the bots, until SIGTERM or SIGINT."""
    service = Service(Store(connect(settings.redis_url)), settings.pause_scale)
    bot_turns.use(service)
    Thread(target=Clock(service).run, name="clock", daemon=True).start()
    Thread(target=levels.warm_up, name="compiler", daemon=True).start()
    while not _work(settings.redis_url):
        time.sleep(0.5)


def _work(redis_url: str) -> bool:
    """Run jobs. True once asked to stop, and False if RQ gave up on Redis."""
    redis = Redis.from_url(redis_url)
    try:
        worker = _Worker([bot_turns.queue(redis)], connection=redis, serializer=JSONSerializer)
        worker.work(logging_level="WARNING")
    except RedisError as error:
        logger.warning("Lost touch with Redis (%s)", type(error).__name__)
        return False
    return worker.asked_to_stop
