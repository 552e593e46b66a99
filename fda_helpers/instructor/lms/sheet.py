"""A delimited text file in which single cells can be changed, and no other byte is."""

import csv
import io
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import charset_normalizer

from fda_helpers.errors import UserError

MAX_MEGABYTES = 50
SEPARATORS = ",;\t|"
BOM = "\ufeff"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Text:
    content: str
    """Without the byte-order mark."""
    encoding: str
    mark: str

    @classmethod
    def read(cls, path: Path) -> "Text":
        if not path.is_file():
            raise UserError(f"There is no file {path}: give the gradebook that you downloaded.")
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise UserError(f"{path} is over {MAX_MEGABYTES} MB: it cannot be a gradebook.")
        raw = path.read_bytes()
        found = charset_normalizer.from_bytes(
            raw, cp_isolation=["utf_8", "utf_16", "cp1252", "latin_1"], threshold=100
        ).best()
        if raw.startswith(WORKBOOKS) or not found:
            raise UserError(
                f"{path} is not a text file: give the CSV file as the LMS wrote it, "
                "not a workbook or a zip."
            )
        encoding = found.encoding
        if encoding == "utf_16":  # Named by its byte order, the codec keeps the mark.
            encoding += "_be" if raw.startswith(b"\xfe") else "_le"
        text = raw.decode(encoding)
        return cls(text.removeprefix(BOM), encoding, BOM if text.startswith(BOM) else "")


class Sheet:
    def __init__(self, text: Text, separator: str) -> None:
        """Raises csv.Error if quotation marks and this separator do not fit together."""
        self._text, self.separator = text, separator
        self._records: list[str] = []
        self._cells: list[list[str]] = []
        lines = io.StringIO(text.content, newline="").readlines()
        csv.field_size_limit(MAX_MEGABYTES * 10**6)  # Moodle puts whole essays in cells.
        reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
        start = 0
        for cells in reader:
            self._cells.append(cells)
            self._records.append("".join(lines[start : reader.line_num]))
            start = reader.line_num
        self.rows = [list(map(_tidy, cells)) for cells in self._cells]
        """Every record's cells, with spacing and full-width characters made plain."""

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""

    def filled(self, column: int, numbers: Mapping[int, str]) -> bytes:
        """The file with these rows' cells in one column replaced."""
        records = [
            self._replace(row, column, numbers[row]) if row in numbers else record
            for row, record in enumerate(self._records)
        ]
        return (self._text.mark + "".join(records)).encode(self._text.encoding)

    def _replace(self, row: int, column: int, number: str) -> str:
        # csv.writer would quote the other cells its own way, so the record is cut instead.
        record, cells = self._records[row], self._cells[row]
        start, end, quoted = 0, -1, False
        for cell in cells[: column + 1]:
            start = len(record) - len(record[end + 1 :].lstrip(" "))
            quoted = record.startswith('"', start)
            end = start + len(cell) + (2 + cell.count('"') if quoted else 0)
        if quoted or self.separator in number:
            number = f'"{number}"'
        if column >= len(cells):  # Some editors drop the empty cells that end a row.
            start, number = end, self.separator * (column + 1 - len(cells)) + number
        return record[:start] + number + record[end:]


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).split())
