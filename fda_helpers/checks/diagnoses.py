"""The checks' own sentences about why an answer fails. None holds an input or a result."""

import builtins
from enum import StrEnum


class Say(StrEnum):
    BLANK = "Write your answer in its cell, and run that cell before this one."
    UNDEFINED = "Run your answer's cell first, and keep the names that the prompt gives."
    NO_RESULT = "There is no result. A function must `return` it: printing is not enough."
    NOT_CALLED = "It is a function, not a result: are its brackets () missing?"
    NOT_A_FUNCTION = "It should be a function. Has its name been reused for a value?"
    NOT_DATA = "It should be plain data, such as a number, a list or a table."
    NOT_NUMBERS = "It should hold only numbers."
    NOT_AXES = "It should be the plot's axes: the `ax` of `fig, ax = plt.subplots()`."
    NOT_AN_OPTION = "Choose from the options that the prompt gives."
    TOO_MANY = "It has too many values."
    TOO_FEW = "It has too few values."
    WRONG_SIZE = "It does not have the right number of values."
    WRONG_LABELS = "It does not have the right labels."
    WRONG_SHAPE = "It does not have the right labels, or the right number of values under them."
    ON_ITS_SIDE = "Its rows and columns are the wrong way round. `.T` swaps them."
    REPEATED_LABEL = "It uses the same label more than once."
    NAN = "NaN often comes from a missing value in the input, or from 0 / 0."
    SIGN = "That is the right size, but it has the wrong sign."
    HUNDRED = "That is out by a factor of 100. Is a fraction wanted, or a percentage?"
    ROUNDED = "That is not the right value. Either a step is wrong, or it needs more digits."
    DIFFERENT = "That is not the right result. Compare each step with the prompt."
    NOT_DRAWN = "The plot does not have the bars, points or line that the prompt asks for."
    AXIS_LABEL = "Label both axes, in the words that the prompt asks for."
    SHORT_CUT = "It uses something that the prompt asks you to manage without."
    NO_ERROR = "It should raise the error that the prompt names, in the case that it names."
    CHANGES_INPUT = "Your function changes what it is given. Work on a copy."
    CHOICE_RECORDED = "Whether your choice is right is checked only after you hand in."
    NO_KEY = "This check has lost its key. Get a clean copy of its cell."


class Kind(StrEnum):
    NUMBER = "a number"
    TEXT = "text"
    LIST = "a list of values"
    LABELLED = "labelled values (a dict or a Series)"
    TABLE = "a DataFrame"
    NOTHING = "None"


def wrong_kind(wanted: str, got: str, *, inside: bool = False) -> str:
    return f"{'Part of it' if inside else 'It'} should be {wanted}, but it is {got}."


def stopped(error: type[BaseException]) -> str:
    """Names the nearest of Python's own errors, since any other name could be made up."""
    name = next(base.__name__ for base in error.__mro__ if base in _ERRORS)
    return f"Your code stopped with the error `{name}`."


def all_diagnoses() -> set[str]:
    kinds = {wrong_kind(a, b, inside=i) for a in Kind for b in Kind for i in (False, True)}
    return {*Say, *kinds, *map(stopped, _ERRORS)}


_ERRORS = {
    e for e in vars(builtins).values() if isinstance(e, type) and issubclass(e, BaseException)
}
