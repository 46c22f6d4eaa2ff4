"""SIGHUP, and the warnings about a certificate's dates."""

import json
import signal
import ssl
import subprocess
from pathlib import Path

import pytest
from contest import IDLE, JUMPER, Line, eventually
from harness import koth


def reload(contest, text=None, **config):
    """Gives what the server logged about it."""
    contest.config.update(config)
    (contest.folder / "koth.json").write_text(text or json.dumps(contest.config))
    start = len(contest.log)
    contest.process.send_signal(signal.SIGHUP)
    eventually(lambda: " reload" in contest.log[start:])
    return contest.log[start:]


def test_a_reload_takes_up_what_it_can_and_names_the_rest(serve):
    contest = serve("--jobs", "1")
    with contest.connect() as line:
        said = reload(
            contest,
            title="Finals",
            registration="closed",
            hosts=["koth.example"],
            quotas={"submissions_per_hour": 1},
            jobs=7,
            house_bots=True,
            limits={"fuel": 5000},
        )
        status = line.ask("status")
    assert "need a restart: house_bots\n" in said and "reloaded" in said
    assert (status["title"], status["local_workers"]) == ("Finals", 1)
    assert contest.refusal("register", name="late")["code"] == "closed"
    assert contest.fetch("/healthz", Host="koth.example").status == 200
    assert contest.ok("games")["games"][0]["limits"]["fuel"] == 5000
    assert contest.submit(contest.admin, "A", IDLE)["state"] == "accepted"
    refusal = contest.refusal("submit", token=contest.admin, game="spacewar", name="A", source=IDLE)
    assert refusal["code"] == "rate_limited"


def test_a_bad_file_keeps_the_old_settings(serve):
    contest = serve(title="Spring")
    for text, cause in [('{"title": "Summer", "jobz": 1}', "jobz: unknown key"), ("{", "not JSON")]:
        said = reload(contest, text)
        assert "reload-failed the old settings stay" in said and cause in said
        assert contest.ok("status")["title"] == "Spring"


def test_a_reload_moves_the_deadline_either_way(serve):
    contest = serve()
    token = contest.register("ada")
    contest.submit(token, "A", IDLE)
    contest.submit(token, "B", JUMPER)
    reload(contest, schedule={"nightly": False, "closes_at": "2001-01-01T00:00:00.000Z"})
    eventually(lambda: contest.leaderboard().get("final"))
    reload(contest, schedule={"nightly": False, "closes_at": "2999-12-31T23:59:59.999+00:00"})
    assert contest.submit(token, "C", IDLE)["state"] == "accepted"
    eventually(lambda: contest.ok("status")["closes_at"] == "3000-01-01T00:00:00Z")


def test_reloads_amid_submissions_lose_nothing(serve):
    contest = serve()
    bot = {"token": contest.admin, "game": "spacewar", "name": "A"}
    with contest.connect() as line:
        for version in range(30):
            line.tell("submit", source=f"{IDLE}-- {version}", **bot)
            contest.process.send_signal(signal.SIGHUP)
        assert [line.read()["version"] for _ in range(30)] == list(range(1, 31))


def test_new_connections_get_a_renewed_certificate_and_old_ones_go_on(serve, certify):
    def connect(address):
        trust = ssl.create_default_context(cadata=trusted)
        return Line(address, lambda plain: trust.wrap_socket(plain, server_hostname="127.0.0.1"))

    def is_served(tcp, http):
        http.send(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        return tcp.ask("status")["ok"] and http.file.read().endswith(b"ok\n")

    contest = serve(tls=certify("server"))
    certificate = Path(contest.config["tls"]["certificate"])
    trusted = certificate.read_text()
    with connect(contest.tcp) as old_tcp, connect(contest.http) as old_http:
        certify("server")
        assert "reloaded" in reload(contest)
        with pytest.raises(ssl.SSLCertVerificationError):
            connect(contest.http)
        assert is_served(old_tcp, old_http)

    trusted = certificate.read_text()
    certificate.write_text("half written")
    assert "reload-failed" in reload(contest)
    assert "need a restart: tls" in reload(contest, tls=None)
    with connect(contest.tcp) as tcp, connect(contest.http) as http:
        assert is_served(tcp, http)


@pytest.mark.parametrize("days, warning", [(0, "expired"), (5, "expires in 5 days"), (60, None)])
def test_a_certificate_that_is_running_out_is_warned_of(serve, certify, tmp_path, days, warning):
    tls = certify("server")
    asking = ["openssl", "req", "-new", "-key", tls["key"], "-subj", "/CN=a"]
    request = subprocess.check_output(asking)
    signing = ["openssl", "x509", "-req", "-signkey", tls["key"], "-days", str(days)]
    subprocess.run([*signing, "-out", tls["certificate"]], input=request, check=True)
    contest = serve(tls=tls)
    checked = koth("serve", "--check", "--config", contest.folder / "koth.json").stderr
    for said in [contest.log, checked, reload(contest)]:
        assert ("TLS certificate" in said) == bool(warning)
        assert not warning or f"the TLS certificate {warning}" in said
