"""/healthz: whether this server can play."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from redis import RedisError

from hearts.rooms.pulse import worker_is_alive
from hearts.web import wiring

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def healthz() -> ResponseReturnValue:
    try:
        worker = worker_is_alive(wiring.service().store.redis)
        redis = wiring.feed().is_live
    except RedisError:
        redis = worker = False
    return {"redis": redis, "worker": worker}, 200 if redis and worker else 503
