"""An unmodified nginx on loopback, with its files in the current folder."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from installation import Environment, Installation


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def cpu_seconds(pid: int) -> float:
    """In user and kernel mode together."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


class Nginx:
    def __init__(self, process: subprocess.Popen[bytes], port: int, worker_count: int) -> None:
        self.process = process
        self.port = port
        self.worker_count = worker_count

    def workers(self) -> set[int]:
        assert self.process.poll() is None, "nginx has stopped"
        found = subprocess.run(["pgrep", "-P", str(self.process.pid)], stdout=subprocess.PIPE)
        return set(map(int, found.stdout.split()))

    def await_workers(self, old: set[int]) -> None:
        wait_until(lambda: len(now := self.workers()) == self.worker_count and not now & old)

    def reload(self) -> None:
        old = self.workers()
        self.process.send_signal(signal.SIGHUP)
        self.await_workers(old)

    def library(self, name: str) -> Path | None:
        maps = Path(f"/proc/{self.process.pid}/maps").read_text()
        return next((Path(word) for word in maps.split() if f"/{name}.so" in word), None)

    def resident_kib(self) -> dict[int, int]:
        """Each worker's own memory. The pages of files come and go."""
        statuses = {pid: Path(f"/proc/{pid}/status").read_text() for pid in self.workers()}
        return {pid: int(text.split("RssAnon:")[1].split()[0]) for pid, text in statuses.items()}

    def cpu_seconds(self) -> dict[int, float]:
        return {pid: cpu_seconds(pid) for pid in self.workers()}

    def shake_hands(self, client: Installation, group: str, count: int, *versions: str) -> None:
        """One client for each version, side by side. They use the provider, untraced, for speed."""
        program = client.compile("handshakes", "-lssl", "-lcrypto")
        commands = [[program, str(self.port), version, group, str(count)] for version in versions]
        processes = [subprocess.Popen(command, env=client.untraced) for command in commands]
        assert not any([process.wait(timeout=900) for process in processes])


COMMAND = ["/usr/sbin/nginx", "-c", "nginx.conf", "-e", "stderr"]


def configure(groups: str, extra: str, workers: int) -> socket.socket:
    """Writes nginx.conf, to serve with server.key and server.crt on the socket that it gives."""
    # nginx inherits the socket, as in an upgrade, so no other program can take the port first.
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setblocking(False)
    port = listener.getsockname()[1]
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    Path("nginx.conf").write_text(f"""
        env OPENSSL_CONF;
        pid {port}.pid;
        error_log stderr warn;
        worker_processes {workers};
        events {{}}
        http {{
            access_log off;
            {" ".join(f"{kind}_temp_path temp;" for kind in kinds)}
            server {{
                listen 127.0.0.1:{port} ssl;
                ssl_certificate server.crt;
                ssl_certificate_key server.key;
                ssl_protocols TLSv1.2 TLSv1.3;
                ssl_ecdh_curve {groups};
                ssl_session_tickets off;
                {extra}
                return 200 "$ssl_protocol $ssl_client_verify";
            }}
        }}
    """)
    return listener


@contextmanager
def serving(env: Environment, groups: str, extra: str = "", workers: int = 2) -> Iterator[Nginx]:
    listener = configure(groups, extra, workers)
    command = [*COMMAND, "-p", Path.cwd(), "-g", "daemon off;"]
    env = {**env, "NGINX": f"{listener.fileno()};"}
    with listener, subprocess.Popen(command, env=env, pass_fds=[listener.fileno()]) as process:
        try:
            nginx = Nginx(process, listener.getsockname()[1], workers)
            nginx.await_workers(set())
            yield nginx
        finally:
            process.terminate()


@contextmanager
def upgraded(env: Environment, groups: str) -> Iterator[int]:
    """Gives the port of an nginx that has replaced its own program, which only a daemon can."""

    def master() -> int:
        wait_until(lambda: pid_file.exists() and pid_file.read_text())
        return int(pid_file.read_text())

    with configure(groups, "", 1) as listener:
        port = listener.getsockname()[1]
        pid_file, retired = Path(f"{port}.pid"), Path(f"{port}.pid.oldbin")
        env = {**env, "NGINX": f"{listener.fileno()};"}
        # With an inherited socket nginx does not detach, so the shell leaves it an orphan.
        orphan = ["sh", "-c", f'"$@" & until [ -s {pid_file} ]; do sleep 0.01; done', "sh"]
        command = [*orphan, *COMMAND, "-p", Path.cwd()]
        subprocess.run(command, env=env, pass_fds=[listener.fileno()], check=True, timeout=20)
    old = master()
    try:
        os.kill(old, signal.SIGUSR2)
        wait_until(retired.exists)
        new = master()
    finally:
        os.kill(old, signal.SIGTERM)
    try:
        wait_until(lambda: not retired.exists())
        yield port
    finally:
        os.kill(new, signal.SIGTERM)
