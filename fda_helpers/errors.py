"""The error that commands show as one sentence, without a traceback."""


class UserError(Exception):
    """A mistake that the user can mend. The message gives the cause and the cure."""
