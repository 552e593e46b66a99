"""A new kernel of this Python. Light to import, so that it can start while the rest loads."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager

OPTIONS = [
    "--log-level=ERROR",
    "--HistoryManager.enabled=False",
    # The course's notebooks need these. This defines no name that a notebook could lean on.
    "--IPKernelApp.exec_lines=__import__('pandas')",
    "--IPKernelApp.exec_lines=__import__('matplotlib.pyplot')",
]


@contextmanager
def new_kernel(folder: Path) -> Iterator[KernelManager]:
    manager = KernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        client_class="jupyter_client.AsyncKernelClient",
    )
    manager.start_kernel(cwd=str(folder), extra_arguments=OPTIONS)
    try:
        yield manager
    finally:
        manager.shutdown_kernel(now=True)
