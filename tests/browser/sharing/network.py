"""A network between phones and the server, which a test can break. Playwright's offline switch can miss a worker."""

import socket
import socketserver
import threading
from contextlib import suppress
from select import select

BAD_GATEWAY = (
    b"HTTP/1.1 502 Bad Gateway\r\nContent-Type: text/html\r\nContent-Length: 11\r\nConnection: close\r\n\r\nBad Gateway"
)


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        network, phone = self.server, self.request
        spell = network.spell
        with suppress(OSError), socket.create_connection(("127.0.0.1", network.target)) as site:
            while spell is network.spell:
                for ready in select([phone, site], [], [], 0.02)[0]:
                    if not (data := ready.recv(1 << 16)) or spell is not network.spell or network.state == "down":
                        return
                    if network.state == "bad gateway":
                        return phone.sendall(BAD_GATEWAY)
                    if network.state == "up":
                        (site if ready is phone else phone).sendall(data)


class Network(socketserver.ThreadingTCPServer):
    """It is "up", "down", "hanging" or a "bad gateway". Each change ends the connections that are open."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Relay)
        self.target, self.port = server.port, self.server_address[1]
        self.become("up")
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def become(self, state):
        self.state, self.spell = state, object()

    def __exit__(self, *_):
        self.become("down")
        self.shutdown()
        self.server_close()
