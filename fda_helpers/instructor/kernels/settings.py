"""The limits on a run, which a course sets as `c.Grading.…` in nbgrader_config.py."""

from traitlets import Float, Integer, List, Unicode
from traitlets.config import Configurable

MEGABYTE = 2**20


class Grading(Configurable):
    jobs = Integer(0, min=0).tag(config=True)
    """Kernels at once; 0 for one on each core."""
    total_timeout = Float(0, min=0).tag(config=True)
    """Seconds for a whole submission; 0 for 20 times Execute.timeout."""
    memory_mb = Integer(2048, min=256).tag(config=True)
    """Memory for a kernel and all that it starts."""
    disk_mb = Integer(512, min=1).tag(config=True)
    """Room for the files that a kernel writes."""
    processes = Integer(64, min=1).tag(config=True)
    """Processes that a kernel may have at once."""
    readable = List(Unicode()).tag(config=True)
    """Further files and folders that kernels may read."""
    environment = List(Unicode()).tag(config=True)
    """Names of environment variables that kernels get."""
