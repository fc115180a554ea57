"""These need the `train` extra, and are skipped without it."""

import json

import numpy as np
import pytest

from hearts.bots import network

torch = pytest.importorskip("torch")


def test_a_run_resumes_and_its_weights_play_as_they_trained(tmp_path, monkeypatch):
    from hearts.lab import ppo
    from hearts.lab.models import Models, unpack
    from hearts.lab.train import train

    monkeypatch.setattr(ppo, "STEPS", 2)
    assert train(tmp_path, batches=3, tables=8, seed=0, minutes=0) == 1
    assert train(tmp_path, batches=3, tables=8, seed=0, minutes=60) == 3
    log = (tmp_path / "log.jsonl").read_text().splitlines()
    assert [json.loads(line)["batch"] for line in log] == [1, 2, 3]

    models = Models()
    models.load_state_dict(torch.load(tmp_path / "checkpoint.pt")["models"])
    monkeypatch.setattr(network, "WEIGHTS", tmp_path / "weights.npz")
    words = np.random.default_rng(0).integers(1 << 62, size=32).tolist()
    trained = models.policy(unpack(torch.tensor([words])).float())[0].detach().cpu().numpy()
    stored = network.load.__wrapped__("policy").evaluate(words)
    assert np.linalg.norm(stored - trained) < 0.1 * np.linalg.norm(trained)
