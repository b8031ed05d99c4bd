"""Real servers on loopback, for the barriers' tests.

Each is a context manager that yields the variables by which a scenario finds it: its port, and
the log to which it writes each request before it replies.
"""

import contextlib
import importlib
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from harness import ROOT, TIMEOUT, started

LOOPBACK = "127.0.0.1"


def program(name):
    path = Path(os.environ.get("SERVERS_ENV", ROOT / "build" / "servers")) / "bin" / name
    if not path.exists():
        pytest.fail(f"{path} is missing: scripts/test --all installs it", pytrace=False)
    return path


def unprivileged():
    """Options for Popen. PostgreSQL and MySQL refuse to run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = importlib.import_module("pwd").getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


class Place:
    """A server's folder and port, and the account that it runs under."""

    def __init__(self, folder, account):
        self.folder, self.account = folder, account
        self.log = folder / "log"
        self.log.touch()
        for path in (folder, self.log) if account else ():
            os.chown(path, account["user"], account["group"])
        with socket.create_server((LOOPBACK, 0)) as listener:
            self.port = listener.getsockname()[1]

    @contextlib.contextmanager
    def start(self, *command):
        with self.log.open("a") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            with started(*command, cwd=self.folder, **streams, **self.account) as process:
                yield process

    def prepare(self, *command):
        with self.start(*command) as process:
            assert process.wait(TIMEOUT) == 0, self.log.read_text()

    @contextlib.contextmanager
    def serve(self, *command, ready):
        """Run a server, which is up once it has logged `ready`."""
        self.log.write_text("")
        with self.start(*command) as process:
            deadline = time.monotonic() + TIMEOUT
            while ready not in self.log.read_text():
                assert process.poll() is None, self.log.read_text()
                assert time.monotonic() < deadline, self.log.read_text()
                time.sleep(0.05)
            try:
                yield {"SERVER_PORT": self.port, "SERVER_LOG": self.log}
            finally:
                # A killed PostgreSQL would leave its shared memory behind.
                process.terminate()
                process.wait(TIMEOUT)


@contextlib.contextmanager
def new_place(**account):
    with tempfile.TemporaryDirectory() as folder:
        yield Place(Path(folder), account)


@contextlib.contextmanager
def postgresql():
    with new_place(**unprivileged()) as place:
        place.prepare(program("initdb"), "data", "-Utest", "-Atrust", "-EUTF8", "--no-locale", "-N")
        settings = {
            "listen_addresses": LOOPBACK,
            "port": place.port,
            "unix_socket_directories": "",
            "fsync": "off",
            "autovacuum": "off",
            "log_checkpoints": "off",
            "log_connections": "on",
            "log_min_duration_statement": 0,  # also logs a statement that is only prepared
        }
        options = [f"--{name}={value}" for name, value in settings.items()]
        with place.serve(program("postgres"), "-Ddata", *options, ready="ready to accept") as found:
            yield found


@contextlib.contextmanager
def mysql():
    with new_place(**unprivileged()) as place:
        mysqld = program("mysqld"), "--no-defaults", f"--datadir={place.folder}/data"
        quick = "--innodb-flush-method=nosync", "--innodb-doublewrite=0", "--skip-log-bin"
        place.prepare(*mysqld, *quick, "--initialize-insecure")
        address = f"--bind-address={LOOPBACK}", f"--port={place.port}", "--socket=s", "--mysqlx=0"
        log = "--general-log", f"--general-log-file={place.folder}/queries"
        with place.serve(*mysqld, *quick, *address, *log, ready="ready for connections") as found:
            yield found | {"SERVER_LOG": place.folder / "queries"}


@contextlib.contextmanager
def mongodb():
    with new_place(**unprivileged()) as place:
        options = "--dbpath=.", f"--bind_ip={LOOPBACK}", f"--port={place.port}", "--nounixsocket"
        log = "--slowms=-1"
        with place.serve(program("mongod"), *options, log, ready="Waiting for conn") as found:
            yield found


@contextlib.contextmanager
def redis():
    with new_place(**unprivileged()) as place:
        options = "--bind", LOOPBACK, "--port", place.port, "--save", ""
        with place.serve(program("redis-server"), *options, ready="Ready to accept") as found:
            yield found


@contextlib.contextmanager
def web():
    script = Path(__file__).with_name("barriers") / "web_server.py"
    with new_place() as place, place.serve(sys.executable, script, place.port, ready="up") as found:
        yield found
