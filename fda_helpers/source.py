"""Show a method's own code in a lesson, so that the lesson never retypes it."""

import inspect
import re
from textwrap import dedent
from typing import Any

from IPython.display import display

# From the blank line before a docstring's first example to the docstring's end.
_EXAMPLES = re.compile(r'\n\n *>>> .*?(?=""")', re.DOTALL)


def show_source(*functions: Any) -> None:
    """Display the code of functions or classes, without their docstrings' examples."""
    code = "\n\n".join(_EXAMPLES.sub("", dedent(inspect.getsource(f))) for f in functions)
    display({"text/plain": code, "text/markdown": f"```python\n{code}```"}, raw=True)
