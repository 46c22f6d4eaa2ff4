"""Fixtures that every end-to-end and browser test may use."""

import subprocess

import pytest

pytest.register_assert_rewrite("harness", "contest", "farm", "organising", "proxy")

from contest import Contest  # noqa: E402 (its asserts are rewritten only after the line above)
from farm import HAS_LIBNATS, NATS_SERVER, Farm  # noqa: E402
from proxy import NGINX, Proxy  # noqa: E402


@pytest.fixture(autouse=True)
def private_settings(tmp_path_factory, monkeypatch):
    """Keeps the tests from reading or changing the developer's own server and token."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
    monkeypatch.delenv("KOTH_SERVER", raising=False)
    monkeypatch.delenv("KOTH_TOKEN", raising=False)
    monkeypatch.delenv("KOTH_CA", raising=False)


@pytest.fixture
def write_bot(tmp_path):
    """Returns a function that saves source, as text or bytes, and gives the file's path."""

    def write(source, name="Bot.lua"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source.encode() if isinstance(source, str) else source)
        return path

    return write


@pytest.fixture
def serve(tmp_path):
    """Returns a function that starts a server, which must stop cleanly when the test ends."""
    contests = []

    def start(*flags, **config):
        contests.append(Contest(tmp_path / f"contest-{len(contests)}", *flags, **config))
        return contests[-1].start()

    yield start
    for contest in contests:
        contest.stop()


@pytest.fixture
def farm(tmp_path_factory):
    """A running broker. Its workers must stop cleanly when the test ends."""
    if not HAS_LIBNATS:
        pytest.skip("this koth was built without libnats")
    if not NATS_SERVER:
        pytest.skip("there is no nats-server (scripts/install-deps broker)")
    farm = Farm(tmp_path_factory.mktemp("farm"))
    try:
        farm.start_broker()
        yield farm
    finally:
        farm.close()


@pytest.fixture
def certify(tmp_path):
    """Returns a function that makes a self-signed certificate, and gives the "tls" section."""

    def make(name, subject="IP:127.0.0.1"):
        certificate, key = (str(tmp_path / f"{name}.{kind}") for kind in ("pem", "key"))
        request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
        names = ["-subj", f"/CN={name}", "-addext", f"subjectAltName={subject}"]
        files = ["-out", certificate, "-keyout", key]
        subprocess.run([*request.split(), *names, *files], check=True, capture_output=True)
        return {"certificate": certificate, "key": key}

    return make


@pytest.fixture
def proxy(tmp_path_factory, certify):
    """An nginx with TLS, which is yet to be started in front of a server."""
    if not NGINX:
        pytest.skip("there is no nginx (scripts/install-deps proxy)")
    proxy = Proxy(tmp_path_factory.mktemp("proxy"), certify("proxy", "DNS:localhost"))
    yield proxy
    proxy.close()
