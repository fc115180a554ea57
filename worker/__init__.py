"""The clock and the RQ jobs."""

import sys
from threading import Thread

from hearts.bots import levels
from hearts.rooms.connections import connect
from hearts.rooms.service import Service
from hearts.rooms.store import Store
from hearts.settings import Settings
from worker import bot_turns, coaching, jobs
from worker.clock import Clock


def run(settings: Settings) -> None:
    """Keep time and play the bots, until SIGTERM or SIGINT."""
    # While the search compiles, each reply from Redis waits this long for Python's lock.
    sys.setswitchinterval(0.0002)
    service = Service(Store(connect(settings.redis_url)), settings.pause_scale)
    bot_turns.use(service)
    coaching.use(service.store)
    Thread(target=Clock(service).run, name="clock", daemon=True).start()
    Thread(target=levels.warm_up, name="compiler", daemon=True).start()
    jobs.run(settings.redis_url, [bot_turns.QUEUE, *coaching.QUEUES])
