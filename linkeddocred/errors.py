"""The one error family. Only the command line prints these or exits."""


class LdrError(Exception):
    """A failure that the user can fix: the message names the file, place, cause and remedy."""


class Unreachable(LdrError):
    """One request failed for now. The rest of the work goes on, and the next run asks again."""
