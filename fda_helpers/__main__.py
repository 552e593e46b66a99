"""`python -m fda_helpers` is `fda`, for when the command is not on the PATH."""

from fda_helpers.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
