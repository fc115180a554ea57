"""The lab's commands. Their imports are inside, so that other commands never load numpy."""

import os
import shlex
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import click

from hearts.level import Level

_POSITIVE = click.IntRange(min=1)


@click.command()
@click.option(
    "--level", type=click.Choice(Level, case_sensitive=False), default="expert", show_default=True
)
@click.option("--seed", default=0, show_default=True, help="Seeds the expert's sampled deals.")
def engine(level: Level, seed: int) -> None:
    """Run a bot on standard input and output, one JSON object a line."""
    from hearts.lab.engine import replies

    for reply in replies(sys.stdin.buffer, level, seed):
        click.echo(reply)


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--deals", type=_POSITIVE, default=200, show_default=True, help="How many to play.")
@click.option("--games", is_flag=True, help="Make each deal a whole game.")
@click.option("--seating", type=click.Choice(["2v2", "1v3"]), default="2v2", show_default=True)
@click.option("--rule", "rules", multiple=True, help="A house rule: sun, moon=subtract, target=50.")
@click.option("--hide-totals", is_flag=True, help="In games, keep the totals from B.")
@click.option("--seed", default=0, show_default=True, help="Chooses the deals.")
@click.option("--jobs", type=_POSITIVE, default=os.cpu_count(), help="Processes.  [default: all]")
@click.option(
    "--log",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep results in this file, and go on from those in it.",
)
def arena(
    a: str,
    b: str,
    deals: int,
    games: bool,
    seating: str,
    rules: tuple[str, ...],
    hide_totals: bool,
    seed: int,
    jobs: int,
    log: Path | None,
) -> None:
    """Play bot A against bot B. Each is a level, or an engine's command line in quotes.

    Ctrl-C stops early and still reports.
    """
    from tqdm import tqdm

    from hearts.lab import arena as lab
    from hearts.lab.players import PlayerFailed
    from hearts.lab.protocol import read_rules
    from hearts.lab.report import report
    from hearts.lab.results import Results

    if hide_totals and not games:
        raise click.UsageError("--hide-totals needs --games: a single round has no totals.")
    try:
        match = lab.Match((a, b), seating, games, hide_totals, read_rules(_named(rules)), seed)
        results = Results(match, log)
    except (ValueError, OSError) as error:
        raise click.UsageError(str(error)) from None
    done = len(results.played)
    try:
        with suppress(KeyboardInterrupt):
            playing = lab.play(match, range(done, deals), min(jobs, deals))
            for result in tqdm(playing, initial=done, total=deals, unit="deal", mininterval=0.5):
                results.add(result)
    except PlayerFailed as error:
        raise click.ClickException(str(error)) from None
    finally:
        if results.played:
            click.echo(report(match, results.played[:deals]))


def _named(rules: tuple[str, ...]) -> dict[str, bool | int | str]:
    named: dict[str, bool | int | str] = {}
    for rule in rules:
        name, _, value = rule.lower().replace("-", "_").partition("=")
        flags = {"": True, "true": True, "false": False}
        named[name] = int(value) if value.isdecimal() else flags.get(value, value)
    return named


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="runs/main")
@click.option("--batches", type=_POSITIVE, default=7000, show_default=True, help="In all.")
@click.option(
    "--tables",
    type=click.IntRange(min=8),
    default=16384,
    show_default=True,
    help="Played at once. A batch is 48 moves at each.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@click.option("--minutes", type=click.FloatRange(min=0), default="inf", help="Pause after so long.")
def train(folder: Path, batches: int, tables: int, seed: int, minutes: float) -> None:
    """Train the networks by self-play in FOLDER, going on from its checkpoint if it has one."""
    if not find_spec("torch"):
        raise click.ClickException("Training needs PyTorch: pip install -e '.[train]'")
    from hearts.bots.network import WEIGHTS
    from hearts.lab.train import train as run

    done = run(folder, batches, tables, seed, minutes)
    copy = shlex.join(["cp", str(folder / WEIGHTS.name), str(WEIGHTS)])
    click.echo(f"{done} of {batches} batches done. To play with these weights: {copy}")
