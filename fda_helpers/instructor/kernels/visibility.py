"""What a confined kernel may read: the system's programs, Python, and the packages in use."""

import os
import shutil
import site
import sys
import sysconfig
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from jupyter_client.kernelspec import KernelSpec

SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache", "/etc/localtime", "/etc/R"),
    *("/etc/matplotlibrc", "/etc/mime.types", "/var/cache/fontconfig"),
    "/sys/devices/system/cpu",
)
# Not the whole of an environment: its etc/ may hold secrets, and its root a project.
PARTS_OF_A_PREFIX = ("bin", "lib", "lib64", "libexec", "share", "fonts", "pyvenv.cfg")


def cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


def package_of(statement: str) -> str:
    return statement.split()[1].split(".")[0]


def installed(imports: Iterable[str]) -> dict[str, Path]:
    """Where these statements' packages are, which for an editable install is anywhere."""
    found = {}
    for name in {"fda_helpers", "ipykernel", *map(package_of, imports)} - {"__main__"}:
        spec = find_spec(name)
        if spec and spec.origin and spec.has_location:
            origin = Path(spec.origin)
            path = origin.parent if origin.stem == "__init__" else origin
            # `python -m` also finds what merely lies in the current folder.
            if path.parent != Path.cwd() or name == "fda_helpers":
                found[name] = path
    return found


def search_path(found: list[Path]) -> list[str]:
    """The part of this process's module path that a fresh Python might not have."""
    folders = {package.parent for package in found}
    if site.ENABLE_USER_SITE:
        folders.add(Path(site.getusersitepackages()))
    usual = {*site.getsitepackages(), sysconfig.get_path("stdlib")}
    return [e for e in sys.path if e and e not in usual and Path(e) in folders]


def command(spec: KernelSpec) -> list[str]:
    words = [word.replace("{resource_dir}", spec.resource_dir) for word in spec.argv]
    # jupyter_client takes these names to mean its own interpreter.
    ours = ("python", "python3", f"python3.{sys.version_info.minor}")
    program = sys.executable if words[0] in ours else shutil.which(words[0]) or words[0]
    return [program, *words[1:]]


def is_this_python(spec: KernelSpec) -> bool:
    program, *arguments = command(spec)
    return (
        Path(program).parent == Path(sys.executable).parent
        and Path(program).resolve() == Path(sys.executable).resolve()
        and "ipykernel_launcher" in arguments
        and not spec.env
    )


def needed(found: list[Path], specs: Iterable[KernelSpec], extra: list[str]) -> set[Path]:
    prefixes = {Path(sys.prefix), Path(sys.base_prefix)}
    paths = [*map(Path, (*SYSTEM, *site.getsitepackages(), *extra)), *found]
    paths += cache().glob("matplotlib/fontlist-*.json")
    if site.ENABLE_USER_SITE:
        paths.append(Path(site.getusersitepackages()))
    for spec in specs:
        program = Path(command(spec)[0])
        paths += [Path(spec.resource_dir), program]
        prefixes |= {program.parent.parent, program.resolve().parent.parent}
        while program.is_symlink():
            program = program.parent / program.readlink()
            paths.append(program)
    prefixes -= {Path.home(), Path.home() / ".local"}
    paths += [prefix / part for prefix in prefixes for part in PARTS_OF_A_PREFIX]
    present = {Path(os.path.normpath(p.absolute())) for p in paths if p.exists()}
    return present | {path.resolve() for path in present}


def mounts(wanted: set[Path], private: list[Path]) -> tuple[list[str], list[str]]:
    """What to mount, and where a private folder would show through and must be blanked."""
    hidden = {
        path / folder.relative_to(path.resolve())
        for folder in (folder.resolve() for folder in private if folder.is_dir())
        for path in wanted
        if folder.is_relative_to(path.resolve())
    }

    def shows_already(path: Path) -> bool:
        nearest = next((p for p in path.parents if p in wanted or p in hidden), None)
        return nearest is not None and nearest not in hidden

    readable = [path for path in wanted - hidden if not shows_already(path)]
    return sorted(map(str, readable)), sorted(map(str, hidden))
