"""Trains Attention-B in PyTorch and in `trainer`, one after the other, and compares their speed.

    python trainer/benches/pytorch.py target/release/trainer

Both use the same sizes, batches, optimiser and cores. PyTorch gets every advantage: its tasks are
made and encoded beforehand, and it may take its fastest way of cutting a batch by length.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from typing import Any

import torch  # type: ignore[import-not-found, unused-ignore]

Tensor = Any
nn: Any = torch.nn
HIDDEN, EMBEDDING, BATCH, EXAMPLES, ALPHABET, END = 128, 48, 128, 4, 101, 95
TASKS = ["--examples", str(EXAMPLES)]


class Attending(nn.Module):  # type: ignore[misc]
    """An LSTM that attends before each step, as in src/neural/lstm.rs."""

    def __init__(self, attentions: int) -> None:
        super().__init__()
        self.input = nn.Linear(EMBEDDING, (4 + attentions) * HIDDEN)
        self.gates = nn.Linear((1 + attentions) * HIDDEN, 4 * HIDDEN, bias=False)
        self.queries = nn.ModuleList(
            nn.Linear((1 + at) * HIDDEN, HIDDEN, bias=False) for at in range(attentions)
        )

    def forward(
        self, x: Tensor, h: Tensor, c: Tensor, over: list[tuple[Tensor, Tensor]]
    ) -> tuple[Tensor, Tensor]:
        hs, cs = [], []
        for step in self.input(x).unbind(1):
            gates, *shares = step.split([4 * HIDDEN] + [HIDDEN] * len(over), 1)
            read = h
            for query, share, (states, padding) in zip(self.queries, shares, over):
                t = torch.tanh(query(read) + share).unsqueeze(1)
                alpha = torch.baddbmm(padding, t, states.transpose(1, 2)).softmax(2)
                read = torch.cat([read, torch.bmm(alpha, states).squeeze(1)], 1)
            forget, keep, new, output = (self.gates(read) + gates).chunk(4, 1)
            c = torch.sigmoid(forget + 1) * c + torch.sigmoid(keep) * torch.tanh(new)
            h = torch.sigmoid(output) * torch.tanh(c)
            hs.append(h)
            cs.append(c)
        return torch.stack(hs, 1), torch.stack(cs, 1)


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, vocabulary: int) -> None:
        super().__init__()
        self.characters = nn.Embedding(ALPHABET, EMBEDDING)
        self.tokens = nn.Embedding(vocabulary, EMBEDDING)
        self.input = nn.LSTM(EMBEDDING, HIDDEN, batch_first=True)
        self.output, self.program = Attending(1), Attending(2)
        self.pooling, self.logits = nn.Linear(HIDDEN, HIDDEN), nn.Linear(HIDDEN, vocabulary)

    def forward(self, inputs: Tensor, outputs: Tensor, programs: Tensor) -> Tensor:
        """Each is padded with -1. Gives the sum of the tokens' costs."""

        def padding(symbols: Tensor) -> Tensor:
            return (symbols < 0).unsqueeze(1) * -1e4

        # Strings end in padding rather than being packed, which keeps PyTorch's fused LSTM in use.
        read, (h, c) = self.input(self.characters(inputs.clamp(min=0)))
        over = [(read, padding(inputs))]
        hs, cs = self.output(self.characters(outputs.clamp(min=0)), h[0], c[0], over)
        last = torch.arange(len(outputs)), (outputs >= 0).sum(1) - 1
        previous = programs.clamp(min=0).roll(1, 1).repeat_interleave(EXAMPLES, 0)
        over.insert(0, (hs, padding(outputs)))
        each, _ = self.program(self.tokens(previous), hs[last], cs[last], over)
        each = each.unflatten(0, (-1, EXAMPLES)).transpose(1, 2)[programs >= 0]
        logits = self.logits(self.pooling(each).amax(1).tanh())
        return nn.functional.cross_entropy(logits, programs[programs >= 0], reduction="sum")


def encode(tasks: list[Any], numbers: dict[str, int]) -> list[Tensor]:
    def padded(rows: list[list[int]]) -> Tensor:
        return nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, -1)

    def symbols(text: str) -> list[int]:
        return [ord(c) - 32 if " " <= c <= "~" else END + 1 for c in text[:100]] + [END]

    examples = [example for task in tasks for example in task["examples"]]
    return [
        padded([symbols("\t".join(example["in"])) for example in examples]),
        padded([symbols(example["out"]) for example in examples]),
        padded([[numbers[token] for token in task["tokens"]] for task in tasks]),
    ]


def pytorch_speed(tasks: list[Any], vocabulary: int, parts: int) -> float:
    numbers = {name: at for at, name in enumerate({t for task in tasks for t in task["tokens"]})}
    batches = []
    for start in range(0, len(tasks), BATCH):
        batch = sorted(
            tasks[start : start + BATCH],
            key=lambda task: max(len("".join(e["in"])) + 2 * len(e["out"]) for e in task["examples"]),
        )
        size = BATCH // parts
        batches.append([encode(batch[at : at + size], numbers) for at in range(0, BATCH, size)])
    network = Network(vocabulary)
    optimizer = torch.optim.Adam(network.parameters(), 0.002, fused=True)
    times = []
    for batch in batches:
        began = time.perf_counter()
        optimizer.zero_grad()
        for part in batch:
            (network(*part) / BATCH).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        times.append(time.perf_counter() - began)
    # The first steps warm up.
    return BATCH * len(times[2:]) / sum(times[2:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trainer")
    parser.add_argument("--steps", type=int, default=60)
    args = parser.parse_args()
    cores = os.cpu_count() or 1
    torch.set_num_threads(cores)
    torch.set_flush_denormal(True)

    def trainer(*arguments: object) -> str:
        command = [args.trainer, *map(str, arguments), *TASKS]
        done = subprocess.run(command, check=True, capture_output=True, encoding="utf-8")
        return done.stdout + done.stderr

    with tempfile.TemporaryDirectory() as folder:
        flags = f"--device cpu --optimizer adam --contests 0 --pointing 0 --threads {cores} --batch {BATCH}"
        flags += f" --hidden {HIDDEN} --embedding {EMBEDDING} --steps {7 * args.steps}"
        log = trainer("train", "-o", os.path.join(folder, "run"), *flags.split())
    ours = float(re.findall(r"(\d+) a second", log)[-1])
    vocabulary = int(re.findall(r"(\d+) tokens", log)[0])
    sample = trainer("sample", "--count", args.steps * BATCH)
    tasks = [json.loads(line) for line in sample.split("\n") if line]
    tasks = [task for task in tasks if len(task["examples"]) == EXAMPLES]
    tasks = tasks[: len(tasks) // BATCH * BATCH]
    theirs = max(pytorch_speed(tasks, vocabulary, parts) for parts in (1, 2, 4))
    print(f"programs a second on {cores} cores: trainer {ours:.0f}, ", end="")
    print(f"PyTorch {torch.__version__} {theirs:.0f}; ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
