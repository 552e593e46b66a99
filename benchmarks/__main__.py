"""Run the benchmarks whose names hold any of the given words, and print a Markdown table."""

import argparse
import pkgutil
from collections.abc import Callable, Iterator
from importlib import import_module

import benchmarks
from benchmarks.harness import Row

HEADINGS = ("Work", "Size", "Ours", "Peer", "Result", "Target", "Verdict")
VERDICTS = {True: "met", False: "missed", None: "no target"}


def selected(words: list[str]) -> Iterator[Callable[[], Iterator[Row]]]:
    for module in pkgutil.walk_packages(benchmarks.__path__, "benchmarks."):
        if not words or any(word in module.name for word in words):
            members = vars(import_module(module.name))
            yield from (members[name] for name in members if name.startswith("bench_"))


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("words", nargs="*", help="part of a module's name, such as methods")
    words = parser.parse_args().words
    print_row(*HEADINGS)
    print_row(*["---"] * len(HEADINGS))
    for benchmark in selected(words):
        for r in benchmark():
            print_row(r.work, r.size, r.ours, r.peer, r.result, r.target, VERDICTS[r.met])
