"""Many machines: priority, what is checked, what is shown, and how the broker is reached."""

import base64
import json
import re
import signal
import struct
from urllib.parse import quote

import pytest
from contest import IDLE, JUMPER, SPINNER, eventually
from farm import HAS_LIBNATS, PASSWORD
from harness import SAMPLE_KOTH, command_line, koth, koth_json

QUICK = ["tournament", "spacewar", "Kamikaze", "SunAvoider", "--games", 2, "--seed", 7]


def standings(board):
    return board["standings"], board["pairs"]


def enter_two(contest):
    token = contest.register("ada")
    contest.submit(token, "Spinner", SPINNER)
    contest.submit(token, "Jumper", JUMPER)


def remote_status(contest):
    return contest.ok("status")["remote"]


def test_with_no_worker_the_server_says_so_and_then_shows_each_one(farm, serve):
    contest = serve(jobs=0, nats=farm.section(audit_one_in=0))
    enter_two(contest)
    eventually(lambda: contest.ok("status")["waiting"] == "there is no remote worker")
    assert "Waiting: there is no remote worker." in contest.client("status").stdout

    farm.add_worker('Zoë "1"')
    contest.settle()
    assert contest.ok("status")["waiting"] is None
    [worker] = remote_status(contest)["workers"]
    assert (worker["name"], worker["jobs"], worker["runs"]) == ('Zoë "1"', 1, 4)
    assert 0 < worker["rate"] <= 4
    assert re.search(r'Zoë "1" +1 +4 +[\d.]+ +0 +taking jobs', contest.client("status").stdout)
    labels = f'{{worker="Zoë \\"1\\"",id="{worker["id"]}"}}'
    assert contest.metric("remote_worker_runs_total" + labels) == 4
    assert contest.metric("remote_worker_rate" + labels) > 0
    assert contest.metric("broker_connected") == 1


def test_a_submission_goes_ahead_of_a_tournament(farm, serve):
    endless = {"spacewar": {"games": 10000}}
    contest = serve(house_bots=True, games=endless, jobs=0, nats=farm.section(audit_one_in=0))
    eventually(lambda: remote_status(contest)["connected"])

    def lanes():
        listing = farm.ask_broker("$JS.API.STREAM.INFO.koth_koth", b'{"subjects_filter": ">"}')
        return sorted(name.split(".")[4] for name in listing["state"].get("subjects", ()))

    eventually(lambda: lanes() == ["bulk"])
    contest.submit(contest.register("ada"), "Idle", IDLE, "pacman")
    eventually(lambda: lanes() == ["bulk", "urgent"])
    farm.add_worker("only")
    eventually(lambda: contest.ok("status")["provisional"] == 0)
    assert contest.ok("status")["running"]
    assert remote_status(contest)["batches"] <= 8  # four in each lane


def test_sources_travel_once_and_quick_jobs_go_in_batches(farm):
    farm.add_worker("only")
    koth(*QUICK, "--games", 50, "--jobs", 0, *farm.flags)
    bucket = farm.stream("KV_koth_koth")
    assert bucket["state"]["last_seq"] == 3  # two sources and the setting
    assert bucket["config"]["max_age"] == 3600 * 10**9
    assert farm.stream("koth_koth")["state"]["last_seq"] < 100


def test_an_idle_worker_waits_at_the_broker_and_does_not_spin(farm):
    def is_waiting():
        consumers = farm.ask_broker("$JS.API.CONSUMER.LIST.koth_koth")["consumers"]
        return any(each["num_waiting"] for each in consumers)

    farm.add_worker("only").wait_for("broker-connected")
    eventually(lambda: all(is_waiting() for _ in range(20)))


def test_a_source_that_was_changed_at_the_broker_is_refused_and_sent_again(farm):
    tournament = farm.spawn(command_line(*QUICK, "--json", "--jobs", 0, *farm.flags))
    eventually(lambda: farm.stream("koth_koth").get("state", {}).get("messages"))
    last = farm.ask_broker("$JS.API.STREAM.MSG.GET.KV_koth_koth", b'{"seq": 3}')["message"]
    assert b"getActions" in base64.b64decode(last["data"])
    farm.ask_broker(last["subject"], IDLE.encode())
    worker = farm.add_worker("only")
    assert standings(json.loads(tournament.wait())) == standings(koth_json(*QUICK))
    assert "was changed on the way" in worker.log


def test_results_larger_than_a_message_arrive_whole(farm, serve):
    chatter = "function getActions(gameInfo) print(gameInfo.frame, ('x'):rep(600)) end"
    contest = serve(jobs=0, nats=farm.section(audit_one_in=0), limits={"log": 4 << 20})
    token = contest.register("ada")
    contest.submit(token, "Idle", IDLE)
    contest.submit(token, "Chatter", chatter)
    farm.add_worker("only")
    contest.run()
    match = next(contest.all_matches())["match"]
    bots = contest.ok("match", token=token, match=match)["match"]["bots"]
    assert max(bot["log"].count("x" * 600) for bot in bots) == 3000


def test_a_worker_of_another_version_takes_no_jobs_and_says_why(farm, serve):
    contest = serve(jobs=0, nats=farm.section())
    enter_two(contest)
    stranger = farm.add_worker("stranger", program=farm.altered_program(b"Lua 5.4.", b"Lua 5.5."))
    stranger.wait_for(r"taking no jobs from a coordinator with .*Lua 5\.4\..*: this is .*Lua 5\.5")
    stranger.wait_for(r"coordinator with .*Chipmunk2D 7.*: this is .*Chipmunk2D 7")
    eventually(lambda: contest.ok("status")["waiting"] == "no remote worker has this version")
    assert re.search(
        r"stranger .* takes none, as it has .*Lua 5\.5", contest.client("status").stdout
    )

    farm.add_worker("friend")
    contest.settle()
    runs = {worker["name"]: worker["runs"] for worker in remote_status(contest)["workers"]}
    assert runs == {"stranger": 0, "friend": 4}


@pytest.mark.parametrize(
    "old, new, audit_one_in, complaint",
    [
        # Its engines push harder, so its actions do not lead to its final states.
        (struct.pack("d", 0.30), struct.pack("d", 0.31), 0, "its actions do not lead to"),
        # It ignores an order. Its replays are sound, and only playing the bots shows it.
        (b"fire engine\0", b"fire nothin\0", 1, "its bots play spacewar with seed"),
    ],
    ids=["check", "audit"],
)
def test_a_wrong_result_is_reported_and_replaced(farm, old, new, audit_one_in, complaint):
    farm.add_worker("faulty", program=farm.altered_program(old, new))
    done = koth(*QUICK, "--json", "--jobs", 0, *farm.flags, "--audit-one-in", audit_one_in)
    assert f"worker-disagrees worker=faulty: {complaint}" in done.stderr
    assert standings(json.loads(done.stdout)) == standings(koth_json(*QUICK))


def test_a_worker_that_was_wrong_counts_no_more_even_after_a_restart(farm, serve):
    contest = serve(jobs=0, nats=farm.section(audit_one_in=0))
    enter_two(contest)
    pushes_harder = farm.altered_program(struct.pack("d", 0.30), struct.pack("d", 0.31))
    worker = farm.add_worker("faulty", program=pushes_harder)
    contest.settle()
    assert remote_status(contest)["disagreements"] > 0

    for name, counts in [("faulty", False), ("sound", True)]:
        worker.signal(signal.SIGTERM)
        worker.wait()
        eventually(lambda: not remote_status(contest)["workers"])
        worker = farm.add_worker(name)
        assert all(row["wins"] + row["losses"] + row["draws"] for row in contest.run()["standings"])
        [listed] = remote_status(contest)["workers"]
        assert (listed["name"], listed["runs"] > 0) == (name, counts)


def test_audits_of_an_honest_worker_find_nothing(farm, serve):
    contest = serve(jobs=0, nats=farm.section(audit_one_in=1))
    enter_two(contest)
    farm.add_worker("honest")
    contest.settle()
    assert contest.metric("remote_audits_total") == 4
    assert contest.metric("remote_disagreements_total") == 0


def test_processes_that_make_a_queue_at_the_same_moment_all_get_it(farm):
    names = [f"queue-{number}" for number in range(12)]
    farm.broker.signal(signal.SIGSTOP)
    workers = [farm.add_worker(name, "--nats-queue", name) for name in names]
    for worker in workers:
        worker.wait_for("working")
    farm.broker.signal(signal.SIGCONT)
    for worker in workers:
        worker.wait_for("broker-connected")


def test_a_queue_of_another_name_has_its_own_workers(farm, serve):
    contest = serve(jobs=0, nats=farm.section(queue="school"))
    enter_two(contest)
    farm.add_worker("elsewhere").wait_for("broker-connected")
    farm.add_worker("ours", "--nats-queue", "school")
    contest.settle()
    assert [worker["name"] for worker in remote_status(contest)["workers"]] == ["ours"]


def test_credentials_may_be_in_the_url_and_are_never_shown(farm, serve):
    url = farm.url.replace("//", f"//koth:{quote(PASSWORD, safe='')}@")
    contest = serve("--nats", url)
    eventually(lambda: remote_status(contest)["connected"])
    farm.broker.kill()
    eventually(lambda: "broker-waiting" in contest.log)
    shown = contest.log + contest.client("status").stdout + json.dumps(contest.ok("status"))
    assert "Playing on this machine alone, and waiting" in shown
    assert "sesame" not in shown


def test_status_and_the_log_tell_of_a_broker_that_has_gone(farm, serve):
    contest = serve(jobs=0, nats=farm.section())
    farm.add_worker("only")
    eventually(lambda: remote_status(contest)["connected"] and remote_status(contest)["workers"])
    farm.broker.kill()
    eventually(lambda: "broker-waiting" in contest.log)
    assert re.search(r"only .* out of reach", contest.client("status").stdout)
    assert "Connection Closed" not in contest.log


@pytest.mark.parametrize("command", [["worker"], [*QUICK, "--jobs", 0]])
def test_a_wrong_password_ends_a_command(farm, command):
    done = koth(*command, "--nats", farm.url.replace("//", "//koth:hunter2@"), expect=1)
    assert "koth: the broker refuses our credentials" in done.stderr
    assert "hunter2" not in done.stderr


def test_a_missing_password_leaves_a_server_serving(farm, serve):
    contest = serve(jobs=0, nats={"url": farm.url})
    reason = "the broker needs credentials: give --nats-credentials FILE"
    eventually(lambda: contest.ok("status")["waiting"] == reason)
    enter_two(contest)


def test_a_broker_without_jetstream_is_named_as_the_cause(farm):
    done = koth("worker", "--nats", farm.start_bare_broker(), expect=1)
    assert "the broker needs JetStream" in done.stderr


def test_a_token_may_stand_for_a_user_and_password(farm):
    farm.credentials.write_bytes(b"\xef\xbb\xbfs3cret \r\n")
    url = farm.start_bare_broker("--auth", "s3cret", "-js", "-sd", farm.folder)
    farm.add_worker("only", "--nats", url).wait_for("broker-connected")


@pytest.mark.parametrize("is_token", [False, True])
def test_credentials_may_hold_quotes_and_backslashes(farm, is_token):
    user, secret = 'o"\\k', 'a"b\\n\\é'
    farm.credentials.write_text(secret if is_token else f"{user}:{secret}")
    login = ["--auth", secret] if is_token else ["--user", user, "--pass", secret]
    url = farm.start_bare_broker(*login, "-js", "-sd", farm.folder)
    farm.add_worker("only", "--nats", url).wait_for("broker-connected")


def test_a_worker_outlives_sighup(farm):
    worker = farm.add_worker("only")
    worker.wait_for("broker-connected")
    worker.signal(signal.SIGHUP)
    worker.wait_for("ignored SIGHUP")


def test_tls_checks_the_brokers_certificate_and_name(farm, certify):
    def refusal(*flags):
        return koth("worker", "--nats-credentials", farm.credentials, *flags, expect=1).stderr

    ours, other = certify("ours", "DNS:localhost"), certify("other", "DNS:localhost")
    assert "does not offer TLS" in refusal("--nats", f"tls://localhost:{farm.port}")
    farm.broker.kill()
    farm.start_broker("--tls", "--tlscert", ours["certificate"], "--tlskey", ours["key"])
    by_name = ["--nats", f"tls://localhost:{farm.port}"]
    trust = ["--nats-ca", ours["certificate"]]
    assert "not trusted" in refusal(*by_name)
    assert "not trusted" in refusal(*by_name, "--nats-ca", other["certificate"])
    assert "not trusted" in refusal("--nats", farm.url, *trust)

    farm.add_worker("only", *by_name, *trust)
    board = koth_json(*QUICK, "--jobs", 0, *farm.flags, *by_name, *trust)
    assert standings(board) == standings(koth_json(*QUICK))


@pytest.mark.skipif(not HAS_LIBNATS, reason="this koth was built without libnats")
@pytest.mark.parametrize(
    "words, status, message",
    [
        (["worker"], 2, "worker needs --nats URL"),
        (["worker", "--nats", "127.0.0.1:1", "--name", "a\nb"], 2, "--name must be one line"),
        ([*QUICK, "--jobs", 0], 2, "--jobs must be a whole number from 1"),
        ([*QUICK, "--nats-queue", "a"], 2, "--nats-queue needs --nats URL"),
        (["serve", "--check", "--nats", "http://a:hunter2@127.0.0.1"], 1, "nats:// or tls://"),
        (["serve", "--check", "--nats", "nats://koth:hunter2"], 1, "like nats://HOST:PORT"),
        (["worker", "--nats", "127.0.0.1:1", "--nats-queue", "a.b"], 1, "a queue's name is"),
        (["worker", "--nats", "127.0.0.1:1", "--nats-credentials", "gone"], 1, "cannot read gone"),
        (["worker", "--nats", "127.0.0.1:1", "--nats-ca", __file__ + "x"], 1, "cannot read"),
        (["worker", "--nats", "hunter2@127.0.0.1:1", "--nats-credentials", "f"], 1, "not in both"),
    ],
)
def test_a_mistake_is_named_and_no_password_is_repeated(words, status, message):
    done = koth(*words, expect=status)
    assert message in done.stderr
    assert "hunter2" not in done.stderr


def test_the_server_checks_remote_results_without_playing_the_rules_itself(farm, serve):
    """The game aborts any server that plays it. This program also has a long list of games."""
    contest = serve("--game", "drift", program=SAMPLE_KOTH, jobs=0, nats=farm.section())
    farm.add_worker("same", program=SAMPLE_KOTH)
    farm.add_worker("fewer-games")
    for name in ("A", "B"):
        contest.submit(contest.admin, name, f"{IDLE} _ = '{name}'", "drift")
    assert contest.run("drift")["matches"] == 2
    eventually(lambda: len(remote_status(contest)["workers"]) == 2)
    workers = {worker["name"]: worker for worker in remote_status(contest)["workers"]}
    assert workers["same"]["runs"] >= 4 and not workers["fewer-games"]["fit"]

    *games, engine = koth("--version", program=SAMPLE_KOTH).stdout.splitlines()[1:]
    assert len(games) >= 11 and f"{engine}, Chipmunk2D" in workers["same"]["version"]
    assert len(workers["same"]["version"]) == len(workers["fewer-games"]["version"])


def test_tuning_over_the_broker_gives_the_same_for_a_bot_larger_than_a_message(
    farm, write_bot, tmp_path
):
    source = "GUESS = 20 -- tune 1..100\nfunction getActions() return GUESS end\n"
    bot = write_bot(source.ljust(1 << 20, "-"))
    words = ["tune", "guess", bot, "--out", tmp_path / "T.lua", "--matches", 20, "--seed", 7]
    worker = farm.add_worker("only")
    remote = koth_json(*words, "--jobs", 0, "--audit-one-in", 0, *farm.flags)
    assert remote == koth_json(*words) and "batch-dropped" not in worker.log
