"""Why there is no report. A target that fails its criteria is not an error."""


class LoopError(Exception):
    """`code` is a name that never changes, and `hint` says what to do."""

    def __init__(self, message: str, code: str, hint: str) -> None:
        super().__init__(message, code, hint)
        self.message = message
        self.code = code
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message}\n{self.hint}"


class InputError(LoopError, ValueError):
    """The call was wrong, or its input was refused."""


class UnavailableError(LoopError):
    """The target, the browser or something else on this machine is missing or broken."""


class LoopWarning(UserWarning):
    """Something to know before the report comes, such as a clause that is not understood."""
