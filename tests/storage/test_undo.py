"""Undo, across restarts and through sealed files."""


def test_two_hundred_actions_undo_and_redo_across_restarts(game):
    states = [game.state]
    for n in range(200):
        game.run(f"add N{n}" if n % 3 else "task 17x4")
        states.append(game.state)
    for expected, line in (
        *((s, "undo") for s in states[-2::-1]),
        *((s, "redo") for s in states[1:]),
    ):
        game.run(line)
        game.restart()
        assert game.state == expected


def test_undo_says_what_it_reversed_and_leaves_it_out_of_the_log(game):
    game.run("note kept", "task 17x4 =37")
    assert "37 against 68" in game.run("undo")["text"]
    assert game.log == ["kept"]
    game.run("note other")
    assert "nothing to redo" in game.refuses("redo")


def test_looking_is_no_undo_step(table):
    table.type("mfirst\r1jk3:show\r" + "\x07" + "2+d6:odds 17x4\r")
    assert "Undid: Noted: first" in table.type("u")


def test_a_grown_campaign_reopens_the_same_and_undoes_through_its_sealed_files(grown):
    state, log = grown.state, grown.log
    grown.restart()
    assert (grown.state, grown.log) == (state, log)
    assert grown.desk.store.path.stat().st_size < 300_000
    grown.run("undo")
    grown.restart()
    assert len(grown.campaign.characters) == 452
    grown.run("redo")
    assert grown.state == state
