c = get_config()  # noqa: F821

# Checks recognise an untouched answer, so the stub has no need to raise an error.
c.ClearSolutions.code_stub = {"python": "# Your code here"}
c.ClearSolutions.text_stub = "*Write your answer here.*"

# A rubric sits in its question's read-only cell, which grading restores for the marker. By
# default nbgrader allows one only in a task cell, which would need a mark of its own.
c.ClearMarkScheme.enforce_metadata = False
