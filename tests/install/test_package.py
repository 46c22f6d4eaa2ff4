"""The .deb is a good citizen of Debian."""

import re
import subprocess
from pathlib import Path

from harness import ROOT
from user import run


def test_lintian_has_no_error_or_warning(built):
    # The maintainer is whoever builds it, at whatever address they have.
    run("lintian", "--fail-on=error,warning", "--suppress-tags=bogus-mail-host", built / "koth.deb")


def test_it_depends_on_the_time_zones_and_on_each_library_that_it_loads(built):
    field = run("dpkg-deb", "--field", built / "koth.deb", "Depends")
    depends = {entry.split()[0] for entry in field.split(",")}
    program = built / "package/bin/koth"
    loaded = dict(re.findall(r"(\S+) => /(?:usr/)?(\S+)", run("ldd", program)))
    names = re.findall(r"NEEDED +(lib\S+)", run("objdump", "-p", program))
    (opened_later,) = re.findall(r"^libcurl\S*\.so\.\d+$", run("strings", program), re.MULTILINE)
    files = [loaded[name] for name in names] + [opened_later]
    listing = run("dpkg-query", "--search", *(f"*/{file}" for file in files))
    owners = {line.split(":")[0] for line in listing.splitlines()}
    assert depends == {*owners, "tzdata"}
    assert "libsqlite3-0 (>= 3.37)" in field


def test_it_starts_nothing_and_its_removal_stops_each_unit(built, tmp_path):
    run("dpkg-deb", "--control", built / "koth.deb", tmp_path / "control")
    control = {path.name: path.read_text() for path in (tmp_path / "control").iterdir()}
    assert set(control) == {"control", "md5sums", "prerm"}
    assert [path.name for path in (built / "unpacked").iterdir()] == ["usr"]
    units = {path.name for path in (built / "package/lib/systemd/system").iterdir()}
    assert units == {"koth.service", "koth-worker.service"}
    [stopped] = re.findall(r"deb-systemd-invoke stop ([\w. -]+)", control["prerm"])
    assert set(stopped.split()) == units


def test_with_no_static_lua_the_set_up_stops_and_says_why(tmp_path):
    shared = Path(run("cc", "-print-file-name=liblua5.4.so").strip()).resolve()
    (tmp_path / "libsharedlua.so").symlink_to(shared)
    (tmp_path / "lua5.4.pc").write_text(
        f"Name: Lua\nDescription: shared\nVersion: 5.4.4\nLibs: -L{tmp_path} -lsharedlua\n"
    )
    words = ["meson", "setup", f"--pkg-config-path={tmp_path}", tmp_path / "build", ROOT]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 1 and "needs Lua 5.4 as a static library" in done.stdout
