"""What instructors run. The only part of the package that imports nbgrader."""
