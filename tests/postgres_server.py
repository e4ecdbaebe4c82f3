"""A throwaway PostgreSQL server on a Unix socket, a pooler before it, and a relay to it that fails on cue."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

PASSWORD = "hunter2-swordfish"
SOCKET = ".s.PGSQL.5432"


def programs() -> Path | None:
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


class Server:
    def __init__(self, binaries: Path) -> None:
        self._binaries = binaries
        self._process = None
        # Not pytest's folder: a socket's path must be short, and another user may have to reach it.
        self.folder = Path(tempfile.mkdtemp(prefix="aether-pg-", dir="/tmp"))
        self._as = {"cwd": self.folder, "env": {"LC_ALL": "C"}}
        (self.folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, "nobody")
            self._as |= {"user": "nobody", "group": 65534, "extra_groups": []}

    def create(self) -> None:
        options = ["-D", "data", "-U", "author", "--pwfile=password", "-A", "password", "-E", "UTF8", "--no-sync"]
        subprocess.run([self._binaries / "initdb", *options], check=True, stdout=subprocess.DEVNULL, **self._as)

    def url(self, database: str = "postgres", *, user: str = "author", password: str = PASSWORD, folder=None) -> str:
        return f"postgresql://{user}:{password}@:5432/{database}?host={folder or self.folder}"

    def start(self, *, durable: bool = False) -> None:
        # The last two are defaults under which a careless client would lose commits and digits.
        settings = [
            "listen_addresses=",
            "port=5432",
            f"fsync={durable}",
            "synchronous_commit=off",
            "extra_float_digits=0",
        ]
        command = [self._binaries / "postgres", "-D", "data", "-k", self.folder, *(f"--{each}" for each in settings)]
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._as)
        _await(self._process, self.url(), lambda: f"PostgreSQL did not start:\n{(self.folder / 'log').read_text()}")

    def crash(self) -> None:
        """Stop at once, with no checkpoint, so that the next start has to recover."""
        if self._process is not None:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait()

    def remove(self) -> None:
        self.crash()
        shutil.rmtree(self.folder)


class Bouncer:
    """PgBouncer in transaction mode, with one connection to the server for all its clients."""

    def __init__(self, program: str, server: Server) -> None:
        self._program, self._server = program, server
        self.folder = Path(tempfile.mkdtemp(dir=server.folder))
        shutil.chown(self.folder, server.folder.stat().st_uid)
        (self.folder / "users").write_text(f'"author" "{PASSWORD}"\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host={server.folder} port=5432\n"
            f"[pgbouncer]\nunix_socket_dir = {self.folder}\nlisten_port = 5432\n"
            f"auth_type = plain\nauth_file = {self.folder / 'users'}\n"
            "pool_mode = transaction\ndefault_pool_size = 1\n"
        )

    def __enter__(self):
        command = [self._program, "--quiet", self.folder / "pgbouncer.ini"]
        self._process = subprocess.Popen(command, **self._server._as)
        try:
            _await(self._process, self._server.url(folder=self.folder), lambda: "PgBouncer did not start.")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_) -> None:
        self._process.kill()
        self._process.wait()


def _await(process, url, complaint) -> None:
    import psycopg

    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return
        time.sleep(0.02)
    raise RuntimeError(complaint())


class Relay:
    """After `cut(words)`, the next request that holds those words ends its connection."""

    def __init__(self, server: Server) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=server.folder))
        self.cuts = 0
        self._server, self._cue, self._sockets = server, None, []
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(str(self.folder / SOCKET))
        self._listener.listen()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self, words: bytes, *, delivered: bool, then=lambda: None) -> None:
        """If `delivered`, the server acts and its answer is lost. If not, it never learns that the client has gone."""
        self._cue = words, delivered, then

    def close(self) -> None:
        for each in (self._listener, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                client, upstream = self._listener.accept()[0], socket.socket(socket.AF_UNIX)
                self._sockets += client, upstream
                upstream.connect(str(self._server.folder / SOCKET))
                muted, answered = threading.Event(), threading.Event()
                for carry in (self._requests, self._answers):
                    threading.Thread(target=carry, args=(client, upstream, muted, answered), daemon=True).start()

    def _requests(self, client, upstream, muted, answered) -> None:
        with suppress(OSError):
            while data := client.recv(65536):
                if self._cue and self._cue[0] in data:
                    (_, delivered, then), self._cue = self._cue, None
                    self.cuts += 1
                    muted.set()
                    if delivered:
                        upstream.sendall(data)
                        answered.wait(60)
                    then()
                    client.shutdown(socket.SHUT_RDWR)
                    return
                upstream.sendall(data)
            upstream.shutdown(socket.SHUT_RDWR)

    def _answers(self, client, upstream, muted, answered) -> None:
        with suppress(OSError):
            while (data := upstream.recv(65536)) and not muted.is_set():
                client.sendall(data)
            answered.set()
            if not muted.is_set():
                client.shutdown(socket.SHUT_RDWR)
