from collections.abc import Callable, Sequence
from typing import final

from typing_extensions import Self

__all__ = ["VERSION", "Session", "_schemas", "run"]

VERSION: str

@final
class Session:
    def __new__(cls, store: str | None, connect: str | None) -> Self: ...
    def call(self, request: str, warn: Callable[[str], None]) -> str: ...
    def close(self) -> None: ...

def _schemas() -> str: ...
def run(args: Sequence[str]) -> int: ...
