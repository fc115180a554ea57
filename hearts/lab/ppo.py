"""Self-play with PPO: play a batch of moves at every table, then learn from each move once."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import torch
from torch import Tensor

from hearts.bots import state as st
from hearts.bots.features import ALL_WORDS, OPTIONS_WORD, SEAT_WORDS, UNSEEN_WORD
from hearts.bots.network import POINTS_UNIT
from hearts.lab.models import Models, Muon, plane, unpack
from hearts.lab.selfplay import MOON_SHOT, REPORT_SIZE, ROUND_ENDED
from hearts.lab.tables import fresh_tables, stepper

STEPS = 48  # Moves at each table in a batch, and minibatches in it.
LAMBDA = 0.9
CLIP = 0.2
MEASURES = ("entropy", "drift", "critic_error", "belief_loss", "rollout_gap")


def _log_chances(outputs: Tensor, bits: Tensor) -> Tensor:
    return outputs[:, :52].masked_fill(plane(bits, OPTIONS_WORD) == 0, -1e4).log_softmax(1)


def _recorded(work: Callable[[], None]) -> Callable[[], None]:
    """On a GPU, launching the kernels one by one would take longer than running them."""
    graph, calls = torch.cuda.CUDAGraph(), 0

    def run() -> None:
        nonlocal calls
        calls += 1
        if calls < 4:
            work()
            return
        if calls == 4:
            with torch.cuda.graph(graph):
                work()
        graph.replay()

    return run


class Trainer:
    def __init__(self, models: Models, tables: int, seed: int) -> None:
        """Its tensors go on torch's default device."""
        self.models, self.older = models, deepcopy(models.policy)
        self._with_older = tables // 8
        self._tables = torch.tensor(fresh_tables(tables, self._with_older, seed))
        self._words = torch.zeros(tables, ALL_WORDS, dtype=torch.int64)
        self._slots = torch.full((tables,), -1)
        self._reports = torch.zeros(tables, REPORT_SIZE)
        self._step = stepper(self._tables, self._slots, self._words, self._reports)
        self._step()

        # For each move: the log of its chance, whether it is the policy's own, and four values.
        self._notes = torch.zeros(tables, 6)
        self._all_words = torch.zeros(STEPS, tables, ALL_WORDS, dtype=torch.int64)
        self._all_slots = torch.zeros(STEPS, tables, dtype=torch.int64)
        self._all_notes = torch.zeros(STEPS, tables, 6)
        self._targets = torch.zeros(STEPS, tables, 4)
        self._picks = torch.zeros(tables, dtype=torch.int64)
        self._measures = torch.zeros(len(MEASURES))

        self._rate, self._entropy_bonus = torch.zeros(()), torch.zeros(())
        gpu, nets = self._tables.is_cuda, (models.policy, models.critic, models.rollout)
        edges = [matrix for net in nets for matrix in (net.inputs, net.head)]
        self._adam = torch.optim.AdamW(
            edges, self._rate, (0.9, 0.99), 1e-9, 0.02, fused=True, capturable=gpu
        )
        self._muon = Muon([net.blocks for net in nets], self._rate)
        self._choose: Any = torch.compile(self._choices, disable=not gpu, dynamic=False)
        self._judge: Any = torch.compile(self._loss, disable=not gpu, dynamic=False)
        self._act = _recorded(self._act_once) if gpu else self._act_once
        self._learn = _recorded(self._learn_once) if gpu else self._learn_once

    def batch(self, rate: float, entropy_bonus: float) -> dict[str, float]:
        self._rate.fill_(rate)
        self._entropy_bonus.fill_(entropy_bonus)
        self._measures.zero_()
        reports = self._play()
        for picks in torch.randperm(self._all_slots.numel()).view(STEPS, -1):
            self._picks.copy_(picks)
            self._learn()
        counts = reports.sum((0, 1)).tolist()
        measures = dict(zip(MEASURES, (self._measures / STEPS).tolist(), strict=True))
        return {"rounds": counts[ROUND_ENDED], "moons": counts[MOON_SHOT], **measures}

    def _play(self) -> Tensor:
        turns, reports = [], []
        for step in range(STEPS + 1):
            self._act()
            turns.append(self._tables[:, st.TURN].clone())
            if step < STEPS:
                self._all_words[step] = self._words
                self._all_slots[step] = self._slots
                self._all_notes[step] = self._notes
                self._step()
                reports.append(self._reports.clone())
        report = torch.stack(reports)
        # The critic counts seats from the player to move, and rewards are by seat.
        seats = (torch.stack(turns)[:, :, None] + torch.arange(4)) % 4
        values = torch.cat([self._all_notes[:, :, 2:], self._notes[None, :, 2:]])
        values = values.scatter(2, seats, values)
        carried = 1 - report[:, :, ROUND_ENDED, None]
        returns = report[:, :, :4] / POINTS_UNIT + carried * (1 - LAMBDA) * values[1:]
        carried *= LAMBDA
        later = values[-1]
        for step in reversed(range(STEPS)):
            later = returns[step].addcmul_(carried[step], later)
        self._targets.copy_(returns.gather(2, seats[:-1]))
        return report

    @torch.no_grad()
    def _act_once(self) -> None:
        slots, notes = self._choose(torch.rand(len(self._slots), 52))
        self._slots.copy_(slots)
        self._notes.copy_(notes)

    def _choices(self, noise: Tensor) -> tuple[Tensor, Tensor]:
        bits, few = unpack(self._words), self._with_older
        older = bits[:, 64 * (ALL_WORDS - 1) + 52 + st.OLDER_SELF, None]
        outputs = self.models.policy(bits)[:, :52]
        mixed = torch.where(older[:few] > 0, self.older(bits[:few])[:, :52], outputs[:few])
        chances = _log_chances(torch.cat([mixed, outputs[few:]]), bits)
        slots = (chances - (-noise.clamp(min=1e-20).log()).log()).argmax(1, keepdim=True)
        values = self.models.critic(bits)[:, :4]
        return slots[:, 0], torch.cat([chances.gather(1, slots), 1 - older, values], 1)

    def _learn_once(self) -> None:
        self.models.zero_grad()
        stores = (self._all_words, self._all_slots, self._all_notes, self._targets)
        loss, measures = self._judge(*(store.flatten(0, 1)[self._picks] for store in stores))
        loss.backward()
        self._adam.step()
        self._muon.step()
        self._measures += measures

    def _loss(
        self, words: Tensor, slots: Tensor, notes: Tensor, targets: Tensor
    ) -> tuple[Tensor, Tensor]:
        bits = unpack(words)
        outputs = self.models.policy(bits)
        chances = _log_chances(outputs, bits)
        chosen = (chances * (torch.arange(52, device=slots.device) == slots[:, None])).sum(1)
        change = (chosen - notes[:, 0]) * notes[:, 1]
        ratio, advantage = change.clamp(max=2).exp(), targets[:, 0] - notes[:, 2]
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage).mean()
        entropy = -(chances.exp() * chances).sum(1).mean()

        holders = torch.stack([plane(bits, SEAT_WORDS + other) for other in range(3)], 1)
        guesses = outputs[:, 52:].unflatten(1, (3, 52)).log_softmax(1)
        belief_loss = -(guesses * holders).sum() / plane(bits, UNSEEN_WORD).float().sum()
        critic_error = (self.models.critic(bits)[:, :4] - targets).square().mean()
        taught, copied = chances.detach(), _log_chances(self.models.rollout(bits), bits)
        sound = bits[:, 64 * (ALL_WORDS - 1) + 52 + st.SOUND]
        rollout_gap = ((taught.exp() * (taught - copied)).sum(1) * sound).mean()

        loss = 0.5 * belief_loss + critic_error + rollout_gap - gain - self._entropy_bonus * entropy
        drift = (ratio - 1 - change).mean()
        return loss, torch.stack([entropy, drift, critic_error, belief_loss, rollout_gap]).detach()
