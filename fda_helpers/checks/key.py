"""A test cell's key: fingerprints that recognise a result without holding it.

A fingerprint lays a grid over each number, with cells two tolerances wide, shifted so that
the number sits in the middle of its cell. It keeps the shifts and a hash of which cells were
hit. A result within tolerance hits the same cells; the shifts give away only digits finer
than the tolerance.
"""

import json
import math
import string
import zlib
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, field
from hashlib import sha256

from fda_helpers.checks.compare import in_tolerances, is_missing
from fda_helpers.checks.views import Plain, kind, sort_key

SHIFTS = string.ascii_letters + string.digits
MOST_SHIFTED = 40
"""Later numbers share one grid. Lists that long are computed, so they agree to many digits."""
SHARED_SHIFT = 1 / math.pi


@dataclass(frozen=True)
class Key:
    """Trials are numbered in the order that the cell makes them (as text, to suit JSON)."""

    seals: dict[str, list[str]] = field(default_factory=dict)
    """For each trial whose answer is kept from the student, that answer's `seal`."""
    misconceptions: list[tuple[str, dict[str, str]]] = field(default_factory=list)
    """Each one's message, and the fingerprint of its result on each trial that it fails."""
    recording: bool = False
    """Report fingerprints, so that `fda release` can write the real key."""

    def encode(self) -> str:
        return b64encode(zlib.compress(json.dumps(asdict(self)).encode(), 9)).decode()

    @classmethod
    def decode(cls, text: str) -> "Key":
        fields = json.loads(zlib.decompress(b64decode(text)))
        known = [(message, prints) for message, prints in fields.pop("misconceptions")]
        return cls(misconceptions=known, **fields)


def seal(value: Plain, tolerance: float) -> list[str]:
    """Enough to tell a wrong kind of value from a wrong shape from a wrong value."""
    return [kind(value), shape_digest(value), fingerprint(value, tolerance)]


def fingerprint(value: Plain, tolerance: float) -> str:
    positions, rest = _take_apart(value, tolerance)
    shifts = "".join(SHIFTS[round(p * len(SHIFTS)) % len(SHIFTS)] for p in positions[:MOST_SHIFTED])
    return f"{_cell_digest(positions, shifts, rest)}.{shifts}"


def matches(value: Plain, tolerance: float, wanted: str) -> bool:
    """Whether a value has this fingerprint, within the tolerance.

    >>> [matches(x, 0.01, fingerprint(0.315, 0.01)) for x in (0.31, 0.32, 0.33)]
    [True, True, False]
    """
    digest, shifts = wanted.split(".")
    positions, rest = _take_apart(value, tolerance)
    return _cell_digest(positions, shifts, rest) == digest


def shape_digest(value: Plain) -> str:
    def shape(item: Plain) -> Plain:
        if isinstance(item, dict):
            return {_label_text(label): shape(inner) for label, inner in item.items()}
        return [shape(inner) for inner in item] if isinstance(item, list) else 0

    return _digest(shape(value))[:4]


def _take_apart(value: Plain, tolerance: float) -> tuple[list[float], Plain]:
    """A value's finite numbers, measured in grid cells, and what is left without them."""
    positions = []

    def walk(item: Plain) -> Plain:
        if isinstance(item, dict):
            return {_label_text(k): walk(item[k]) for k in sorted(item, key=sort_key)}
        if isinstance(item, list):
            return [walk(inner) for inner in item]
        if is_missing(item):
            return None
        if isinstance(item, str):
            return item
        position = in_tolerances(item, tolerance) / 2
        if math.isinf(position):
            return position
        positions.append(position)
        return 0

    return positions, walk(value)


def _label_text(label: Plain) -> str:
    """The same text for labels that a dict takes as the same, such as 1, 1.0 and True."""
    if isinstance(label, tuple):
        return repr([_label_text(part) for part in label])
    return f"{label:.15g}" if isinstance(label, int | float) else repr(label)


def _cell_digest(positions: list[float], shifts: str, rest: Plain) -> str:
    offsets = [SHIFTS.index(shift) / len(SHIFTS) for shift in shifts]
    offsets += [SHARED_SHIFT] * (len(positions) - len(offsets))
    return _digest([[round(p - o) for p, o in zip(positions, offsets, strict=False)], rest])


def _digest(value: Plain) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]
