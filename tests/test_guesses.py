from companion.web.guesses import MOST_EACH, MOST_IN_ALL, Guesses


def guess(guesses, address, count):
    return [guesses.wait(address, f"guess {n}", False, 0) for n in range(count)]


def test_after_ten_wrong_guesses_even_the_right_one_waits_a_minute():
    guesses = Guesses()
    assert guess(guesses, "guesser", MOST_EACH + 1) == [0] * MOST_EACH + [60]
    assert [guesses.wait("guesser", "right", True, now) for now in (30, 60)] == [30, 0]


def test_one_guesser_does_not_hold_up_another_phone_and_many_do_not_lock_out_the_family():
    guesses = Guesses()
    guess(guesses, "guesser", 100)
    assert guesses.wait("granny", "right", True, 0) == 0
    for address in range(MOST_IN_ALL):
        guess(guesses, str(address), 1)
    assert (guesses.wait("granny", "right", True, 1), guesses.wait("newcomer", "right", True, 1)) == (0, 59)


def test_a_phone_with_an_old_code_is_not_guessing():
    guesses = Guesses()
    assert {guesses.wait("granny", "old", False, 0) for _ in range(100)} == {0}


def test_a_seats_code_does_not_let_its_phone_guess_the_table_code_past_the_limit():
    guesses = Guesses()
    assert guesses.wait("child", "seat", True, 0) == 0
    for n in range(10):
        guesses.wait("child", f"guess {n}", False, 1)
    assert (guesses.wait("child", "table", True, 2), guesses.wait("child", "seat", True, 2)) == (59, 0)
