"""A training run: its schedule, its checkpoints and its weights."""

import json
import time
from pathlib import Path

import torch
from tqdm import tqdm

from hearts.bots import network
from hearts.lab.models import Models
from hearts.lab.ppo import Trainer

RATE = 6e-4
FIRST_ENTROPY_BONUS, LAST_ENTROPY_BONUS = 0.03, 0.003
WARM_UP_BATCHES = 10
SECONDS_BETWEEN_CHECKPOINTS = 120


def train(folder: Path, batches: int, tables: int, seed: int, minutes: float) -> int:
    """Train until `batches` are done or `minutes` have gone, and say how many are done."""
    saved = started = time.monotonic()
    torch.set_default_device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(seed)
    models, done = Models(), 0
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / "checkpoint.pt").exists():
        checkpoint = torch.load(folder / "checkpoint.pt", map_location="cpu", weights_only=True)
        models.load_state_dict(checkpoint["models"])
        done = checkpoint["done"]
    torch.manual_seed(seed + done)
    trainer, first = Trainer(models, tables, seed + done), done
    for batch in tqdm(range(first, batches), initial=first, total=batches, disable=None):
        left = 1 - batch / batches
        # The optimisers' averages start afresh on resuming, so the rate warms up again.
        rate = RATE * left * min(1, (batch - first + 1) / WARM_UP_BATCHES)
        bonus = LAST_ENTROPY_BONUS + (FIRST_ENTROPY_BONUS - LAST_ENTROPY_BONUS) * left**1.5
        measures = trainer.batch(rate, bonus)
        done, now = batch + 1, time.monotonic()
        with (folder / "log.jsonl").open("a") as log:
            print(json.dumps({"batch": done, "seconds": now - started, **measures}), file=log)
        if done.bit_count() == 1:
            trainer.older.load_state_dict(models.policy.state_dict())
        if now - started > 60 * minutes:
            break
        if now - saved > SECONDS_BETWEEN_CHECKPOINTS:
            _save(folder, models, done)
            saved = now
    _save(folder, models, done)
    return done


def _save(folder: Path, models: Models, done: int) -> None:
    state = models.state_dict()
    torch.save({"models": state, "done": done}, folder / "checkpoint.part")
    (folder / "checkpoint.part").replace(folder / "checkpoint.pt")
    network.save(folder / "weights.npz", {name: m.cpu().numpy() for name, m in state.items()})
