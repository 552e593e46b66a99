"""Times as people write and read them: on this computer's clock unless a zone is given."""

import re
import warnings
from datetime import UTC, datetime

from dateutil import parser

from fda_helpers.errors import UserError


def read_time(text: str) -> datetime:
    """A date alone means the last minute of that day.

    >>> read_time("5 March 2027, 2:05 PM +01:00").isoformat()
    '2027-03-05T13:05:00+00:00'
    """
    year_first = bool(re.match(r"\s*\d{4}", text))
    hour, minute = (0, 0) if re.search(r"(?i)\d:\d|\d ?[ap]m", text) else (23, 59)
    # The text is complete and unambiguous if neither the defaults nor day-first matter.
    ways = [
        (datetime(2000, 1, 1, hour, minute), False),
        (datetime(2004, 3, 3, hour, minute), not year_first),
    ]
    try:
        # dateutil reverses the sign of "UTC+1", and only warns of a zone it does not know.
        plain = re.sub(r"(?:UTC|GMT)(?=[+-])", "", text)
        with warnings.catch_warnings(action="error"):
            readings = {
                parser.parse(plain, default=default, dayfirst=day_first).astimezone(UTC)
                for default, day_first in ways
            }
    except (ValueError, OverflowError, Warning):
        readings = set()
    if len(readings) != 1:
        problem = "could mean more than one day" if readings else "is not a date and time"
        raise UserError(
            f"{text!r} {problem}: write it like 2027-03-05 23:59, "
            "or with a zone like 2027-03-05 23:59+01:00."
        )
    return readings.pop()


def show_time(time: datetime) -> str:
    local = time.astimezone()
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"


def show_minutes(minutes: int) -> str:
    """
    >>> show_minutes(1565), show_minutes(1)
    ('1 day 2 hours 5 minutes', '1 minute')
    """
    parts = {"day": minutes // 1440, "hour": minutes // 60 % 24, "minute": minutes % 60}
    return " ".join(f"{n} {unit}{'s' * (n > 1)}" for unit, n in parts.items() if n)
