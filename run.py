"""Install the course into .venv, beside this file, and run it. Needs only Python 3.11+.

python run.py              open the course
python run.py test         run the tests
python run.py COMMAND ...  run any `fda` command
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadgroup"]


def install(extra: str) -> None:
    """Install, unless that was done from this same place and this same list of packages."""
    stamp = ENVIRONMENT / f"installed{extra}"
    wanted = os.fsencode(HERE) + (HERE / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing the course's packages. This takes a few minutes, once.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extra}"], cwd=HERE):
        sys.exit("The install failed: pip says why above. Mend that, and run this again.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The course needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    install("[dev]" if testing else "")
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program that we start
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *IN_PARALLEL, *arguments[1:]], cwd=HERE)
    return subprocess.call([PYTHON, "-m", "fda_helpers", *(arguments or ["start"])])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
