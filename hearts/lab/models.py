"""The networks in PyTorch. `hearts.bots.network` runs the same ones for play."""

from typing import Any

import torch
from torch import Tensor, nn

from hearts.bots.features import ALL_WORDS, BASIC_WORDS, SEAT_WORDS


class Model(nn.Module):
    def __init__(self, words: int, width: int, blocks: int, outputs: int) -> None:
        super().__init__()
        self.inputs = nn.Parameter(torch.randn(64 * words, width) / (10 * words) ** 0.5)
        self.blocks = nn.Parameter(torch.randn(2 * blocks, width, width) / width**0.5)
        self.head = nn.Parameter(torch.zeros(width, outputs))

    def forward(self, bits: Tensor) -> Tensor:
        blocks = self.blocks.to(bits.dtype).unbind()
        stream = (bits[:, : len(self.inputs)] @ self.inputs.to(bits.dtype)).relu()
        for first, second in zip(blocks[::2], blocks[1::2], strict=True):
            stream = stream + (stream @ first).relu() @ second
        return (stream @ self.head.to(bits.dtype)).float()


class Models(nn.Module):
    """Outputs are padded to multiples of 8, which a GPU multiplies faster."""

    def __init__(self) -> None:
        super().__init__()
        # A logit for each slot, then one for each slot and each of the three who may hold it.
        self.policy = Model(SEAT_WORDS, 768, 3, 4 * 52)
        # Sees all four hands, and predicts the four seats' rewards.
        self.critic = Model(ALL_WORDS, 768, 2, 8)
        self.rollout = Model(BASIC_WORDS, 160, 2, 56)


def unpack(words: Tensor) -> Tensor:
    octets = words.view(torch.uint8)
    places = torch.arange(8, dtype=torch.uint8, device=words.device)
    return (octets[:, :, None] >> places & 1).flatten(1).to(torch.bfloat16)


def plane(bits: Tensor, word: int) -> Tensor:
    return bits[:, 64 * word : 64 * word + 52]


class Muon:
    """Momentum, orthogonalised, for stacks of square matrices.

    Unlike `torch.optim.Muon` it takes a stack at once, and can be recorded in a CUDA graph.
    """

    def __init__(self, stacks: list[nn.Parameter], rate: Tensor) -> None:
        self._rate = rate
        self._momenta: list[tuple[Any, Tensor]] = [(s, torch.zeros_like(s)) for s in stacks]

    @torch.no_grad()
    def step(self) -> None:
        for stack, momentum in self._momenta:
            momentum.lerp_(stack.grad, 0.05)
            update = stack.grad.lerp(momentum, 0.95)
            update = (update / (update.norm(dim=(1, 2), keepdim=True) + 1e-12)).bfloat16()
            for _ in range(5):
                gram = update @ update.mT
                polynomial = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
                update = torch.baddbmm(update, polynomial, update, beta=3.4445)
            stack.mul_(1 - 0.02 * self._rate)
            stack.addcmul_(update, self._rate * -0.2 * stack.shape[-1] ** 0.5)
