"""The systemd units are valid, and allow all that koth does. No systemd need be running."""

import re
import shlex

import pytest
from user import run

UNITS = ["koth.service", "koth-worker.service"]

# On systemd's scale, which runs from 0 for locked down to 100 for not at all.
MOST_EXPOSURE = 20

CHANGES_A_FILE = re.compile(r"^(?:open\w*\(.*O_(?:WRONLY|RDWR)|mkdir|rename|unlink|rmdir).*", re.M)
CHANGES_NOTHING = re.compile(r'"/dev/null"|= -1 (?:EEXIST|ENOENT)')


def path_of(user, unit):
    return user.prefix / "lib/systemd/system" / unit


def setting(user, unit, key):
    return shlex.split(re.search(rf"^{key}=(.*)", path_of(user, unit).read_text(), re.M)[1])


def system_calls(names):
    """With systemd's groups, such as @system-service, spelt out."""
    calls = {name for name in names if not name.startswith("@")}
    for group in set(names) - calls:
        listing = run("systemd-analyze", "syscall-filter", group)
        calls |= system_calls(re.findall(r"^ +([@\w-]+)$", listing, re.M))
    return calls


def traced(user, unit, **values):
    """The unit's own command under strace, with `values` for what systemd would provide."""
    line = shlex.join(setting(user, unit, "ExecStart"))
    for old, new in values.items():
        assert old in line
        line = line.replace(old, new)
    return f"strace --daemonize --follow-forks --output-separately --output=trace {line}"


def finish_trace(user, unit):
    """Stops what was traced, checks that against the unit, and gives its changes to files."""
    user.stop_all()
    trace = "".join(path.read_text() for path in user.home.glob("trace.*"))
    calls = set(re.findall(r"^(\w+)\(", trace, re.M))
    assert {"execve", "memfd_create", "seccomp", "prlimit64"} <= calls
    assert calls - system_calls(setting(user, unit, "SystemCallFilter")) == set()
    families = set(re.findall(r"^socket(?:pair)?\((\w+)", trace, re.M))
    assert families - set(setting(user, unit, "RestrictAddressFamilies")) == set()
    # MemoryDenyWriteExecute, RestrictNamespaces, and then PrivateDevices and ProtectProc.
    assert not re.findall(r"^mmap\(.*PROT_WRITE\|PROT_EXEC.*|^mprotect\(.*PROT_EXEC.*", trace, re.M)
    assert "CLONE_NEW" not in trace
    assert not re.findall(r'^\w+\([^"\n]*"/(?:dev/(?!null|urandom)|proc/\d).*', trace, re.M)
    return [line for line in CHANGES_A_FILE.findall(trace) if not CHANGES_NOTHING.search(line)]


@pytest.mark.parametrize("unit", UNITS)
def test_a_unit_is_valid_and_hardened(user, unit):
    assert setting(user, unit, "ExecStart")[0] == f"{user.prefix}/bin/koth"
    path = shlex.quote(str(path_of(user, unit)))
    assert user.run(f"MANPATH='{user.prefix}/share/man' systemd-analyze verify {path} 2>&1") == ""
    user.run(f"systemd-analyze security --offline=true --threshold={MOST_EXPOSURE} {path}")


@pytest.mark.parametrize("unit", UNITS)
def test_a_unit_of_the_package_starts_the_koth_in_usr(built, user_of, unit):
    assert setting(user_of(built / "package"), unit, "ExecStart")[0] == "/usr/bin/koth"


def test_the_server_keeps_within_its_unit(user):
    user.configure_briefly()
    user.run("mkdir state.private && ln -s state.private state")  # as systemd lays it out
    places = {"/etc/koth": str(user.home), "/var/lib/koth": f"{user.home}/state"}
    user.serve(traced(user, "koth.service", **places))
    user.run("koth register ada; koth new pacman A.lua; cp A.lua B.lua")
    user.run("koth submit pacman A.lua --wait; koth submit pacman B.lua --wait")
    user.run("koth admin run pacman --data state --wait; koth admin backup --data state")
    assert "ada" in user.fetch("/api/v1/games/pacman/leaderboard")
    changes = finish_trace(user, "koth.service")
    assert changes and [line for line in changes if f'"{user.home}/state' not in line] == []


def test_the_unit_allows_a_hook_in_node(user):
    """It compiles as it runs, and so needs memory that is both written and executed."""
    script = "let n = 0; for (let i = 0; i < 1e7; i++) n += i; console.error(n)"
    user.run(f"strace --follow-forks --output=trace node -e '{script}'")
    trace = (user.home / "trace").read_text()
    assert re.search(r"mprotect\(.*PROT_EXEC|PROT_WRITE\|PROT_EXEC", trace)
    assert not re.search("^MemoryDenyWrite", path_of(user, "koth.service").read_text(), re.M)
    assert setting(user, "koth.service", "SystemCallErrorNumber") == ["EPERM"]  # and not a kill


def test_a_worker_keeps_within_its_unit(user):
    url = user.start_broker()
    values = {
        "${KOTH_NATS_URL}": url,
        "${CREDENTIALS_DIRECTORY}/nats": "nats.credentials",
        "$KOTH_WORKER_FLAGS": "--jobs=1",
    }
    user.start(traced(user, "koth-worker.service", **values), "broker-connected")
    nats = f"--nats {url} --nats-credentials nats.credentials"
    user.run(f"koth tournament spacewar Hyper Kamikaze --jobs 0 {nats}")
    assert finish_trace(user, "koth-worker.service") == []
