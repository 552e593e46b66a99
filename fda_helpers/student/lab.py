"""Open JupyterLab on a student's folder, leaving their own Jupyter settings alone."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from fda_helpers.student.shipped import FIRST_PAGE, RECORD

CONFIG = Path(__file__).with_name("jupyter")
"""Switches off nbgrader's panels, which are for instructors, and JupyterLab's news."""


def open_lab(folder: Path) -> int:
    folder = folder.resolve()
    environment = os.environ | {
        "JUPYTER_CONFIG_PATH": _first(CONFIG, "JUPYTER_CONFIG_PATH"),
        "JUPYTER_PREFER_ENV_PATH": "1",  # this Python's kernel, which has the course's packages
        "JUPYTERLAB_WORKSPACES_DIR": str(folder / RECORD / "workspaces"),
        "PATH": _first(sysconfig.get_path("scripts"), "PATH"),  # `fda` in Lab's terminals
    }
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{FIRST_PAGE}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")  # as in a container
    with subprocess.Popen([*command, "--ServerApp.root_dir=."], cwd=folder, env=environment) as lab:
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab got it too, and is asking whether to stop


def _first(folder: Path | str, variable: str) -> str:
    return os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
