"""The files that go along with a notebook."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatch
from pathlib import Path

from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

Files = Mapping[str, Path]
"""Each file's name in the scratch folder, and where to copy it from."""
DEEPEST = 30


def files_under(
    folder: Path, ignored: Sequence[str] = (), *, links: bool = False
) -> Iterator[tuple[str, Path]]:
    """Plain files and their names within the folder, leaving out links unless asked.

    nbgrader's own search ignores nothing when the path has square brackets in it.
    """

    def walk(where: str | Path, prefix: str) -> Iterator[tuple[str, Path]]:
        if prefix.count("/") > DEEPEST:
            raise OSError(f"folders are nested more than {DEEPEST} deep")
        for entry in sorted(os.scandir(where), key=lambda entry: entry.name):
            name = prefix + entry.name
            if any(fnmatch(entry.name, p) or fnmatch(name, p) for p in ignored):
                continue
            if entry.is_dir(follow_symlinks=links):
                yield from walk(entry.path, f"{name}/")
            elif entry.is_file(follow_symlinks=links):
                yield name, Path(entry.path)

    return walk(folder, "") if folder.is_dir() else iter(())


def supporting_files(folder: Path, config: Config) -> dict[str, Path]:
    """What nbgrader would copy along with the notebooks in one of the instructor's folders."""
    ignored = [*CourseDirectory(config=config).ignore, "*.ipynb"]
    return dict(files_under(folder, ignored, links=True))


def copy_files(files: Files, folder: Path) -> None:
    for name, origin in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(origin, folder / name)
        (folder / name).chmod(origin.stat().st_mode & 0o777 | 0o600)
