"""Timing, and the rows that benchmarks report.

A benchmark is a function named `bench_…` that yields rows, in any module of this package.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from threadpoolctl import threadpool_limits

ROUNDS = 5
ENOUGH_SECONDS = 3.0


@dataclass(frozen=True)
class Row:
    work: str
    size: str
    ours: str
    peer: str
    result: str
    target: str
    met: bool | None
    """None for a row that is shown for information and has no target."""


def speed_row(
    work: str, size: str, ours: float, peer_name: str, peer: float, target: float | None
) -> Row:
    """A row from two times in seconds. The target is how many times faster we should be."""
    return Row(
        work,
        size,
        duration(ours),
        f"{peer_name} {duration(peer)}",
        f"{peer / ours:.2f}×",
        "" if target is None else f"{target:g}×",
        None if target is None else peer / ours >= target,
    )


def race(
    work: str,
    size: str,
    *,
    ours: Callable[[], Any],
    peer: Callable[[], Any],
    peer_name: str,
    agree: Callable[[Any, Any], bool],
    target: float | None,
) -> Row:
    """Check that two calls agree, then time them in turn on one thread, keeping the best."""
    with threadpool_limits(1):
        if not agree(ours(), peer()):
            raise AssertionError(f"{work} ({size}) disagrees with {peer_name}")
        rounds: list[tuple[float, float]] = []
        while len(rounds) < ROUNDS and sum(map(sum, rounds)) < ENOUGH_SECONDS:
            rounds.append((cpu_seconds(ours), cpu_seconds(peer)))
    our_times, peer_times = zip(*rounds, strict=True)
    return speed_row(work, size, min(our_times), peer_name, min(peer_times), target)


def cpu_seconds(call: Callable[[], Any]) -> float:
    """Processor time, which other work on the machine disturbs less than the clock."""
    start = time.process_time()
    call()
    return time.process_time() - start


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
