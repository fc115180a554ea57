import pytest

from hearts.bots import levels
from hearts.coach import judge
from tests.support.coach import Study
from worker import coaching


@pytest.fixture(scope="session")
def compiled():
    levels.warm_up()


@pytest.fixture
def study(new_app, redis_server, compiled, monkeypatch):
    """Puts a table in an emptied Redis. Its coach is the real one, on fewer deals."""
    monkeypatch.setattr(judge, "ROLLOUTS_A_SLICE", 16)
    monkeypatch.setattr(judge, "MOST_SLICES", judge.FEWEST_SLICES)
    app = new_app()

    def lay(table):
        redis_server.client.flushall()
        coaching._judgement.cache_clear()
        return Study(app, redis_server.client, table)

    return lay
