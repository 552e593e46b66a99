"""The warm parent: a process that loads what kernels need once, then forks one on request.

It is told module names and paths, and never sees a notebook, a mark or the instructor's
environment. Each request brings a socket, the kernel's line. The kernel sends its root
folder down the line when it is ready; a byte from the grader interrupts it; the grader's
hanging up kills it; and the parent hangs up once the kernel and its descendants are gone.
"""

import gc
import json
import os
import select
import shutil
import signal
import socket
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from fda_helpers.instructor.kernels import confinement

WORK, SOCKETS = "work-folder", "sockets"
CONNECTION = {
    "transport": "ipc",
    "key": "",
    "shell_port": 1,
    "iopub_port": 2,
    "stdin_port": 3,
    "control_port": 4,
    "hb_port": 5,
}
LONGEST_REQUEST = 2**16


def main() -> None:
    requests = socket.socket(fileno=int(sys.argv[1]))
    try:
        confinement.protect_interpreter()
        confinement.become_supervisor()
    except OSError as error:
        requests.send(str(error).encode())
        return
    orders = json.loads(sys.stdin.read())
    policy = confinement.Policy(**orders["policy"])
    try:
        _try_confinement(policy, requests)
        from fda_helpers.instructor.kernels import ipython

        ipython.warm_up(orders["imports"])
        gc.collect()
        gc.freeze()  # Or each child's collector would touch, and so copy, every page.
        requests.send(b"ready")
        _serve(requests, policy)
    finally:
        shutil.rmtree(policy.home, ignore_errors=True)
        os._exit(0)


def _try_confinement(policy: confinement.Policy, requests: socket.socket) -> None:
    if not confinement.fork_alone():
        try:
            confinement.confine(policy, 0)
        except Exception as error:
            requests.send(str(error).encode())
        os._exit(0)
    os.wait()


def _serve(requests: socket.socket, policy: confinement.Policy) -> None:
    deaths, alarm = socket.socketpair()
    alarm.setblocking(False)
    signal.set_wakeup_fd(alarm.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    lines: dict[int, socket.socket] = {}
    killed: set[int] = set()
    while True:
        listened = [line for kernel, line in lines.items() if kernel not in killed]
        ready = select.select([requests, deaths, *listened], [], [])[0]
        for kernel, line in lines.items():
            if line in ready:
                with suppress(ConnectionError):
                    if line.recv(1):
                        os.kill(kernel, signal.SIGINT)
                        continue
                os.kill(kernel, signal.SIGKILL)
                killed.add(kernel)
        if deaths in ready:
            deaths.recv(4096)
            for kernel in [k for k in lines if os.waitpid(k, os.WNOHANG)[0]]:
                lines.pop(kernel).close()
                killed.discard(kernel)
        if requests in ready:
            request, handles, _, _ = socket.recv_fds(requests, LONGEST_REQUEST, 1)
            if not request:
                return
            line = socket.socket(fileno=handles[0])
            if kernel := confinement.fork_alone():
                lines[kernel] = line
                continue
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for inherited in (requests, deaths, alarm, *lines.values()):
                inherited.close()
            _become_kernel(line, policy, json.loads(request))


def _become_kernel(
    line: socket.socket, policy: confinement.Policy, request: dict[str, Any]
) -> NoReturn:
    from fda_helpers.instructor.kernels import ipython

    def announce() -> None:
        root = os.open("/", os.O_RDONLY)
        socket.send_fds(line, [b"ready"], [root])
        os.close(root)
        line.close()

    try:
        confinement.confine(policy, request["room"])
        for folder in (WORK, SOCKETS):
            Path(folder).mkdir()
        os.chdir(WORK)
        connection = Path("/", SOCKETS, "kernel.json")
        connection.write_text(json.dumps({**CONNECTION, "ip": f"/{SOCKETS}/kernel"}))
        if request["command"]:
            command = [w.replace("{connection_file}", str(connection)) for w in request["command"]]
            announce()
            os.execvpe(command[0], command, {**os.environ, **request["environment"]})
        ipython.serve(connection, announce)
    except Exception:
        line.send(traceback.format_exc(limit=-1).encode())
    finally:
        os._exit(0)
