"""Runs the real program for the end-to-end tests."""

import functools
import json
import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
KOTH = Path(os.environ.get("KOTH", ROOT / "build" / "koth")).resolve()
# The same program, with the games of tests/sample_games as well.
SAMPLE_KOTH = KOTH.parent / "tests" / "sample_games" / "koth"
OWN_GAMES = ROOT / "config" / "games"
GAMES = (ROOT / "engine" / "games" / "registry.txt").read_text().split()

# The sanitizers need system calls and address space that a confined worker does not have.
CONFINEMENT = ["--no-confinement"] if os.environ.get("KOTH_SANITIZED") == "1" else []

# Only ends a test that hangs; no test measures time.
PATIENCE_SECONDS = 120
# An environment in which the C library takes the maths routines of an older CPU.
OTHER_LIBM = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4,-AVX"}

SANITIZER_REPORT = re.compile(r"\w+Sanitizer|:\d+:\d+: runtime error:")


@functools.lru_cache(maxsize=None)
def _takes_confinement_flag(*words):
    usage = subprocess.run([KOTH, *words, "--help"], capture_output=True, text=True)
    return "--no-confinement" in usage.stdout


def command_line(*args, program=KOTH):
    """The words that start koth with `args`, for tests that manage the process themselves."""
    words = [str(arg) for arg in args]
    # The flag follows the command's name, so that it cannot become another flag's value.
    for length in (1, 2):
        if CONFINEMENT and _takes_confinement_flag(*words[:length]):
            return [str(program), *words[:length], *CONFINEMENT, *words[length:]]
    return [str(program), *words]


def assert_no_sanitizer_report(stderr):
    assert not SANITIZER_REPORT.search(stderr), stderr


def koth(*args, expect=0, env=None, cwd=None, program=KOTH):
    """Runs koth to its end and returns the CompletedProcess. `env` adds to the environment."""
    done = subprocess.run(
        command_line(*args, program=program),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
        cwd=cwd,
        timeout=PATIENCE_SECONDS,
    )
    assert_no_sanitizer_report(done.stderr)
    assert done.returncode == expect, f"exit status {done.returncode}\n{done.stdout}{done.stderr}"
    return done


def koth_json(*args, **options):
    """Adds --json, and returns the one document that must be all of standard output."""
    return json.loads(koth(*args, "--json", **options).stdout)


def listed_commands():
    return re.findall(r"^  (\S+(?: \S+)?)  ", koth("--help").stdout, re.MULTILINE)
