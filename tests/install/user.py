"""An ordinary user, who has an empty folder and an installed koth, and nothing else."""

import json
import os
import pwd
import re
import signal
import subprocess
import urllib.request

from contest import eventually
from harness import PATIENCE_SECONDS


def run(*words, expect=0, **popen):
    """Standard output, or for a command that should fail, standard error."""
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, **popen)
    assert done.returncode == expect, f"{words}\n{done.stdout}{done.stderr}"
    return done.stderr if expect else done.stdout


class User:
    def __init__(self, prefix, home):
        self.prefix, self.home = prefix, home
        self.env = {"HOME": str(home), "PATH": f"{prefix}/bin:/usr/bin:/bin", "LANG": "C.UTF-8"}
        self.popen = {"cwd": home, "env": self.env}
        self.processes = []
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(home, nobody.pw_uid, nobody.pw_gid)
            self.popen |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def run(self, line, expect=0):
        return run("sh", "-ec", line, expect=expect, timeout=PATIENCE_SECONDS, **self.popen)

    def commands(self):
        return re.findall(r"^  (\S+(?: \S+)?)  ", self.run("koth --help"), re.MULTILINE)

    def start(self, line, ready, **variables):
        """Leaves a command running, and gives the match of `ready` in what it prints."""
        log = self.home / f"{len(self.processes)}.log"
        with log.open("wb") as file:
            process = subprocess.Popen(
                ["sh", "-c", f"exec {line}"],
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                **self.popen | {"env": self.env | variables},
            )
        self.processes.append(process)
        eventually(lambda: re.search(ready, log.read_text()) or process.poll() is not None)
        found = re.search(ready, log.read_text())
        assert found, log.read_text()
        return found

    def serve(self, line):
        """Starts a server on ports of its own, and makes it the one that commands talk to."""
        ports = "--tcp 127.0.0.1:0 --http 127.0.0.1:0"
        found = self.start(f"{line} {ports}", r"listening tcp=(\S+) http=(\S+) ")
        self.env["KOTH_SERVER"], self.site = found.groups()

    def start_broker(self):
        """With the installed configuration. Gives its URL, and writes nats.credentials."""
        self.run("echo koth:sesame >nats.credentials")
        config = self.prefix / "share/koth/config/nats-server.conf"
        found = self.start(
            f"nats-server -c '{config}' -p -1 -sd broker",
            r"(?s)client connections on (\S+)\n.*Server is ready",
            KOTH_NATS_PASSWORD="sesame",
            PATH=os.environ["PATH"] + ":/usr/sbin",
        )
        return f"nats://{found[1]}"

    def configure_briefly(self, house_bots=False, **schedule):
        """Writes koth.json: the installed example, with few matches and no nights."""
        config = json.loads((self.prefix / "share/koth/config/koth.json").read_text())
        config["schedule"] |= {"nightly": False, "zone": "Europe/Berlin", **schedule}
        config["house_bots"] = house_bots
        config["games"]["spacewar"]["games"] = config["games"]["pacman"]["games"] = 1
        config["games"]["pacman"]["rules"]["max_ticks"] = 50
        connect4 = self.prefix / "share/koth/config/games/connect4.lua"
        config["games"]["connect4"] = {"file": str(connect4), "games": 1}
        (self.home / "koth.json").write_text(json.dumps(config))

    def submit_installed(self, bot):
        """`bot` is a path under bots/, with no extension."""
        game = bot.split("/")[0]
        self.run(f"koth submit {game} '{self.prefix}/share/koth/bots/{bot}.lua' --wait")

    def fetch(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.site + path, timeout=PATIENCE_SECONDS) as response:
            return response.read().decode()

    def stop_all(self):
        """Each must end cleanly."""
        statuses = []
        while self.processes:
            process = self.processes.pop()
            process.send_signal(signal.SIGINT)
            statuses.append(process.wait(PATIENCE_SECONDS))
        assert not any(statuses)
