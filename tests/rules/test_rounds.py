from foresight_tui.rules.foresight.current.rounds import beats


def test_beats_round_up_and_an_attribute_counts_double():
    assert [beats(score) for score in (1, 15, 16, 17)] == [1, 3, 4, 4]
    assert [beats(score, "secondary") for score in (10, 11)] == [1, 2]
    assert (beats(9, attribute=True), beats(9, "secondary", attribute=True)) == (4, 2)
