"""The error for input that tomind cannot work with."""


class UserError(Exception):
    """Its message names the file and the cause; the command line prints it and exits with 2."""
