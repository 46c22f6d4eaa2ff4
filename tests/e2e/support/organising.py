"""What an organiser does: rosters, deadlines, reloads, and the manual's recipes."""

import base64
import csv
import io
import json
import os
import re
import sqlite3
import subprocess
import time
import zlib
from contextlib import closing
from datetime import datetime, timezone

from contest import eventually
from harness import KOTH, PATIENCE_SECONDS, ROOT, assert_no_sanitizer_report

FAR_OFF = "2099-01-01T00:00:00Z"


def at(seconds):
    return datetime.fromtimestamp(seconds, timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def pass_a_moment():
    """Waits for the next second, and gives it: all that came before is earlier, and no more."""
    moment = int(time.time()) + 1
    eventually(lambda: time.time() > moment + 0.02)
    return at(moment)


def admin(contest, op, **fields):
    return contest.ok(op, token=contest.admin, **fields)


def refused(contest, op, **fields):
    return contest.refusal(op, token=contest.admin, **fields)


def roster(text):
    return base64.b64encode(text.encode()).decode()


def enrol(contest, text):
    return admin(contest, "import", roster=roster(text))["people"]


def join(contest, person):
    return contest.ok("join", code=person["code"])["token"]


def reconfigure(contest, **config):
    contest.config.update(config)
    (contest.folder / "koth.json").write_text(json.dumps(contest.config))
    return admin(contest, "reload")


def reschedule(contest, **schedule):
    reconfigure(contest, schedule={**contest.config["schedule"], **schedule})


def catch_up(contest):
    """Waits until all that has fallen due has been played. A write follows the schedule's own."""
    for _ in range(2):
        admin(contest, "reload")
    contest.settle()


def add_round(contest, name, deadline=None, **more):
    rounds = contest.config["schedule"].get("rounds", [])
    deadline = deadline or pass_a_moment()
    reschedule(contest, rounds=[*rounds, {"name": name, "deadline": deadline, **more}])
    catch_up(contest)


def await_tournament(contest, count=1, **wanted):
    """Waits until so many Spacewar tournaments have these members, and gives the latest."""

    def finished():
        rows = admin(contest, "tournaments", game="spacewar")["tournaments"]
        rows = [row for row in rows if {"state": "finished", **wanted}.items() <= row.items()]
        return len(rows) >= count and rows[0]

    return eventually(finished)


def stored_bytes(contest):
    return b"".join(path.read_bytes() for path in contest.data.glob("koth.db*"))


def stored_words(contest):
    """The data folder's bytes, with the logs in it inflated."""
    words = stored_bytes(contest)
    with closing(sqlite3.connect(contest.data / "koth.db")) as database:
        for (data,) in database.execute("SELECT data FROM recordings"):
            for start_at in (at for at, byte in enumerate(data) if byte & 0x8F == 0x08):
                try:
                    words += zlib.decompress(data[start_at:])
                except zlib.error:
                    continue
    return words


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


class Recipe:
    """A page of the manual, with its dates moved far off: its configuration, and its steps."""

    def __init__(self, page):
        text = (ROOT / "docs" / page).read_text().replace("2027-", "2099-")
        self.config = json.loads(re.search(r"^```json\n(.*?)^```", text, re.M | re.S)[1])
        self.config["games"]["spacewar"] = {"games": 1}
        self.steps = re.findall(r"^```sh\n(.*?)^```", text, re.M | re.S)

    def start(self, serve):
        self.contest = serve(house_bots=True, **self.config)
        self.env = {"KOTH_SERVER": self.contest.server}
        self.contest.token = self.contest.admin
        (self.contest.folder / "koth-data").symlink_to("data")
        return self.contest

    def run_step(self):
        """In a shell, beside the configuration. Gives what it printed."""
        path = f"{KOTH.parent}:{os.environ['PATH']}"
        done = subprocess.run(
            ["sh", "-ec", self.steps.pop(0)],
            cwd=self.contest.folder,
            env={**os.environ, "PATH": path, **self.env},
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        assert_no_sanitizer_report(done.stderr)
        assert done.returncode == 0, done.stderr
        return done.stdout
