"""`recap story`: what a player would paste into the group's chat."""


def test_an_evening_reads_as_a_story_with_no_dice_and_no_secrets(new_game):
    game = new_game(sample=True)
    game.run(
        "session start",
        'alias quill "the harbourmaster"',
        "meet quill noor =20",
        "tell Quill points to the far berth.",
        "task ines search =3 for the manifest",
        "task wren stealth =40",
        "task teo search secret =3 for the trapdoor",
        "note Quill will warn them.",
        "fight teo vs s1",
        "reveal s1",
        "damage teo wounds=2",
        "leave s1 fled",
        "end",
        "clock +10h",
        "tell The rain stops.",
    )
    assert game.run("recap story")["text"].splitlines() == [
        "# game",
        "",
        "**Day 1**",
        "",
        "- The Saltmarket docks, an hour before midnight. It is raining.",
        "",
        "## Session 1",
        "",
        "**Day 1**",
        "",
        "- The party met the harbourmaster.",
        "- the harbourmaster points to the far berth.",
        "- Ines Calder tried Search for the manifest, and succeeded brilliantly.",
        "- A fight with S1 lasted 1 round. S1 fled. Teo Marlow was left wounded (medium).",
        "",
        "**Day 2**",
        "",
        "- The rain stops.",
        "",
        "Still wounded: Teo Marlow (medium).",
    ]


def test_it_can_cover_one_session(game):
    game.run("session start", "tell First night.", "session start", "tell Second night.")
    story = game.run("recap story 2")["text"]
    assert "Second night." in story and "First night." not in story


def test_an_empty_story_says_so(game):
    assert "Nothing to tell yet." in game.run("recap story")["text"]
