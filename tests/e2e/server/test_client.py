"""The commands that talk to a server."""

import json
import os
import select
import socket
import subprocess
from pathlib import Path

from contest import IDLE, JUMPER, SPINNER, mode_of
from harness import PATIENCE_SECONDS, command_line, koth, koth_json


def test_register_remembers_the_server_and_the_token(serve, write_bot):
    contest = serve()
    token = koth_json("register", "ada", "--server", contest.server)["token"]
    kept = Path(os.environ["XDG_CONFIG_HOME"]) / "koth" / "client.json"
    assert mode_of(kept) == 0o600 and token in kept.read_text()

    done = koth("submit", "spacewar", write_bot(SPINNER, "bot_Spinner.lua"))
    assert "Spinner version 1 is accepted" in done.stdout
    koth("submit", "spacewar", write_bot(JUMPER.encode("utf-16")), "--name", "Jumper")
    assert "No spacewar tournament has finished" in koth("leaderboard", "spacewar").stdout
    board = contest.run()
    assert koth_json("leaderboard", "spacewar") == board
    assert koth("leaderboard", "spacewar").stdout.splitlines()[3].split()[:3] == [
        "1",
        "Spinner",
        "ada",
    ]
    assert koth_json("status")["running"] == []
    assert "No tournament is running" in koth("status").stdout


def test_the_environment_overrides_what_is_remembered(serve, write_bot):
    first, second = serve(), serve()
    koth("register", "ada", "--server", first.server)
    env = {"KOTH_SERVER": second.server, "KOTH_TOKEN": second.register("bo")}
    koth("submit", "spacewar", write_bot(IDLE), env=env)
    assert second.ok("bot", game="spacewar", name="Bot")["owner"] == "bo"
    assert first.ok("bots", game="spacewar")["bots"] == []


def test_a_token_goes_only_to_the_server_that_issued_it(serve, write_bot):
    first, second = serve(), serve()
    koth("register", "ada", "--server", first.server)
    done = koth("submit", "spacewar", write_bot(IDLE), "--server", second.server, expect=1)
    assert "you have no token" in done.stderr


def test_registering_again_keeps_the_earlier_token(serve, write_bot):
    contest = serve()
    for words in (["register", "ada"], ["register", "bo"], ["login", "ada"]):
        contest.client(*words)
    koth("submit", "spacewar", write_bot(IDLE))
    assert contest.ok("bot", game="spacewar", name="Bot")["owner"] == "ada"


def test_a_refusal_exits_with_1_and_gives_the_cause(serve, write_bot):
    contest = serve()
    contest.client("register", "ada")
    done = koth("submit", "spacewar", write_bot("\n\nx = = 1"), "--json", expect=1)
    assert "Bot.lua:3:" in done.stderr
    assert json.loads(done.stdout)["error"]["code"] == "bot_rejected"
    assert "No such file" in koth("submit", "spacewar", "Nothing.lua", expect=1).stderr
    assert "spacewar" in koth("leaderboard", "chess", expect=2).stderr


def test_a_server_that_is_not_there_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = "127.0.0.1:%d" % unused.getsockname()[1]
        assert address in koth("status", "--server", address, expect=1).stderr
    assert "HOST:PORT" in koth("status", "--server", "nonsense", expect=2).stderr


def test_a_receipt_reaches_a_pipe_before_the_wait_is_over(serve, write_bot):
    contest = serve(jobs=0)
    token = contest.register("ada")
    contest.submit(token, "Rival", SPINNER)
    words = command_line("submit", "spacewar", write_bot(IDLE), "--wait")
    env = {**os.environ, "KOTH_SERVER": contest.server, "KOTH_TOKEN": token}
    with subprocess.Popen(words, stdout=subprocess.PIPE, env=env) as client:
        is_readable = select.select([client.stdout], [], [], PATIENCE_SECONDS)[0]
        client.kill()
        assert is_readable and b"Bot" in client.stdout.readline()
