"""An HTTP session that carries users' text and key to one server, and to nothing else."""

import ipaddress
import socket
from urllib.parse import urlsplit

import requests


def open_session(url: str, api_key: str | None) -> requests.Session:
    session = requests.Session()
    environment = session.merge_environment_settings(url, {}, None, None, None)
    # Left on, this would also let an entry in .netrc replace the key.
    session.trust_env = False
    session.verify = environment["verify"]
    if environment["proxies"] and not _is_this_machine(urlsplit(url).hostname):
        session.proxies = dict(environment["proxies"])
    if api_key:
        session.headers["Authorization"] = f"Bearer {api_key}"
    return session


def _is_this_machine(host: str | None) -> bool:
    try:
        found = socket.getaddrinfo(host, None)
    except OSError:
        return False
    addresses = (ipaddress.ip_address(address[0]) for *_, address in found)
    return any(address.is_loopback or address.is_unspecified for address in addresses)
