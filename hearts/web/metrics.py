"""/metrics, for Prometheus. It exists only with a token, and only for that token's bearer."""

from collections.abc import Iterator
from hmac import compare_digest
from itertools import accumulate

from flask import Blueprint, Response, abort, request
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.utils import floatToGoString

from hearts.rooms import pulse
from hearts.web import wiring

blueprint = Blueprint("metrics", __name__)

SOCKETS = Gauge("hearts_sockets", "Sockets open to this web server.")
MOVE_SECONDS = Histogram(
    "hearts_move_seconds",
    "From reading a person's move to having it stored and sent, on this web server.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1),
)


@blueprint.get("/metrics")
def metrics() -> Response:
    token = wiring.settings().metrics_token
    given = request.headers.get("Authorization", "")
    if not token or not compare_digest(given.encode(), f"Bearer {token}".encode()):
        abort(404)
    body = generate_latest(REGISTRY) + generate_latest(_WholeSite())
    return Response(body, content_type=CONTENT_TYPE_LATEST)


class _WholeSite:
    """Figures kept in Redis, which every web server reports alike."""

    def collect(self) -> Iterator[Metric]:
        store = wiring.service().store
        yield GaugeMetricFamily("hearts_tables", "Tables stored.", store.count_tables())
        counts, total = pulse.lateness(store.redis)
        bounds = map(floatToGoString, pulse.LATENESS_BOUNDS)
        yield HistogramMetricFamily(
            "hearts_bot_lateness_seconds",
            "How long after the end of its pause a bot had chosen.",
            list(zip(bounds, accumulate(counts), strict=True)),
            total,
        )
