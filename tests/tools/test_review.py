import csv

import pytest

# The reference gives 9 for F, 0 for C and -5 for B.
WON_BY_F = '[FEN "0-2-2-0-0-1-2-0-0-0-1-1-18-21-S"]\n'
CYCLE = '[FEN "1-1-0-0-0-0-0-1-0-0-0-0-22-23-S"]\nBbAcCdDeEfFa'


def review(awari, text, *arguments, **options):
    return awari.json_lines("review", "-", "--time", "5ms", *arguments, input=text, **options)


def test_a_proved_mistake_has_its_loss_its_result_and_the_better_line(awari):
    best, wrong = (game["moves"][0] for game in review(awari, f"{WON_BY_F}F\n{WON_BY_F}B"))
    assert (best["exact"], best["loss"], best["captured"], best["mistake"]) == (True, 0, 3, None)
    assert (wrong["exact"], wrong["loss"], wrong["mistake"]) == (True, 14, "proved")
    assert (wrong["before"]["result"], wrong["after"]["result"]) == ("win", "loss")
    text = awari("review", "-", input=WON_BY_F + "B").stdout
    assert "?? loses 14, and turns a win into a loss. Better: F+3 " in text


def test_the_moves_may_be_the_arguments_and_an_opening_is_only_estimated(awari):
    game = awari.json("review", "1. F f", "2.", "C", "--time", "5ms")
    assert (game["plies"], game["over"], game["score"]) == (3, False, [0, 0])
    assert not any(move["exact"] or move["proved_loss"] for move in game["moves"])


def test_a_split_stone_counts_a_half_each(awari):
    [game] = review(awari, CYCLE)
    assert game["position"] == "1-1-0-0-0-0-0-1-0-0-0-0-22-23-S"
    assert (game["over"], game["score"]) == (True, [23.5, 24.5])


def test_it_notes_where_people_played_on_and_follows_them(awari):
    majority = '[Variant "Oware Abapa"] [FEN "1-0-0-0-0-1-1-1-0-0-0-0-5-3-S"] F b A c'
    for text, plies, spots in [
        (CYCLE + "BbA", 15, {12: "repetition"}),
        (majority, 4, {1: "majority"}),
    ]:
        [game] = review(awari, text)
        noted = {ply: move.get("played_through") for ply, move in enumerate(game["moves"])}
        assert game["plies"] == plies
        assert {ply: ending for ply, ending in noted.items() if ending} == spots
        assert "the players went on" in awari("review", "-", input=text).stdout


def test_an_illegal_move_comes_after_the_analysis_up_to_it(awari):
    text = f"\ufeff{WON_BY_F}1. F *\r\n{WON_BY_F}1. F {{ok}} e\r\n2. A *\r\n{WON_BY_F}1. C *"
    games = review(awari, text, status=2)
    assert [len(game["moves"]) for game in games] == [1, 2, 1]
    assert games[1]["error"] == "game 2, line 5: move 2, A, is illegal. Pit A is empty."
    assert games[1]["error"] in awari("review", "-", input=text, status=2).stderr


@pytest.mark.parametrize(
    "game, text, cause",
    [
        ("a lost game.ogn", "", "No such file"),
        ("games/1", "", "No such file"),
        ("1. F G", "", "not a move"),
        (".", "", "Is a directory"),
        ("-", "{}", "holds no game"),
    ],
)
def test_no_game_to_review_is_bad_input(awari, game, text, cause):
    assert cause in awari("review", game, input=text, status=2).stderr


@pytest.mark.parametrize("text", ["My games", "1. G", "[5, 5, 1, 2]", WON_BY_F + "A"])
def test_a_record_with_no_readable_move_prints_no_review(awari, text):
    done = awari("review", "-", input=text, status=2)
    assert done.stdout == "" and "game 1, line " in done.stderr


def test_digits_are_asked_about_and_the_option_answers(awari):
    assert "--digits" in awari("review", "[5,5,1,2]", status=2).stderr
    game = awari.json("review", "[5,5,1,2]", "--digits", "0-5", "--time", "1ms")
    assert [move["move"] for move in game["moves"]] == list("FfBc")
    asked = awari.json("query", "startpos moves 5 11 1 8", "--digits", "0-11", "--time", "1ms")
    assert asked["position"] == game["position"]
    assert "0-5, 1-6" in awari("review", "Ff", "--digits", "1-7", status=2).stderr


def test_playstrategys_names_are_kept_in_a_review_and_a_saved_game(awari, tmp_path):
    export, saved = tmp_path / "export.pgn", tmp_path / "saved.ogn"
    export.write_text('[P1 "kofi"]\n[P2 "ama"]\n[Variant "Oware"]\n\n1. f1c2 a2d1 0-1\n')
    assert "South: kofi, North: ama" in awari("review", export, "--time", "1ms").stdout
    awari("play", "--computer", "none", "--save", saved, input=f"load {export}\n")
    assert '[South "kofi"]\n[North "ama"]' in saved.read_text()


def test_names_cannot_steer_the_terminal(awari):
    text = awari("review", "-", input='[South "\x1b[2JAma"]\n' + WON_BY_F + "F").stdout
    assert "South: ?[2JAma" in text


def test_outside_games_end_as_they_did(awari, source_dir, largest_table):
    file = source_dir.parent / "shared/reference/oware-games.csv"
    if not file.exists() or largest_table < 16:
        pytest.skip("the games are kept outside the project, and slow under a sanitizer")
    rows = list(csv.DictReader(file.read_text().splitlines()))
    text = "".join(row["moves"] + "\n" for row in rows)
    games = awari.json_lines("review", "-", "--rules", "oware", "--time", "1ms", input=text)
    for row, game in zip(rows, games, strict=True):
        assert (game["plies"], game["position"]) == (int(row["plies"]), row["last position"])
        assert (game["ending"] or "unfinished") == row["ending"]
        assert not game["over"] or "{}-{}".format(*game["score"]) == row["score"]


@pytest.mark.parametrize(
    "text, warning",
    [
        ('[Variant "Kalah"] 1. A', "the Variant 'Kalah' is none of"),
        (WON_BY_F + "1. F+2 f", "line 2: move 1, F, captures 3, but the record says 2."),
        (WON_BY_F + "F(1) 0 f(1) 0", "captures 3, but the record says 0."),
        ("1. f1c2 a2e1", "move 1, f, ends in pit D, but the record says E."),
        ("1. f1c2 a2d1 2. c1e2 e2b1", ""),
        ('[FEN "12-0-0-0-0-0-1-1-1-1-1-23-0-0-S"] 1. a1b1 a2b1', ""),
        ('[FEN "12-0-0-0-0-0-1-1-1-1-1-1-0-0-S"] 1. a1a1', "ends in pit B, but the record says A."),
        (WON_BY_F + "1. F+3 f", ""),
        (WON_BY_F + "F(1) 3 f(1)", ""),
    ],
)
def test_signs_of_other_rules_get_a_warning(awari, text, warning):
    errors = awari("review", "-", "--time", "5ms", input=text).stderr
    assert warning in errors and bool(errors) == bool(warning)


def test_moves_keep_the_numbers_of_their_record(awari):
    done = awari("review", "-", input=WON_BY_F + "50. F f 51. D", status=2)
    assert " 50. F(1) 3" in done.stdout
    assert "move 51, D, is illegal" in done.stderr
