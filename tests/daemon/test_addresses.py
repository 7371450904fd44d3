"""How phones find the table: by name over either family, or by number."""

import socket
from types import SimpleNamespace

import ifaddr
import pytest
from click.testing import CliRunner

from companion.cli.qr import qr
from companion.config.values import Web
from companion.web.addresses import LOOPBACK_ONLY, NO_NETWORK, Reachable, invitation, is_loopback, numeric_address
from companion.web.server import listen
from tests.conftest import leave_out


def on_network(monkeypatch, *addresses):
    cards = [SimpleNamespace(ips=[SimpleNamespace(ip=address)]) for address in addresses]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: cards)


@pytest.mark.parametrize("caller", ["127.0.0.1", "::1"])
def test_by_default_a_pi_listens_on_both_families(caller):
    if not socket.has_dualstack_ipv6():
        leave_out("this computer has no IPv6")
    with listen(Web().listens_on(sim=False), 0) as server, socket.create_connection((caller, server.getsockname()[1])):
        connection, (seen_as, *_) = server.accept()
        connection.close()
    assert is_loopback(seen_as)


def test_with_ipv6_switched_off_it_listens_on_ipv4(monkeypatch):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    with listen("::", 0) as server:
        assert server.getsockname()[0] == "0.0.0.0"


@pytest.mark.parametrize("caller", ["::ffff:192.168.1.5", "192.168.1.5", "fd00::1", ""])
def test_a_phone_is_not_taken_for_this_computer(caller):
    assert not is_loopback(caller)


@pytest.mark.parametrize(
    ("url", "addresses", "numeric"),
    [
        ("http://wahoo.local/", ["127.0.0.1", ("fd00::1", 0, 0), "169.254.3.4", "10.42.0.1"], "http://10.42.0.1/"),
        ("http://wahoo.local:8080/", ["192.168.1.23"], "http://192.168.1.23:8080/"),
        ("http://wahoo.local/", ["127.0.0.1"], None),
        ("http://127.0.0.1:8080/", ["192.168.1.23"], None),
    ],
)
def test_a_local_name_has_a_number_beside_it(monkeypatch, url, addresses, numeric):
    on_network(monkeypatch, *addresses)
    assert numeric_address(url) == numeric


BY_NUMBER = Reachable("http://192.168.1.23:81/", "http://den.local:81/")


@pytest.mark.parametrize(
    ("host", "opened_at", "offered"),
    [
        ("::", "127.0.0.1", BY_NUMBER),
        ("0.0.0.0", "localhost.", BY_NUMBER),
        ("::", "[::1]", BY_NUMBER),
        ("0.0.0.0", "0.0.0.0", BY_NUMBER),
        ("::", "den.local", Reachable(*reversed(BY_NUMBER))),
        ("10.0.0.2", "den.local", Reachable("http://den.local:81/")),
        ("127.0.0.1", "localhost", LOOPBACK_ONLY),
        ("::1", "[::1]", LOOPBACK_ONLY),
        # Through a proxy.
        ("127.0.0.1", "den.local", Reachable("http://den.local:81/")),
        ("10.0.0.2", "127.0.0.1", Reachable("http://10.0.0.2:81/")),
    ],
)
def test_phones_are_invited_only_to_an_address_that_they_can_reach(monkeypatch, host, opened_at, offered):
    on_network(monkeypatch, "127.0.0.1", "192.168.1.23")
    monkeypatch.setattr(socket, "gethostname", lambda: "den")
    assert invitation(host, 81, f"http://{opened_at}:81/") == offered


def test_a_computer_on_no_network_invites_nobody(monkeypatch):
    on_network(monkeypatch, "127.0.0.1")
    assert invitation("::", 81, "http://localhost:81/") == NO_NETWORK


def test_qr_gives_this_computers_number_but_not_for_another_computers_table(monkeypatch, tmp_path):
    on_network(monkeypatch, "192.168.1.23")
    (config := tmp_path / "table.toml").write_text("[web]\nport = 80")
    flags = ["--config", str(config), "--table-code", "marbles"]
    assert "can open http://192.168.1.23/" in CliRunner().invoke(qr, flags).output
    CliRunner().invoke(qr, [*flags, "--output", str(tmp_path / "card.svg")])
    assert "or http://192.168.1.23<" in (tmp_path / "card.svg").read_text()
    elsewhere = CliRunner().invoke(qr, [*flags, "--url", "grans-table.local"]).output
    assert ("grans-table.local" in elsewhere, "192.168" in elsewhere) == (True, False)
