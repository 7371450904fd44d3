"""The table code and its cookie, and the address that phones are invited to."""

import json
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest
from click.testing import CliRunner

from companion.cli.qr import qr
from tests.support.process import Daemon


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    table = Daemon(tmp_path_factory.mktemp("access"), code=None).ready()
    table.code = stored_code(table)
    yield table
    table.kill()
    assert "Traceback" not in table.output


def stored_code(table):
    return (table.folder / "table-code").read_text().strip()


def with_code(table, method, path, body=None):
    return table.open(method, path, body and json.dumps(body), {"Authorization": f"Bearer {table.code}"})


def cookie_of(response):
    return response.headers["Set-Cookie"].partition(";")[0]


def lets_in(table, cookies):
    return table.attempt("/api/login", Authorization=None, Cookie=cookies)[0] == 200


def test_of_two_changes_at_once_one_wins_and_the_file_the_table_and_its_phone_agree(table):
    def change(code):
        return with_code(table, "POST", "/api/code", {"code": code})

    with ThreadPoolExecutor(2) as pool:
        for pair in range(40):
            won, lost = sorted(pool.map(change, (f"SHORT{pair}", f"MUCHLONGER{pair}")), key=lambda r: r.status)
            table.code = json.load(won)["code"]
            assert (won.status, lost.status, stored_code(table)) == (200, 401, table.code)
            assert lets_in(table, cookie_of(won))


def test_a_change_to_the_same_code_or_to_one_that_cannot_be_typed_is_refused_with_the_reason(table):
    status, answer = table.attempt("/api/code", {"code": f" {table.code.lower()}"})
    assert (status, "already" in answer["error"]) == (409, True)
    status, answer = table.attempt("/api/code", {"code": "grün-1950"})
    assert (status, "'ü'" in answer["error"], stored_code(table)) == (400, True, table.code)


def test_two_tables_on_one_host_keep_their_own_cookies_and_the_released_cookie_still_counts(table, start):
    other = start()
    jar = dict(cookie_of(with_code(each, "POST", "/api/login")).split("=") for each in (table, other))
    cookies = "; ".join(f"{name}={value}" for name, value in jar.items())
    assert (lets_in(table, cookies), lets_in(other, cookies)) == (True, True)

    released = f"wahoo={sha256(f'wahoo cookie {table.code}'.encode()).hexdigest()}"
    joined_both = f"{released}; {cookie_of(with_code(other, 'POST', '/api/login'))}"
    assert (lets_in(table, joined_both), lets_in(other, joined_both), lets_in(other, released)) == (True, True, False)


def test_a_table_on_loopback_invites_no_phone_and_says_why(table):
    answer = json.load(with_code(table, "GET", "/api/code"))
    assert (answer["code"], answer["link"], "--host 0.0.0.0" in answer["unreachable"]) == (table.code, None, True)
    card = with_code(table, "GET", "/api/card.svg").read().decode()
    assert ("Phones cannot reach" in card, "127.0.0.1" in card, "<path" in card) == (True, False, False)


def test_qr_gives_the_running_tables_port_and_forgets_it_when_that_table_is_gone(start, tmp_path):
    table = start()
    (config := tmp_path / "table.toml").write_text("[web]\nport = 8123")
    flags = ["--state-dir", str(table.folder), "--config", str(config)]
    said = CliRunner().invoke(qr, flags).output
    assert [words for words in (f":{table.port}/", "Phones cannot reach", "--table-code") if words not in said] == []
    table.kill()
    assert ".local:8123/" in CliRunner().invoke(qr, flags).output
