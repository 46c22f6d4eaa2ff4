"""Installs koth in each way from a clone of the last commit, and then deletes the clone."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("user")

from harness import ROOT  # noqa: E402 (asserts are rewritten only after the line above)
from user import User, run  # noqa: E402

# The prefix of a koth that is installed already, to check that one and build nothing.
GIVEN = os.environ.get("KOTH_PREFIX")

QUICKLY = ["-Dtests=disabled", "-Doptimization=0", "-Ddebug=false", "-Db_lto=false"]


def install_from_archive(archive, prefix):
    run("tar", "-xf", archive, cwd=archive.parent)
    source = archive.parent / archive.name.removesuffix(".tar.xz")
    run("meson", "setup", "build", f"--prefix={prefix}", "-Dnats=disabled", *QUICKLY, cwd=source)
    run("meson", "install", "-C", "build", cwd=source)


@pytest.fixture(scope="session")
def public_folder():
    """Unlike pytest's own folders, it is open to other users."""
    with tempfile.TemporaryDirectory(prefix="koth-install-") as name:
        os.chmod(name, 0o755)
        yield Path(name)


@pytest.fixture(scope="session")
def built(public_folder):
    """A folder with koth.deb, and a prefix for each way."""
    if GIVEN:
        pytest.skip("KOTH_PREFIX is set, so nothing is built")
    clone = public_folder / "checkout"
    run("git", "clone", ROOT.as_uri(), clone)

    package = shutil.move(run(clone / "scripts/package").strip(), public_folder / "koth.deb")
    run("dpkg-deb", "--extract", package, public_folder / "unpacked")
    (public_folder / "package").symlink_to("unpacked/usr")

    # Another prefix compiles nothing again.
    build = clone / "build-package"
    run("meson", "configure", build, f"--prefix={public_folder / 'git clone'}")
    run("meson", "install", "-C", build)

    run("meson", "dist", "-C", build, "--no-tests")
    install_from_archive(next(build.glob("meson-dist/*.tar.xz")), public_folder / "archive")
    shutil.rmtree(clone)
    return public_folder


@pytest.fixture
def user_of(public_folder):
    """Returns a function that gives a new user of the koth in a prefix."""
    users = []

    def make(prefix):
        users.append(User(prefix, Path(tempfile.mkdtemp(dir=public_folder))))
        return users[-1]

    yield make
    for user in users:
        user.stop_all()


def prefix_of(way, request):
    return Path(GIVEN) if GIVEN else request.getfixturevalue("built") / way


@pytest.fixture(params=[GIVEN] if GIVEN else ["package", "git clone"])
def each_user(request, user_of):
    return user_of(prefix_of(request.param, request))


@pytest.fixture
def user(request, user_of):
    """For what does not depend on the way."""
    return user_of(prefix_of("git clone", request))
