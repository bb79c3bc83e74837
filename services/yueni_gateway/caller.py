"""What the gateway can tell about the request in hand."""

import select
import socket

from flask import request

from yueni.queue.lanes import Lane

_SHORT_BYTES = 16 * 2**10


def lane() -> Lane:
    # A body in chunks does not state its length.
    streamed = "Transfer-Encoding" in request.headers
    return Lane.LONG if streamed or (request.content_length or 0) > _SHORT_BYTES else Lane.SHORT


def hung_up() -> bool:
    connection: socket.socket = request.environ["gunicorn.socket"]
    watch = select.poll()
    watch.register(connection, select.POLLIN)
    try:
        return bool(watch.poll(0)) and not connection.recv(1, socket.MSG_PEEK)
    except OSError:
        return True
