"""Two ways to get a kernel: forked and confined, or started as Jupyter would."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Protocol

import zmq
from jupyter_client.blocking import BlockingKernelClient
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager

from fda_helpers.errors import UserError
from fda_helpers.instructor.kernels import visibility
from fda_helpers.instructor.kernels.settings import MEGABYTE, Grading

ENVIRONMENT = {
    "NBGRADER_EXECUTION": "autograde",
    # One kernel has one core. Besides, OpenMP's threads do not survive a fork.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "PIP_NO_INDEX": "1",
    "PIP_DRY_RUN": "1",
}
PASSED_ON = ("PATH", "LD_LIBRARY_PATH", "TZ", "OPENBLAS_CORETYPE")
NO_CONFINEMENT = (
    "Students' code cannot be confined here ({cause}). Use Linux with user namespaces "
    "enabled (see docs/grading.md), or pass --unconfined to let that code read and change "
    "whatever you can."
)


class KernelFailure(UserError):
    """A kernel could not be had, through no fault of the notebook's."""


class Kernel(Protocol):
    folder: Path
    """Where the kernel works. It lasts from the kernel's start until `discard`."""
    client: BlockingKernelClient

    def alive(self) -> bool: ...
    def excess(self) -> str | None:
        """The limit that the kernel has passed, if any."""

    def interrupt(self) -> None: ...
    def kill(self) -> None: ...
    def discard(self) -> None: ...


def _zmq_context() -> zmq.Context:
    context = zmq.Context()
    context.setsockopt(zmq.RCVHWM, 0)  # Or a burst of output could crowd out an error.
    context.setsockopt(zmq.SNDTIMEO, 1000)
    return context


class OrdinaryKernels:
    def __init__(self) -> None:
        self.context = _zmq_context()

    def start(self, name: str, spec: KernelSpec, room: int) -> Kernel:
        return OrdinaryKernel(name, self.context)

    def check(self) -> None:
        """Ordinary kernels depend on nothing that could have gone."""

    def close(self) -> None:
        self.context.destroy(linger=0)


class OrdinaryKernel:
    def __init__(self, name: str, context: zmq.Context) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="fda-"))
        self.folder = self.scratch / "work"
        self.folder.mkdir()
        self.manager = KernelManager(
            kernel_name=name,
            transport="tcp" if sys.platform == "win32" else "ipc",
            connection_file=str(self.scratch / "kernel.json"),
        )
        history = ["--HistoryManager.hist_file=:memory:"] if self.manager.ipykernel else []
        self.manager.start_kernel(
            cwd=str(self.folder),
            env={**os.environ, **ENVIRONMENT},
            extra_arguments=history,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.client = BlockingKernelClient(context=context)
        self.client.load_connection_info(self.manager.get_connection_info())

    def alive(self) -> bool:
        return self.manager.is_alive()

    def excess(self) -> str | None:
        return None

    def interrupt(self) -> None:
        self.manager.interrupt_kernel()

    def kill(self) -> None:
        if self.manager.has_kernel:
            self.manager.shutdown_kernel(now=True)

    def discard(self) -> None:
        self.kill()
        shutil.rmtree(self.scratch, ignore_errors=True)


class ConfinedKernels:
    """The grader's side of the warm parent."""

    def __init__(
        self,
        imports: list[str],
        specs: Mapping[str, KernelSpec],
        private: list[Path],
        limits: Grading,
    ) -> None:
        if sys.platform != "linux":
            raise KernelFailure(NO_CONFINEMENT.format(cause="this is not Linux"))
        from fda_helpers.instructor.kernels.confinement import Policy

        self.limits = limits
        self.context = _zmq_context()
        # The kernel could put a link to some other socket in the place of its own.
        self.context.setsockopt(zmq.RECONNECT_IVL, -1)
        packages = list(visibility.installed(imports).values())
        self.home = home = tempfile.mkdtemp(prefix="fda-")
        wanted = visibility.needed(packages, specs.values(), limits.readable)
        policy = Policy(
            home,
            *visibility.mounts(wanted, private),
            limits.memory_mb * MEGABYTE,
            limits.disk_mb * MEGABYTE,
        )
        passed_on = {*PASSED_ON, *limits.environment} & os.environ.keys()
        environment = {
            **ENVIRONMENT,
            "HOME": home,
            "LANG": "C.UTF-8",
            "MPLBACKEND": "module://matplotlib_inline.backend_inline",
            "XDG_CACHE_HOME": str(visibility.cache()),
            "PYTHONPATH": os.pathsep.join(visibility.search_path(packages)),
            **{name: os.environ[name] for name in passed_on},
        }
        self.requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        # As in ipykernel_launcher: IPython adds the working folder later, after the stdlib.
        program = f"import sys; del sys.path[0]; from {__package__}.warm import main; main()"
        with theirs:
            self.parent = subprocess.Popen(
                [sys.executable, "-c", program, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                cwd="/",
                env=environment,
                start_new_session=True,
            )
        assert self.parent.stdin
        with suppress(BrokenPipeError), self.parent.stdin as orders:
            orders.write(json.dumps({"policy": asdict(policy), "imports": imports}).encode())
        self.lock = threading.Lock()
        self.state: bytes | None = None

    def check(self) -> None:
        """Wait for the warm parent, and raise an error if it failed or has since gone."""
        with self.lock:
            if self.state is None:
                self.state = self.requests.recv(4096)
        if self.state and self.state != b"ready":
            raise KernelFailure(NO_CONFINEMENT.format(cause=self.state.decode()))
        if not self.state or _hung_up(self.requests):
            raise KernelFailure("The process that starts kernels has died: run this again.")

    def start(self, name: str, spec: KernelSpec, room: int) -> Kernel:
        self.check()
        command = [] if visibility.is_this_python(spec) else visibility.command(spec)
        request = {"room": room, "command": command, "environment": spec.env}
        line, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self.requests, [json.dumps(request).encode()], [theirs.fileno()])
        reply, handles, _, _ = socket.recv_fds(line, 4096, 1)
        if not handles:
            line.close()
            raise KernelFailure(f"A kernel would not start: {reply.decode().strip()}")
        return ConfinedKernel(line, handles[0], self.context, self.limits)

    def close(self) -> None:
        self.requests.close()
        if self.state is None:  # It is still loading, and no kernel was wanted after all.
            os.killpg(self.parent.pid, signal.SIGKILL)
        self.parent.wait()
        shutil.rmtree(self.home, ignore_errors=True)
        self.context.destroy(linger=0)


def _kilobytes(file: Path, key: str) -> int:
    try:
        return int(file.read_bytes().split(f"\n{key}:".encode())[1].split()[0])
    except (OSError, IndexError):
        return 0  # The process has just ended.


def _hung_up(line: socket.socket) -> bool:
    try:
        return not line.recv(1, socket.MSG_DONTWAIT | socket.MSG_PEEK)
    except BlockingIOError:
        return False
    except ConnectionError:
        return True


class ConfinedKernel:
    def __init__(
        self, line: socket.socket, root: int, context: zmq.Context, limits: Grading
    ) -> None:
        from fda_helpers.instructor.kernels.warm import CONNECTION, SOCKETS, WORK

        self.line, self.handle, self.limits = line, root, limits
        self.root = Path(f"/proc/self/fd/{root}")
        self.folder = self.root / WORK
        address = self.root / SOCKETS / "kernel"
        self.client = BlockingKernelClient(context=context)
        self.client.load_connection_info({**CONNECTION, "ip": str(address)})  # type: ignore[typeddict-item]
        self.sockets = [f"{address}-{CONNECTION[p]}" for p in ("shell_port", "iopub_port")]
        # A kernel that is another program opens its sockets in its own time.
        deadline = time.monotonic() + 60
        listening = all(map(os.path.exists, self.sockets))
        while not listening and self.alive() and time.monotonic() < deadline:
            listening = all(map(os.path.exists, self.sockets))
            time.sleep(0.05)

    def alive(self) -> bool:
        return not _hung_up(self.line)

    def excess(self) -> str | None:
        """Resource limits bind one process each, so the whole family is watched from here."""
        processes = list(self.root.glob("proc/[0-9]*"))
        if len(processes) > self.limits.processes:
            return f"started more than {self.limits.processes} processes"
        # The first measure is quick to take. The second counts shared pages only once.
        measures = (("status", "VmRSS"), ("smaps_rollup", "Pss"))
        most = self.limits.memory_mb * 1024
        if all(sum(_kilobytes(p / file, key) for p in processes) > most for file, key in measures):
            return f"used more than {self.limits.memory_mb} MB of memory"
        return None

    def interrupt(self) -> None:
        with suppress(ConnectionError):
            self.line.send(b"!")

    def kill(self) -> None:
        with suppress(OSError):
            self.line.shutdown(socket.SHUT_WR)
            self.line.recv(1)

    def discard(self) -> None:
        self.line.close()
        os.close(self.handle)
