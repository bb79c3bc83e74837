"""What a user can state about a file that does not speak for itself."""

from yueni.model import Request


class ReadOptions(Request):
    encoding: str | None = None
