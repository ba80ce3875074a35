import re
import signal

import pytest

WON_BY_F = "0-2-2-0-0-1-2-0-0-0-1-1-18-21-S"  # worth 9


def played(done):
    return "".join(re.findall(r" plays (\w)\(", done.stdout))


def two_people(awari, *arguments, typed):
    return awari("play", "--computer", "none", *arguments, input="\n".join(typed))


def test_the_computer_against_itself_collects_the_value(awari):
    done = awari("play", WON_BY_F, "--computer", "both")
    assert "South (computer) plays F(1) 3" in done.stdout
    assert done.stdout.endswith("South wins, 27 to 21.\nFinal score: 27-21\n")


@pytest.mark.parametrize("rules", ["awari", "zodi", "oware"])
def test_a_whole_game_is_saved_and_reviews_to_the_same_score(awari, tmp_path, rules):
    file = tmp_path / "game.ogn"
    options = ["--level", 2, "--stones", 1, "--seed", 7, "--rules", rules, "--save", file]
    done = awari("play", "--computer", "both", *options)
    review = awari.json("review", file, "--time", "5ms")
    assert review["over"] and review["rules"] == rules
    assert "".join(move["move"] for move in review["moves"]) == played(done)
    assert "Final score: {}-{}\n".format(*review["score"]) in done.stdout


def test_the_computer_may_start_and_the_end_of_input_leaves(awari):
    done = awari("play", "--computer", "south", "--level", 1)
    assert re.fullmatch("[A-F]", played(done))


def test_two_people_play_to_an_ending_and_may_still_undo(awari):
    start = "1-1-0-0-0-0-0-1-0-0-0-0-22-23-S"
    done = two_people(awari, start, typed=[*"BbAcCdDeEfFa", "B", "hint", "undo"])
    assert played(done) == "BbAcCdDeEfFa"
    assert "Final score: 23.5-24.5" in done.stdout
    assert done.stdout.count("The game is over") == 2
    assert done.stdout.endswith("North> \n")


def test_wrong_input_says_why_and_changes_nothing(awari):
    typed = ["undo", "B", "A", "G", "save", "load nothing.ogn", "save no/such/folder", "", " f\r"]
    done = two_people(awari, "1 0 0 0 0 1 0 0 0 0 0 0", typed=typed)
    for cause in [
        "no move of yours",
        "Pit B is empty",
        "must feed",
        "'G' is no pit",
        "Name a file",
    ]:
        assert cause in done.stdout
    assert done.stdout.count("No such file") == 2
    assert played(done) == "F"


def test_undo_takes_back_the_computers_reply_too(awari):
    done = awari("play", "--level", 1, input="C\nundo\nC\nquit\nA\n")
    assert done.stdout.count("Took back") == 2
    assert done.stdout.count("South plays C(4) 0") == 2
    assert len(played(done)) == 4


def test_a_hint_gives_the_best_move_and_its_worth(awari):
    assert "Hint: F(1) 3. South wins by 6." in awari("play", WON_BY_F, input="hint").stdout


def test_a_set_up_game_with_quotes_in_a_name_is_loaded_as_it_was_saved(awari, tmp_path):
    first, second = tmp_path / "my game.ogn", tmp_path / "again.ogn"
    name = 'Ama "the {Fox}"] \\ Ọlá'
    options = ["1-1-1-1-1-2-4-2-3-0-0-0-17-15-N", "--rules", "zodi", "--north-name", name]
    two_people(awari, *options, typed=["a", "F", f'save "{first}"'])
    done = two_people(awari, typed=[f"load {first}", f"save {second}"])
    assert "Rules: zodi" in done.stdout
    assert '[North "Ama \\"the {Fox}\\"] \\\\ Ọlá"]' in first.read_text()

    def without_date(file):
        return re.sub(r"\[Date .*", "", file.read_text())

    assert without_date(second) == without_date(first)
    assert first.read_text().endswith("\n1. a F *\n")


@pytest.mark.parametrize("computer, cue", [("none", "North> "), ("north", "South plays")])
def test_ctrl_c_saves_the_game_while_anyone_is_thinking(awari, tmp_path, computer, cue):
    saved = tmp_path / "game.ogn"
    with awari.start("play", "--computer", computer, "--time", "1h", "--save", saved) as play:
        play.stdin.write("A\n")
        play.stdin.flush()
        shown = ""
        while cue not in shown:
            shown += play.stdout.read(1)
        play.send_signal(signal.SIGINT)
        assert play.wait(60) == 0
    assert saved.read_text().endswith("\n1. A *\n")


def test_a_damaged_table_does_not_lose_the_game(awari, tmp_path):
    (tmp_path / "awari-09.awt").write_text("not a table")
    saved = tmp_path / "game.ogn"
    awari("play", WON_BY_F, "--db", tmp_path, "--save", saved, input="B\n", status=1)
    assert saved.read_text().endswith("\n1. B *\n")
