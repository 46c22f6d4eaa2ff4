"""The man pages as man shows them, and Tab as it works in bash and zsh."""

import os
import pty
import re
import select
import subprocess

import pytest
from harness import PATIENCE_SECONDS

# Each finds the completion by its place under the prefix, and has Ctrl-T show and clear the line.
STARTS = {
    "bash --noprofile --norc": r"""
        XDG_DATA_DIRS=$PREFIX/share; . /usr/share/bash-completion/bash_completion
        show() { printf '\074%s\076\n' "$READLINE_LINE"; READLINE_LINE=; }; bind -x '"\C-t": show'
        """,
    "zsh -f": r"""
        fpath=("$PREFIX"/share/zsh/* $fpath); autoload compinit; compinit -u -D; bindkey -e
        show() { printf '\074%s\076\n' "$BUFFER"; BUFFER=; }; zle -N show; bindkey '^T' show
        """,
}

COMPLETIONS = {
    "lead": "leaderboard ",
    "--v": "--version ",
    "adm": "admin ",
    "admin disq": "admin disqualify ",
    "admin run pa": "admin run pacman ",
    "match spacewar Kami": "match spacewar Kamikaze ",
    "match pacman Kami": "match pacman Kami",
    "match pacman My": r"match pacman My\ Bot.lua ",
    r"match pacman My\ B": r"match pacman My\ Bot.lua ",
    "match pacman fie": "match pacman field/",
    "match pacman field/": "match pacman field/Viper.lua ",
    "match pacman --prof": "match pacman --profile ",
    "match pacman --rule mot": "match pacman --rule motion=",
    "match pacman --rule motion=p": "match pacman --rule motion=pixel ",
    "match pacman --rule maze=spi": "match pacman --rule maze=spiral.txt ",
    "match pacman --limit=mem": "match pacman --limit=memory=",
    "tournament pacman Hunter hou": "tournament pacman Hunter house ",
    "tournament pacman Hunter fie": "tournament pacman Hunter field/",
    "serve --data fi": "serve --data field/",
    "serve --config=fin": "serve --config=final.json ",
    "leaderboard --server host:1962 spa": "leaderboard --server host:1962 spacewar ",
}


def read_until(terminal, pattern):
    shown = b""
    while not (found := re.search(pattern, shown)):
        assert select.select([terminal], [], [], PATIENCE_SECONDS)[0], shown
        shown += os.read(terminal, 4096)
    return found


@pytest.mark.parametrize("shell", STARTS)
def test_tab_completes(each_user, shell):
    user = each_user
    user.run("mkdir field; touch field/Viper.lua 'My Bot.lua' My.txt spiral.txt final.json")
    (user.home / "start").write_text(STARTS[shell] + "PS1=ready$((1 + 1))")
    user.env |= {"PREFIX": str(user.prefix), "TERM": "xterm"}
    ours, theirs = pty.openpty()
    words = ["setsid", "--ctty", *shell.split()]
    with subprocess.Popen(
        words, stdin=theirs, stdout=theirs, stderr=theirs, **user.popen
    ) as process:
        try:
            os.write(ours, b". ./start\n")
            read_until(ours, b"ready2")
            lines = {}
            for typed in COMPLETIONS:
                os.write(ours, f"koth {typed}\t\x14".encode())
                lines[typed] = read_until(ours, b"<koth (.*)>")[1].decode()
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert lines == COMPLETIONS


def man(user, page):
    """On lines too long to break, with no warning from the formatter."""
    command = f"man --warnings=w --manpath '{user.prefix}/share/man' {page}"
    assert user.run(f"MANWIDTH=80 {command} 2>&1 >/dev/null") == ""
    return " ".join(user.run(f"MANWIDTH=500 {command}").split())


def test_the_man_page_says_all_that_the_help_does(each_user):
    page = man(each_user, "koth")
    for name in each_user.commands():
        usage, _, rest = each_user.run(f"koth {name} --help").partition(" [OPTION]...")
        assert usage.removeprefix("usage: ") in page
        for line in re.findall(r"^  .*", rest, re.MULTILINE):
            assert " ".join(line.split()) in page


def test_the_terminal_game_has_a_man_page_with_its_options(each_user):
    options = re.findall(r"^  (--\S+)", each_user.run("koth-pacman --help"), re.MULTILINE)
    page = man(each_user, "koth-pacman")
    assert options and all(option in page for option in options)
