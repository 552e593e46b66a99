"""An ordinary ipykernel, built in two halves: before the fork and after it."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ipykernel.compiler import XCachingCompiler
from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQInteractiveShell
from traitlets.config import Config

# What a kernel would otherwise load as it starts, or on its first error or shell command.
ALWAYS = (
    "import ipykernel.debugger",
    "import IPython.extensions.storemagic",
    "import IPython.utils._process_posix",
    "import psutil",
)
FIRST_PLOT = """
import matplotlib.pyplot as plt
figure, axes = plt.subplots()
axes.plot([0, 1], label="line")
axes.scatter([0], [1])
axes.set_title("title")
axes.legend()
get_ipython().display_formatter.format(figure)
plt.close(figure)
"""
FIRST_TABLE = """
import pandas as pd
get_ipython().display_formatter.format(pd.DataFrame({"number": [0.5], "text": ["a"]}))
"""


def _config() -> Config:
    return Config({"HistoryManager": {"hist_file": ":memory:"}})


def warm_up(imports: list[str]) -> None:
    """Do everything that needs no socket and no thread.

    The shell comes first, since pandas, matplotlib and others look for one as they load.
    """
    shell = ZMQInteractiveShell.instance(config=_config(), compiler_class=XCachingCompiler)

    def attempt(code: str) -> None:
        # If it matters, the notebook meets the same error again, where it can be seen.
        with shell.builtin_trap, suppress(Exception, SystemExit):
            exec(code, {})

    for statement in (*ALWAYS, *imports):
        attempt(statement)
    for module, first_use in (("matplotlib.pyplot", FIRST_PLOT), ("pandas", FIRST_TABLE)):
        if module in sys.modules:
            attempt(first_use)
    try:
        _config().missing()
    except TypeError:
        shell.InteractiveTB.structured_traceback(*sys.exc_info())


def serve(connection: Path, announce: Callable[[], None]) -> None:
    """Finish the kernel in a forked child, and run it."""
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    app = IPKernelApp.instance(config=_config(), connection_file=str(connection))
    app.initialize([])
    app.kernel.shell.kernel = app.kernel.shell.parent = app.kernel
    announce()
    app.start()
