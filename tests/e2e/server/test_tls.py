"""TLS on both listeners, and in the client."""

import contextlib
import http.client
import json
import socket
import ssl
import threading

import pytest
from contest import IDLE, Line
from harness import PATIENCE_SECONDS, koth, koth_json

LARGE_SOURCE = IDLE + "--" + "é" * 125_000 + "\n"


@pytest.fixture
def secure(serve, certify):
    """Returns a function that starts a server with TLS, which `connect` and `ask` then speak."""

    def start(**config):
        tls = certify("server")
        contest = serve(tls=tls, **config)
        contest.ca = tls["certificate"]
        contest.trust = ssl.create_default_context(cafile=contest.ca)
        contest.wrap = lambda plain: contest.trust.wrap_socket(plain, server_hostname="127.0.0.1")
        return contest

    return start


def https(contest, path, body=None, **headers):
    connection = http.client.HTTPSConnection(
        *contest.http, timeout=PATIENCE_SECONDS, context=contest.trust
    )
    with contextlib.closing(connection):
        connection.request("POST" if body else "GET", path, body, headers)
        return connection.getresponse().read().decode()


def test_the_client_remembers_the_authority_and_passes_a_large_bot_both_ways(secure, write_bot):
    contest = secure()
    assert contest.server.startswith("tls://") and contest.site.startswith("https://")
    koth("register", "ada", "--server", contest.server, "--ca", contest.ca)
    koth("submit", "spacewar", write_bot(LARGE_SOURCE))
    assert koth("source", "spacewar", "Bot").stdout == LARGE_SOURCE


def test_large_requests_and_replies_pass_on_both_ports(secure):
    contest = secure(open_source=True)
    bot = {"game": "spacewar", "name": "A"}
    body = json.dumps({**bot, "source": LARGE_SOURCE}).ljust(2 << 20)
    receipt = https(
        contest, "/api/v1/submit", body, Authorization=f"Bearer {contest.register('a')}"
    )
    assert json.loads(receipt)["version"] == 1
    assert https(contest, "/api/v1/games/spacewar/source?name=A") == LARGE_SOURCE
    with contest.connect() as line:
        request = json.dumps({"op": "source", **bot}).encode()
        line.send(
            request.ljust(2 << 20) + b"\n" + (request + b"\n") * 59
        )  # more than a socket holds
        assert all(line.read()["source"] == LARGE_SOURCE for _ in range(60))


def test_the_client_refuses_an_unknown_authority(secure, certify):
    contest = secure()
    for trust in ([], ["--ca", certify("stranger")["certificate"]]):
        said = contest.client("register", "ada", *trust, expect=1).stderr
        assert "cannot trust" in said and "issuer is unknown" in said
    assert "nowhere.pem" in contest.client("status", "--ca", "nowhere.pem", expect=1).stderr
    assert contest.register("ada")


def test_the_client_refuses_a_certificate_for_another_host(serve, certify):
    tls = certify("server", "DNS:koth.example")
    said = serve(tls=tls).client("status", "--ca", tls["certificate"], expect=1).stderr
    assert "name in the certificate does not match" in said


def test_a_plain_client_is_told_to_use_tls(secure):
    contest = secure()
    said = koth("status", "--server", contest.server.removeprefix("tls://"), expect=1).stderr
    assert "this server needs TLS" in said and "tls://" in said
    response = contest.fetch("/")
    assert response.status == 400 and b"https://" in response.body


def test_a_tls_client_is_told_that_the_server_has_none(serve):
    said = koth("status", "--server", f"tls://{serve().server}", expect=1).stderr
    assert "does the server use TLS" in said and "timed out" not in said


def test_the_client_works_through_a_proxy_that_sends_session_tickets(serve, certify):
    contest, tls = serve(), certify("proxy")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tls["certificate"], tls["key"])

    def relay_one_request():
        with context.wrap_socket(listener.accept()[0], server_side=True) as client:
            reply = contest.ask(**json.loads(client.makefile().readline()))
            client.sendall(json.dumps(reply).encode() + b"\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay_one_request, daemon=True).start()
        address = "tls://127.0.0.1:%d" % listener.getsockname()[1]
        assert koth_json("status", "--server", address, "--ca", tls["certificate"])["running"] == []


def test_a_refusal_at_the_gate_comes_through_tls(secure):
    contest = secure(quotas={"connections": 1})
    with contest.connect() as line:
        assert line.ask("status")["ok"]
        assert contest.refusal("status")["code"] == "too_many_connections"
        assert json.loads(https(contest, "/"))["error"]["code"] == "too_many_connections"


def test_a_handshake_that_stalls_is_cut_off(secure):
    contest = secure(quotas={"request_seconds": 1})
    with Line(contest.tcp) as first, Line(contest.http) as second:
        for line in (first, second):
            line.send(b"\x16\x03\x01")
        assert first.file.read() == second.file.read() == b""


def test_a_key_that_is_not_the_certificates_fails_the_check(certify, tmp_path):
    path = tmp_path / "koth.json"
    path.write_text(json.dumps({"tls": {**certify("one"), "key": certify("two")["key"]}}))
    said = koth("serve", "--check", "--config", path, expect=1).stderr
    assert "one.pem" in said and "two.key" in said and "do not match" in said


@pytest.mark.parametrize("flag", ["--tcp", "--http"])
def test_listening_beyond_loopback_without_tls_is_warned_of(serve, certify, flag):
    def warns(*flags, **config):
        contest = serve(*flags, registration="closed", **config)
        contest.stop()
        return "beyond loopback without TLS" in contest.log

    assert warns(flag, "0.0.0.0:0")
    assert not warns(flag, "0.0.0.0:0", tls=certify("server"))
    assert not warns()
