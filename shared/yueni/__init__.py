"""Yueni: does this premise entail that hypothesis, and why?"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from yueni.client import Client
    from yueni.client.asynchronous import AsyncClient
    from yueni.errors import YueniError
    from yueni.verdicts import Unjudged, Verdict

__all__ = ["AsyncClient", "Client", "Unjudged", "Verdict", "YueniError"]
__version__ = "0.1.0"

_MODULES = {
    "AsyncClient": "yueni.client.asynchronous",
    "Client": "yueni.client",
    "Unjudged": "yueni.verdicts",
    "Verdict": "yueni.verdicts",
    "YueniError": "yueni.errors",
}


def __getattr__(name: str) -> Any:
    # Imported on demand, so that the command line starts quickly.
    if name not in _MODULES:
        raise AttributeError(f"module 'yueni' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)
