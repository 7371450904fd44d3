"""Starting, stopping and resuming."""

from tests.support.process import Daemon, hue, lit, wahoo

TWO = {"position": "red:B,B,T7,T20 blue:B,B,B,B", "turn": "red"}


def test_a_restart_resumes_with_the_roll_standing_and_undo_still_cannot_fish(start):
    table = start("--dice", "3,2,4")
    table.post("/api/game", TWO)
    table.command("roll")
    table.command("move", **{"from": "T7", "to": "T10"})
    table.command("roll")
    before = table.command("roll")
    table.kill()

    table = start("--dice", "6,6")
    assert table.state == before
    table.wait_for_leds(lambda leds: {"T14", "T24"} <= lit(leds))
    table.tap("undo")
    table.wait_for(position=TWO["position"], roll=3, seq=before["seq"] + 1)
    assert table.stop() == 0

    table = start("--dice", "6,6")
    assert table.state["message"].startswith("Move red's back marble back 3 holes")
    table.command("move", **{"from": "T20", "to": "T23"})
    assert [table.command("roll")["roll"] for _ in range(2)] == [2, 4]


def test_undo_brings_the_old_game_back_even_after_a_restart(start):
    table = start()
    table.post("/api/game", TWO)
    table.button("undo", True)
    table.wait_for_leds(lambda leds: hue(leds["holes"]["T7"]) == "red")
    table.tap("die")
    table.button("undo", False)
    table.wait_for(phase="opening")
    table.stop()
    assert start().command("undo")["position"] == TWO["position"]


def test_a_game_on_another_board_is_kept_but_not_resumed(start):
    table = start()
    table.post("/api/game", TWO)
    table.stop()
    table = start("--board", "56")
    assert (table.state["phase"], table.state["seq"], len(table.leds["holes"])) == ("idle", 1, 89)
    table.stop()
    assert start().state["position"] == TWO["position"]


def test_the_configs_rules_are_the_default_and_what_is_not_fitted_is_off(start, tmp_path):
    (tmp_path / "config/wahoo").mkdir(parents=True)
    (tmp_path / "config/wahoo/config.toml").write_text(
        'rules = "basic"\nsensors = "none"\nlights = false\n[house]\nentry_rolls = [2]'
    )
    table = start("--dice", "2")
    table.post("/api/game", {"turn": "red"})
    state = table.command("roll")
    assert (state["rules"], state["last_move"]["to"]) == ("basic", "T0")
    assert state["health"] == {"lights": "off", "sensors": "off", "storage": "ok"}
    assert lit(table.leds) == set()


def test_holding_both_buttons_stops_the_simulator(start):
    table = start()
    table.button("undo", True)
    table.button("die", True)
    assert table.process.wait(20) == 0


def test_a_second_daemon_on_the_same_state_or_port_says_so_and_fails(start, tmp_path):
    table = start()
    same_state = wahoo(tmp_path, "run", "--sim", "--state-dir", table.folder, "--port", 0)
    same_port = wahoo(tmp_path, "run", "--sim", "--port", table.port)
    assert (same_state.returncode, "already running" in same_state.stderr) == (1, True)
    assert (same_port.returncode, f"Port {table.port} is already in use" in same_port.stderr) == (1, True)


def test_off_a_pi_plain_run_says_why_and_points_to_the_simulator(tmp_path):
    result = wahoo(tmp_path, "run")
    assert result.returncode == 1
    assert "not a Raspberry Pi" in result.stderr
    assert "wahoo run --sim" in result.stderr


def test_a_real_die_cannot_be_scripted(tmp_path):
    assert "only with --sim" in wahoo(tmp_path, "run", "--dice", "6").stderr
    assert "not from 1 to 6" in wahoo(tmp_path, "run", "--sim", "--dice", "6,7").stderr


def test_the_unscripted_die_shows_every_face_and_no_two_starts_alike(tmp_path):
    """A fair die fails this less than once in 10**11 runs."""
    runs = []
    for _ in range(2):
        table = Daemon(tmp_path).ready()
        try:
            runs.append([table.post("/api/game") and table.command("roll")["roll"] for _ in range(80)])
        finally:
            table.kill()
    assert (set(runs[0] + runs[1]), runs[0] == runs[1]) == ({1, 2, 3, 4, 5, 6}, False)
