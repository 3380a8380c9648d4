"""Serving the studio, on the loopback address only."""

import socket

import uvicorn

from brushwork.studio.app import create_app
from brushwork.studio.context import Studio
from brushwork.studio.wire import MAX_PACKET_BYTES

HOST = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """A listening socket on this port or, if that cannot be had, on any free one."""
    try:
        return socket.create_server((HOST, port))
    except OSError:
        return socket.create_server((HOST, 0))


def address(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


def create_server(studio: Studio) -> uvicorn.Server:
    """Run it with `.run([listener])`."""
    config = uvicorn.Config(
        create_app(studio),
        log_level="warning",
        ws_max_size=MAX_PACKET_BYTES,
        # Compressing pixels takes longer than sending them over loopback, and pings would wake an idle studio.
        ws_per_message_deflate=False,
        ws_ping_interval=None,
        timeout_graceful_shutdown=10,
    )
    return uvicorn.Server(config)
