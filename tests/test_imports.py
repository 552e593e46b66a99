"""Imports run one way, and the command line starts without loading anything heavy."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "fda_helpers"
MAY_IMPORT = {
    "cli": {"student", "instructor", "practice", "checks", "errors"},
    "student": {"worksheet", "checks", "errors"},
    "instructor": {"worksheet", "checks", "errors", "nbgrader"},
    "worksheet": {"errors"},
    "practice": {"checks", "plots", "methods", "prose"},
    "plots": {"methods", "matplotlib"},
    "methods": set(),
    "checks": {"matplotlib"},
    "data": {"prose"},
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "relative imports would hide from this test"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_part_has_a_rule():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == MAY_IMPORT.keys()


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_run_one_way(part):
    for path in (PACKAGE / part).rglob("*.py"):
        for name in imported(path):
            top, *inner = name.split(".")
            if top in ("nbgrader", "matplotlib") or (top == "fda_helpers" and inner):
                used = inner[0] if top == "fda_helpers" else top
                assert used in {part, *MAY_IMPORT[part]}, f"{path.name} imports {name}"
            private = [word for word in inner if word.startswith("_")]
            assert not private or top in sys.stdlib_module_names, f"{path.name} imports {name}"


def test_the_package_and_the_command_line_load_nothing_heavy():
    code = "import sys, fda_helpers.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "nbformat", "nbgrader", "IPython", "rich"} & set(loaded)
