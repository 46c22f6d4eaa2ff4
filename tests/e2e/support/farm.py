"""A real nats-server on loopback, with the configuration that koth ships, and workers for it."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess

from contest import eventually
from harness import KOTH, PATIENCE_SECONDS, ROOT, assert_no_sanitizer_report, command_line

NATS_SERVER = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin")
HAS_LIBNATS = b"built without libnats" not in KOTH.read_bytes()
PASSWORD = "open/sesame@7"


class Process:
    """A command whose standard output and error go to files."""

    def __init__(self, stem, words, **popen):
        self.log_file, self.output_file = stem.with_suffix(".log"), stem.with_suffix(".out")
        with self.log_file.open("wb") as log, self.output_file.open("wb") as output:
            self.process = subprocess.Popen(
                words, stdin=subprocess.DEVNULL, stdout=output, stderr=log, **popen
            )

    @property
    def log(self):
        return self.log_file.read_text()

    def wait_for(self, pattern):
        eventually(lambda: re.search(pattern, self.log) or self.process.poll() is not None)
        found = re.search(pattern, self.log)
        assert found, self.log
        return found

    def signal(self, how):
        self.process.send_signal(how)

    def wait(self, expect=0):
        status = self.process.wait(PATIENCE_SECONDS)
        assert_no_sanitizer_report(self.log)
        assert status == expect, self.log
        assert PASSWORD not in self.log
        return self.output_file.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()


class Farm:
    def __init__(self, folder):
        self.folder = folder
        self.store = folder / "store"
        self.credentials = folder / "nats.credentials"
        self.credentials.write_text(f"koth:{PASSWORD}\n")
        self.port = -1  # the broker chooses
        self.broker = None
        self.processes, self.workers = [], []

    def spawn(self, words, **popen):
        self.processes.append(Process(self.folder / str(len(self.processes)), words, **popen))
        return self.processes[-1]

    def start_broker(self, *flags):
        shipped = ["-c", ROOT / "config" / "nats-server.conf"]
        self.broker = self.spawn(
            [NATS_SERVER, *shipped, "-p", str(self.port), "-sd", self.store, *flags],
            env={"KOTH_NATS_PASSWORD": PASSWORD},
        )
        self.port = int(self.broker.wait_for(r"client connections on 127\.0\.0\.1:(\d+)")[1])
        self.broker.wait_for("Server is ready")

    def start_bare_broker(self, *flags):
        """Another, with no JetStream or password but what `flags` give. Returns its URL."""
        broker = self.spawn([NATS_SERVER, "-a", "127.0.0.1", "-p", "-1", *flags])
        return "nats://" + broker.wait_for(r"client connections on (\S+)\n")[1]

    @property
    def url(self):
        return f"nats://127.0.0.1:{self.port}"

    @property
    def flags(self):
        return ["--nats", self.url, "--nats-credentials", self.credentials]

    def section(self, **keys):
        """The same, for a server's configuration."""
        return {"url": self.url, "credentials": str(self.credentials), **keys}

    def add_worker(self, name, *flags, program=KOTH):
        words = command_line("worker", *self.flags, "--jobs", 1, "--name", name, *flags)
        self.workers.append(self.spawn([program, *words[1:]]))
        return self.workers[-1]

    def altered_program(self, old, new):
        """A koth that was built a little differently."""
        program = self.folder / "altered-koth"
        assert len(old) == len(new) and old in KOTH.read_bytes()
        program.write_bytes(KOTH.read_bytes().replace(old, new))
        program.chmod(0o755)
        return program

    def ask_broker(self, subject, body=b""):
        """One request, in the broker's own protocol, and its answer in JSON."""
        with socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS) as line:
            login = json.dumps({"user": "koth", "pass": PASSWORD, "verbose": False})
            request = f"CONNECT {login}\r\nSUB answer 1\r\nPUB {subject} answer {len(body)}\r\n"
            line.sendall(request.encode() + body + b"\r\n")
            with line.makefile("rb") as lines:
                next(text for text in lines if text.startswith(b"MSG"))
                return json.loads(lines.readline())

    def stream(self, name):
        return self.ask_broker(f"$JS.API.STREAM.INFO.{name}")

    def close(self):
        try:
            for worker in self.workers:
                if worker.process.poll() is None:
                    worker.signal(signal.SIGCONT)
                    worker.signal(signal.SIGTERM)
                    worker.wait()
        finally:
            for process in self.processes:
                process.kill()
