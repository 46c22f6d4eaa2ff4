"""The client over HTTP, and a server behind a proxy."""

import json

import pytest
from contest import IDLE
from harness import koth, koth_json
from organising import enrol, reconfigure


def register(contest, name, **headers):
    return contest.fetch("/api/v1/register", {"name": name}, **headers).status


def test_the_client_takes_the_address_of_the_site(serve, write_bot):
    contest = serve()
    koth("register", "ada", "--server", f"{contest.site}/#/spacewar")
    assert koth_json("submit", "spacewar", write_bot(IDLE), "--wait")["version"] == 1
    assert koth_json("versions", "spacewar", "Bot", "--server", contest.site)["may_read_source"]
    assert koth_json("source", "spacewar", "Gone", expect=1)["error"]["code"] == "not_found"
    koth("admin", "backup", "--data", contest.data)
    assert "no address" in koth("status", "--server", "https://", expect=2).stderr
    site = contest.site
    contest.stop()
    assert f"cannot reach a koth server at {site}" in koth("status", expect=1).stderr


def test_the_name_in_the_url_is_a_host_and_shuts_out_no_other(serve):
    contest = serve(url="https://Koth.example.org/class/")
    page = {"Origin": "https://koth.example.org"}
    assert register(contest, "a", Host="koth.example.org", **page) == 200
    assert register(contest, "b", **page) == 200
    assert register(contest, "c", Host="other.example.org") == 403
    reconfigure(contest, url="http://localhost:8080")
    assert register(contest, "d", Origin="http://localhost:8080") == 200
    assert register(contest, "e", Origin="http://localhost:808") == 403


@pytest.mark.parametrize(
    "proxies, forwarded, counted",
    [
        ([], "192.0.2.1", "127.0.0.1"),
        (["127.0.0.1"], "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (["127.0.0.0/8", "10.0.0.0/9"], "192.0.2.9,10.128.0.1:4711, 10.127.0.1", "10.128.0.1"),
        (["::ffff:127.0.0.1"], "[2001:DB8::1]:4711", "2001:db8::1"),
        (["127.0.0.1"], "192.0.2.9, unknown", "127.0.0.1"),
    ],
)
def test_only_a_listed_proxy_is_believed(serve, proxies, forwarded, counted):
    contest = serve(proxies=proxies)
    assert register(contest, "ada", X_Forwarded_For=forwarded) == 200
    assert f"account=ada from={counted}\n" in contest.log


def test_connections_are_counted_for_each_client_of_a_proxy(serve):
    contest = serve(proxies=["127.0.0.1"], quotas={"connections_per_address": 1})
    opened = json.loads(contest.fetch("/api/v1/play", {"game": "guess"}).body)
    with contest.stream(f"/api/v1/live/{opened['live']}", X_Forwarded_For="192.0.2.1"):
        assert contest.fetch("/healthz", X_Forwarded_For="192.0.2.1").status == 503
        assert contest.fetch("/healthz", X_Forwarded_For="192.0.2.2").status == 200


def test_bad_codes_lock_out_nobody_who_has_a_good_one(serve):
    contest = serve(quotas={"registrations_per_hour": 2})
    (person,) = enrol(contest, "name\nOne\n")
    codes = [contest.refusal("join", code="join_0")["code"] for _ in range(3)]
    assert codes == ["forbidden", "forbidden", "rate_limited"]
    contest.ok("join", code=person["code"])


@pytest.mark.parametrize("proxies", ["127.0.0.1", ["proxy.example.org"], ["10.0.0.0/33"], [1]])
def test_a_proxy_must_be_a_number(write_bot, proxies):
    path = write_bot(json.dumps({"proxies": proxies}), "koth.json")
    assert "proxies: expected" in koth("serve", "--check", "--config", path, expect=1).stderr
