"""The shipped Caddyfile in front of two replicas, with a stand-in for Docker's DNS. All on loopback."""

import os
import socket
import socketserver
import subprocess
import threading
from contextlib import ExitStack, contextmanager

import dns.message
import dns.rrset
from clients import wait_until

from peers.programs import ROOT, TOOLS
from peers.service import serving

HOSTS = ["127.0.0.2", "127.0.0.3"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Resolver(socketserver.BaseRequestHandler):
    """It names dead replicas too, as a stale cache would."""

    def handle(self):
        data, channel = self.request
        reply = dns.message.make_response(dns.message.from_wire(data), recursion_available=True)
        reply.answer.append(dns.rrset.from_text(reply.question[0].name, 1, "IN", "A", *HOSTS))
        channel.sendto(reply.to_wire(), self.client_address)


class Fleet:
    def __init__(self, stack, flags):
        self.stack, self.flags, self.replica_port, self.port = stack, flags, free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.replicas = {}
        for host in HOSTS:
            self.start(host)

    def start(self, host):
        self.replicas[host] = self.stack.enter_context(
            serving("--host", host, *self.flags, port=self.replica_port)
        )

    def metric(self, series):
        return sum(replica.metric(series) for replica in self.replicas.values())


@contextmanager
def fleet(folder, *flags):
    with ExitStack() as stack:
        resolver = stack.enter_context(socketserver.UDPServer(("127.0.0.1", 0), Resolver))
        threading.Thread(target=resolver.serve_forever, daemon=True).start()
        stack.callback(resolver.shutdown)
        running = Fleet(stack, flags)
        env = os.environ | {
            "ISOSCOPE_BIND": "127.0.0.1",
            "ISOSCOPE_SITE": f":{running.port}",
            "ISOSCOPE_REPLICA_PORT": str(running.replica_port),
            "ISOSCOPE_RESOLVER": f"127.0.0.1:{resolver.server_address[1]}",
            "XDG_DATA_HOME": str(folder),
        }
        log = stack.enter_context((folder / "caddy.log").open("w"))
        command = [TOOLS / "caddy", "run", "--config", ROOT / "deploy/Caddyfile"]
        proxy = stack.enter_context(subprocess.Popen(command, env=env, stderr=log))
        stack.callback(proxy.kill)
        wait_until(lambda: is_listening(running.port))
        yield running
