"""koth replay verify: sound replays pass, and others are refused with the cause."""

import base64
import hashlib
import platform
import re

import pytest
from harness import koth, koth_json
from spacewar import BROKEN, match

MAGIC = b"\x89KOTH\r\n\x1a\n"
CHECKSUM_SIZE = 8


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """A match's result, and the bytes of its replay."""
    path = tmp_path_factory.mktemp("replay") / "match.koth"
    result = match("EdgeCase", "RandUmmm", "--seed", "first-seed", "--replay", path)
    return result, path.read_bytes()


def refusal(folder, content):
    path = folder / "bad.koth"
    path.write_bytes(content)
    reply = koth_json("replay", "verify", path, expect=1)
    assert reply["ok"] is False and "bad.koth" in reply["error"]["message"]
    return reply["error"]["message"]


def rewritten(content, old, new):
    """Changes a replay and mends its checksum, as another version of koth might write it."""
    assert content.count(old) == 1
    body = content[:-CHECKSUM_SIZE].replace(old, new)
    return body + hashlib.sha256(body).digest()[:CHECKSUM_SIZE]


def test_a_replay_gives_the_result_again_without_the_bots(tmp_path, write_bot):
    bot = write_bot("function getActions() return {'fire missile', 'turn left'} end")
    path = tmp_path / "match.koth"
    result = match(bot, "Kamikaze", "--rule", "reload_frames=9", "--replay", path)
    bot.unlink()
    verified = koth_json("replay", "verify", path)
    assert verified["ok"] is True and verified["rules"]["reload_frames"] == 9
    for field in ["game", "seed", "scores", "winner", "hash"]:
        assert verified[field] == result[field]
    assert [seat["name"] for seat in verified["bots"]] == ["Bot", "Kamikaze"]
    assert "Verified" in koth("replay", "verify", path).stdout


@pytest.mark.parametrize(
    "source, code, step",
    [
        (BROKEN, "syntax", 0),
        ("function getActions(i) for _ = 1, i.frame == 40 and 2e7 or 0 do end end", "fuel", 40),
    ],
    ids=["loading", "deciding"],
)
def test_a_replay_records_the_seat_step_and_cause_of_a_forfeit(write_bot, source, code, step):
    bot = write_bot(source)
    path = bot.with_suffix(".koth")
    match("Hyper", bot, "--replay", path)
    verified = koth_json("replay", "verify", path)
    red, blue = (seat["forfeit"] for seat in verified["bots"])
    assert (red, blue["code"], blue["step"], verified["winner"]) == (None, code, step, 0)


@pytest.mark.parametrize("kept", [0.02, 0.5, 0.9999])
def test_a_replay_that_is_cut_short_is_refused(tmp_path, recording, kept):
    _, content = recording
    assert "cut short" in refusal(tmp_path, content[: int(len(content) * kept)])


@pytest.mark.parametrize("place", [0.02, 0.5, 0.9999])
def test_a_replay_with_one_bit_changed_is_refused(tmp_path, recording, place):
    content = bytearray(recording[1])
    content[int(len(content) * place)] ^= 1
    assert "damaged" in refusal(tmp_path, content)


@pytest.mark.parametrize("content", [b"", b'{"game": "spacewar"}\n'])
def test_another_kind_of_file_is_refused(tmp_path, content):
    assert "not a koth replay" in refusal(tmp_path, content)


def test_a_replay_whose_line_ends_were_converted_is_refused(tmp_path, recording):
    assert "copied as text" in refusal(tmp_path, recording[1].replace(b"\r\n", b"\n"))


@pytest.mark.parametrize(
    "old, new, causes",
    [
        (MAGIC + b"\x01", MAGIC + b"\x63", ["format 99", "upgrade koth"]),
        (b"spacewar\x01", b"spacewar\x63", ["version 99 of the spacewar rules", "upgrade koth"]),
        (b"spacewar", b"spaceway", ["spaceway", "spacewar"]),
        (b"reload_frames", b"unload_frames", ["unload_frames", "reload_frames"]),
    ],
    ids=["format", "rules version", "game", "rule option"],
)
def test_a_replay_from_a_newer_koth_is_refused(tmp_path, recording, old, new, causes):
    message = refusal(tmp_path, rewritten(recording[1], old, new))
    assert all(cause in message for cause in causes), message


def test_a_replay_whose_actions_lead_elsewhere_does_not_verify(tmp_path, recording):
    content = rewritten(recording[1], b"first-seed", b"other-seed")
    assert "do not lead to the recorded" in refusal(tmp_path, content)


def test_a_replay_that_claims_another_hash_does_not_verify(tmp_path, recording):
    result, content = recording
    content = rewritten(content, bytes.fromhex(result["hash"]), bytes(32))
    assert "recorded final state" in refusal(tmp_path, content)


def test_a_missing_replay_is_refused_by_name(tmp_path):
    done = koth("replay", "verify", tmp_path / "absent.koth", expect=1)
    assert "absent.koth" in done.stderr and "No such file" in done.stderr


def test_a_match_of_another_processor_is_not_called_wrong(tmp_path, serve):
    version = koth("--version").stdout
    library = re.search(r"Chipmunk2D .*", version)[0]
    assert library.partition(" on ")[2] == platform.machine().replace("x86_64", "")
    ours = f"{version.splitlines()[-1]}, {library}".encode()
    theirs = b"sandbox 1, Lua 5.4.4, SLEEF 3.5.1, fuel by hook, Chipmunk2D 7.0.3 on riscv64"
    path = tmp_path / "match.koth"
    koth("match", "smash", "Starter", "--rule", "levels=1", "--seed", "seed-1", "--replay", path)
    sound = path.read_bytes()

    def played_by(engine, content):
        return rewritten(content, bytes([len(ours)]) + ours, bytes([len(engine)]) + engine)

    path.write_bytes(played_by(theirs, sound))
    assert koth_json("replay", "verify", path)["ok"]

    differing = rewritten(sound, b"seed-1", b"seed-2")
    older_sandbox = played_by(b"sandbox 1, " + library.encode(), differing)
    assert "does not verify" in refusal(tmp_path, older_sandbox)

    foreign = played_by(theirs, differing)
    cause = f"played with Chipmunk2D 7.0.3 on riscv64, and this koth has {library}."
    assert cause in refusal(tmp_path, foreign)
    error = serve("--game", "smash").ask("film", replay=base64.b64encode(foreign).decode())["error"]
    assert error["code"] == "other_library" and cause in error["message"]
