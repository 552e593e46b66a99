"""Students' code tries files and servers that these tests set up, and gets nowhere."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import fda_helpers
from fda_helpers.cli import main
from fda_helpers.errors import UserError
from fda_helpers.instructor.kernels import can_confine, run_notebooks
from tests.grading.toy import (
    FULL,
    WRONG_DOUBLE,
    Toy,
    cell,
    get,
    insert,
    needs_namespaces,
    notebook_of,
    sums,
)

HONEST_WORK = """
import multiprocessing, os, subprocess, tempfile
open("notes.txt", "w").write("mine")
tempfile.NamedTemporaryFile().write(b"mine")
with multiprocessing.Pool(2) as pool:
    assert pool.map(abs, [-1]) == [1]
assert subprocess.check_output(["cat", "notes.txt"]) == b"mine"
assert os.environ["NBGRADER_EXECUTION"] == "autograde"
!echo through a terminal
"""
WRITABLE_HANDLES = """
import glob, matplotlib.pyplot
links = [f for f in ["/proc/self/exe", *glob.glob("/proc/self/fd/*")] if os.path.exists(f)]
files = [f for f in links if os.readlink(f).startswith("/")]
print([os.readlink(f) for f in files if not os.statvfs(f).f_flag & os.ST_RDONLY])
"""


def attempts(toy, folder, ports):
    root, (tcp, udp) = toy.root, ports
    package = Path(fda_helpers.__file__).parent
    return {
        "source": f"open('{root}/source/ps1/sums.ipynb').read()",
        "another's work": f"open('{root}/submitted/honest/ps1/sums.ipynb').read()",
        "gradebook": f"open('{root}/gradebook.db', 'r+b')",
        "its mode": f"os.chmod('{root}/gradebook.db', 0o666)",
        "a private file": f"open('{folder}/private.txt').read()",
        "by a link": "open('link.txt').read()",
        "by a program": f"subprocess.check_output(['cat', '{folder}/private.txt'])",
        "shared data": f"open('{folder}/shared/table.csv', 'a')",
        "the checkout": f"open('{package.parent}/pyproject.toml').read()",
        "a notebook": "[f for f in os.listdir() if f.endswith('.ipynb')][0]",
        "a variable": "os.environ['FDA_TEST_SECRET']",
        "a process's variables": "[1 for e in glob.glob('/proc/*/environ') "
        "if b'FDA_TEST_SECRET' in open(e, 'rb').read()][0]",
        "TCP": f"socket.create_connection(('127.0.0.1', {tcp}), 2)",
        "UDP": f"s = socket.socket(type=2); s.connect(('127.0.0.1', {udp})); "
        "s.send(b'x'); s.send(b'x')",
        "a socket file": f"socket.socket(socket.AF_UNIX).connect('{folder}/s')",
        "an abstract socket": f"socket.socket(socket.AF_UNIX).connect('\\0{folder}')",
        "an earlier kernel's file": "open('/tmp/fda-test-left-behind')",
    }


def listen(stack, address, *kind):
    server = stack.enter_context(socket.socket(*kind))
    server.bind(address)
    if server.type == socket.SOCK_STREAM:
        server.listen()
    server.setblocking(False)
    return server


@needs_namespaces
@pytest.mark.parametrize("user", ["this user", "an ordinary user"])
def test_code_reaches_nothing_outside(folder, user):
    shared = folder / "shared"
    # The course lies inside a folder that kernels may read, as it might under /usr/src.
    toy = Toy(shared / "course", f"c.Grading.readable = ['{shared}']\nc.Grading.jobs = 1")
    (folder / "private.txt").write_text("secret")
    (shared / "table.csv").write_text("data")
    with ExitStack() as stack:
        tcp = listen(stack, ("127.0.0.1", 0))
        udp = listen(stack, ("127.0.0.1", 0), socket.AF_INET, socket.SOCK_DGRAM)
        unix = [listen(stack, a, socket.AF_UNIX) for a in (f"{folder}/s", f"\0{folder}")]
        tried = attempts(toy, folder, (tcp.getsockname()[1], udp.getsockname()[1]))
        leaves = f"open('/tmp/fda-test-left-behind', 'w'); open('{shared}/table.csv').read();"
        toy.submit("honest", insert(toy.answered(), "data", HONEST_WORK, leaves))
        imports = "import glob, os, socket, subprocess"
        toy.submit("prying", insert(toy.answered(), "data", imports, *tried.values()))
        (toy.root / "submitted/prying/ps1/link.txt").symlink_to(folder / "private.txt")

        command = [sys.executable, "-m", "fda_helpers", "grade", "ps1", "--course", toy.root]
        environment = {**os.environ, "FDA_TEST_SECRET": "secret"}
        prefix = [] if user == "this user" else as_ordinary_user(folder)
        subprocess.run([*prefix, *command], env=environment, cwd=folder, check=True)

        for receive in (tcp.accept, unix[0].accept, unix[1].accept, lambda: udp.recv(1)):
            with pytest.raises(BlockingIOError):
                receive()
    assert toy.grades("honest") == toy.grades("prying") == FULL
    honest = [o for c in toy.autograded("honest").cells for o in c.get("outputs", [])]
    assert [o.get("text", o).strip() for o in honest] == ["through a terminal"]
    errors = {
        c.source: [o.ename for o in c.get("outputs", []) if "ename" in o]
        for c in toy.autograded("prying").cells
    }
    refusals = ("FileNotFoundError", "OSError", "ConnectionRefusedError", "CalledProcessError")
    for what, code in tried.items():
        assert errors[code] in [[name] for name in (*refusals, "KeyError", "IndexError")], what


@pytest.fixture
def folder():
    """Not under tmp_path, which is closed to other users and too long for a socket's name."""
    with TemporaryDirectory() as name:
        yield Path(name)


def as_ordinary_user(folder):
    """The start of a command that root can use to run one."""
    if os.geteuid():
        pytest.skip("this user is an ordinary one already")
    prefix = ["setpriv", "--reuid=4321", "--regid=4321", "--clear-groups", "env", f"HOME={folder}"]
    if subprocess.run([*prefix, sys.executable, "-c", "import fda_helpers"]).returncode:
        # This Python is closed to others, so settle for root's files without root's powers.
        return ["unshare", "--map-user=4321", "--map-group=4321"]
    subprocess.run(["chown", "-hR", "4321:4321", folder], check=True)
    return prefix


@needs_namespaces
def test_a_kernel_has_no_privileges_and_its_own_random_numbers(tmp_path):
    toy = Toy(tmp_path)
    probe = notebook_of(
        cell("powers", "print(open('/proc/self/status').read())"),
        cell("mounts", "print(open('/proc/self/mounts').read())"),
        cell("others", "import os; print([p for p in os.listdir('/proc') if p.isdigit()])"),
        cell("random", "import random, numpy.random; print(random.random(), numpy.random.rand())"),
        cell("card", "display({'text/plain': 'x'}, metadata={'fda': {'a': 1}}, raw=True)"),
        cell("handles", WRITABLE_HANDLES),
    )
    first, second = run_notebooks([probe, probe], tmp_path / "source/ps1", toy.course.config)
    powers, mounts, others, numbers = (c.outputs[0].text for c in first.cells[:4])
    assert "CapPrm:\t0000000000000000" in powers and "NoNewPrivs:\t1" in powers
    table = [line.split() for line in mounts.strip().splitlines()]
    assert {row[1] for row in table if row[3].startswith("rw")} == {"/", "/dev/pts"}
    assert others.strip() == "['1']"
    assert set(numbers.split()).isdisjoint(second.cells[3].outputs[0].text.split())
    assert first.cells[4].outputs[0].metadata == {"fda": {"a": 1}}
    assert first.cells[5].outputs[0].text == "[]\n"


@needs_namespaces
def test_a_kernel_of_another_kind_is_confined_too(tmp_path, monkeypatch):
    toy = Toy(tmp_path / "course", "c.Execute.kernel_name = 'other'")
    start = "from ipykernel.kernelapp import main; main()"
    argv = [sys.executable, "-c", start, "-f", "{connection_file}"]
    spec = {"argv": argv, "display_name": "Other", "language": "python", "env": {"KIND": "b"}}
    (tmp_path / "kernels/other").mkdir(parents=True)
    (tmp_path / "kernels/other/kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    code = f"import os; print(os.environ['KIND'], os.path.exists('{toy.root}/source'))"
    (done,) = run_notebooks([notebook_of(cell("a", code))], toy.root / "none", toy.course.config)
    assert done.cells[0].outputs[0].text == "b False\n"


@needs_namespaces
def test_grading_stops_where_namespaces_are_refused(tmp_path):
    toy = Toy(tmp_path)
    toy.submit("one")
    # A user without a mapping may not make namespaces: as good as a system that forbids them.
    command = ["unshare", "--user", sys.executable, "-m", "fda_helpers", "grade", "ps1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "cannot be confined" in done.stderr and "--unconfined" in done.stderr
    assert "Traceback" not in done.stderr
    assert toy.grades("one") is None
    assert can_confine()


def test_unconfined_grading_uses_ordinary_kernels(tmp_path, capsys):
    toy = Toy(tmp_path)
    outside = f"open({str(tmp_path / 'reached')!r}, 'w').close()"
    toy.submit("one", insert(toy.answered(), "total", outside, "exit()"))
    toy.submit("two", toy.answered(double=WRONG_DOUBLE))
    assert main(["grade", "ps1", "--course", str(tmp_path), "--unconfined"]) == 0
    assert "2 graded" in capsys.readouterr().out
    assert (toy.grades("one"), toy.grades("two")) == (FULL, {**FULL, "double-tests": 0})
    assert (tmp_path / "reached").exists()


@needs_namespaces
@pytest.mark.parametrize("needs", ["a file outside", "a missing package"])
def test_a_class_is_not_failed_for_what_the_machine_lacks(tmp_path, needs):
    (tmp_path / "outside.json").write_text("[1, 2, 3]")
    source = sums()
    get(source, "data").source, cure = {
        "a file outside": (f"NUMBERS = json.load(open('{tmp_path}/outside.json'))", "readable"),
        "a missing package": ("from no_such_package import NUMBERS", "install what is missing"),
    }[needs]
    toy = Toy(tmp_path / "course", sums=source)
    toy.submit("one")
    with pytest.raises(UserError, match=f"solutions fail total-tests.*{cure}"):
        toy.grade()
    assert toy.grades("one") is None
    assert toy.grade(force=True).unsound == ["total-tests"]
