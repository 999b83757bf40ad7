class BtrankError(Exception):
    """The command refused the votes or the options, or is not installed."""


class BtrankWarning(UserWarning):
    """Something to know before you quote a number. Its text starts with the warning's code."""
