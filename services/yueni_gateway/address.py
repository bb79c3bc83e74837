"""Where the gateway may listen."""

import ipaddress
import socket

from yueni.errors import InvalidInput
from yueni.settings import Settings


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def listen(host: str, port: int) -> socket.socket:
    if not is_loopback(host) and not Settings().api_key:
        raise InvalidInput(
            "missing_setting",
            f"Listening on {host} would open the gateway to other machines. Set YUENI_API_KEY "
            "to a long secret first.",
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise InvalidInput(
            "cannot_listen",
            f"Cannot listen on port {port}: {error.strerror}. Stop what uses it, or choose "
            "another with --port (for make: `make run PORT=8001`).",
        ) from None
