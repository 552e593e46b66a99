"""Commands."""

from fda_helpers.cli.common import Commands


def register(commands: Commands) -> None:
    pass
