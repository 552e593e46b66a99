"""Linux namespaces that give a kernel a machine of its own.

The kernel's root is an empty file system in memory, with the system's programs and Python
mounted read-only inside it. The course, the network and other processes are not forbidden
so much as absent, which also covers what a permission list misses: chmod, sockets, signals.
"""

import ctypes
import fcntl
import os
import resource
import socket
import stat
import struct
import sys
from dataclasses import dataclass
from pathlib import Path

# From <linux/sched.h>, <linux/mount.h>, <linux/prctl.h> and <linux/sockios.h>.
NEW_MOUNTS, NEW_IPC, NEW_USERS = 0x20000, 0x8000000, 0x10000000
NEW_PROCESSES, NEW_NETWORK = 0x20000000, 0x40000000
READ_ONLY, NO_SETUID, NO_DEVICES, NO_EXEC = 1, 2, 4, 8
BIND, RECURSIVE, PRIVATE, DETACH = 0x1000, 0x4000, 0x40000, 2
MOUNT_SETATTR, AT_CWD, AT_RECURSIVE = 442, -100, 0x8000
PIVOT_ROOT = {"x86_64": 155, "aarch64": 41, "riscv64": 41, "ppc64le": 203, "s390x": 217}
NO_NEW_PRIVILEGES, CAPABILITIES_V3 = 38, 0x20080522
SET_INTERFACE_FLAGS, INTERFACE_UP = 0x8914, 1

USER_ID = 1000
DEVICES = ("null", "zero", "full", "random", "urandom")
MOST_FILES = 100_000

libc = ctypes.CDLL(None, use_errno=True)


@dataclass(frozen=True)
class Policy:
    home: str
    """An empty folder outside, and the kernel's own home inside."""
    readable: list[str]
    hidden: list[str]
    """Folders to blank out, should they lie inside readable ones."""
    memory: int
    disk: int


def call(name: str, *arguments: object) -> None:
    words = [ctypes.c_long(a) if isinstance(a, int) else a for a in arguments]
    if getattr(libc, name)(*words) < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{name}: {os.strerror(number)}")


def mount(source: str, target: str, kind: str = "", flags: int = 0, data: str = "") -> None:
    encode = os.fsencode
    call("mount", encode(source), encode(target), encode(kind), flags, encode(data))


def _become(user_inside: int, namespaces: int) -> None:
    user, group = os.geteuid(), os.getegid()
    call("unshare", NEW_USERS | namespaces)
    Path("/proc/self/setgroups").write_text("deny")
    Path("/proc/self/uid_map").write_text(f"{user_inside} {user} 1")
    Path("/proc/self/gid_map").write_text(f"{user_inside} {group} 1")


def protect_interpreter() -> None:
    """Start Python afresh from a read-only mount: /proc/self/exe leads to it from anywhere."""
    program = os.path.realpath(sys.executable)
    if not os.statvfs("/proc/self/exe").f_flag & os.ST_RDONLY:
        _become(0, NEW_MOUNTS)
        mount(program, program, flags=BIND)
        _restrict(program, READ_ONLY)
        os.execv(sys.executable, sys.orig_argv)


def become_supervisor() -> None:
    """Carry on as the first process of a new namespace, whose end ends all the others."""
    _become(USER_ID, NEW_PROCESSES)
    # This count belongs to the new namespace. A nested one would hand privileges back.
    Path("/proc/sys/user/max_user_namespaces").write_text("0")
    if os.fork():
        os.closerange(3, 1024)
        os.wait()
        os._exit(0)


def fork_alone() -> int:
    """Fork a child that sees no other process, and whose descendants end with it."""
    own = os.open("/proc/self/ns/pid", os.O_RDONLY)
    call("unshare", NEW_PROCESSES)
    child = os.fork()
    if child:
        call("setns", own, NEW_PROCESSES)
    os.close(own)
    return child


def confine(policy: Policy, room_for_files: int) -> None:
    """Shut the calling process, a child of `fork_alone`, in for good."""
    call("unshare", NEW_MOUNTS | NEW_NETWORK | NEW_IPC)
    mount("none", "/", flags=RECURSIVE | PRIVATE)
    size = f"size={policy.disk + room_for_files},nr_inodes={MOST_FILES}"
    mount("tmpfs", policy.home, "tmpfs", NO_SETUID | NO_DEVICES, size)
    os.chdir(policy.home)
    _furnish(policy)
    call("syscall", PIVOT_ROOT[os.uname().machine], b".", b".")
    call("umount2", b".", DETACH)
    os.chdir("/")
    _reopen_files()

    # ipykernel relays what subprocesses print over a loopback interface: here, its own.
    with socket.socket() as handle:
        fcntl.ioctl(handle, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", INTERFACE_UP))
    for limit, most in (
        (resource.RLIMIT_DATA, policy.memory),
        (resource.RLIMIT_FSIZE, policy.disk),
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(limit)[1]
        most = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        resource.setrlimit(limit, (most, most))
    os.setsid()
    call("prctl", NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    no_capabilities = ctypes.create_string_buffer(24)
    call("capset", struct.pack("Ii", CAPABILITIES_V3, 0), no_capabilities)


def _furnish(policy: Policy) -> None:
    """Fill the current folder, which is about to become the root."""
    for folder in ("tmp", "var/tmp", "etc", "proc", "dev/shm", "dev/pts", f".{policy.home}"):
        Path(folder).mkdir(parents=True, exist_ok=True)
    Path("etc/passwd").write_text(f"student:x:{USER_ID}:{USER_ID}::{policy.home}:/bin/sh\n")
    Path("etc/hosts").write_text("127.0.0.1 localhost\n")
    # Sorted, so that a folder is mounted before what lies inside it.
    for path in sorted({*policy.readable, *policy.hidden}):
        if path not in policy.hidden:
            _bind(path)
            _restrict(f".{path}", READ_ONLY | NO_SETUID | NO_DEVICES)
        elif Path(f".{path}").is_dir():
            mount("tmpfs", f".{path}", "tmpfs", data="size=4096,nr_inodes=1000")
    for device in DEVICES:
        _bind(f"/dev/{device}")
        _restrict(f"dev/{device}", READ_ONLY)  # Which guards its mode, and lets it work.
    mount("devpts", "dev/pts", "devpts", data="newinstance,ptmxmode=0666,max=32")
    Path("dev/ptmx").symlink_to("pts/ptmx")
    Path("dev/fd").symlink_to("/proc/self/fd")
    for number, stream in enumerate(("stdin", "stdout", "stderr")):
        Path("dev", stream).symlink_to(f"/proc/self/fd/{number}")
    # Read-only, because /proc/sys obeys root even when it has no capabilities.
    mount("proc", "proc", "proc", READ_ONLY | NO_SETUID | NO_DEVICES | NO_EXEC)


def _reopen_files() -> None:
    """A file that was opened outside could be opened again through /proc, for writing."""
    for link in list(Path("/proc/self/fd").iterdir()):
        number = int(link.name)
        if not link.exists() or stat.S_ISSOCK(os.fstat(number).st_mode):
            continue
        path = link.readlink()
        if number > 2 and not path.is_absolute():
            continue  # A pipe or the like.
        if number > 2 and path.is_file():
            twin = os.open(path, os.O_RDONLY)
            os.lseek(twin, os.lseek(number, 0, os.SEEK_CUR), os.SEEK_SET)
        else:
            twin = os.open(os.devnull, os.O_RDWR)
        os.dup2(twin, number, os.get_inheritable(number))
        os.close(twin)


def _restrict(target: str, flags: int) -> None:
    attributes = struct.pack("4Q", flags, 0, 0, 0)
    call("syscall", MOUNT_SETATTR, AT_CWD, os.fsencode(target), AT_RECURSIVE, attributes, 32)


def _bind(path: str) -> None:
    target = Path(f".{path}")
    if Path(path).is_dir():
        target.mkdir(parents=True, exist_ok=True)
    elif not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.touch()
    mount(path, str(target), flags=BIND | RECURSIVE)
