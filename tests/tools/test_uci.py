"""`awari uci`, driven as Aualé drives it."""

import re
import shutil

import pytest

ENDGAME = "1-1-0-0-0-0-0-1-0-0-0-0-23-22-S"


class Client:
    def __init__(self, process):
        self.process = process

    def send(self, *lines):
        self.process.stdin.write("".join(line + "\n" for line in lines))
        self.process.stdin.flush()

    def until(self, word):
        """The lines up to the first that begins with the word."""
        lines = []
        while not lines or lines[-1].split()[0] != word:
            lines.append(self.process.stdout.readline().strip())
            assert lines[-1], f"a blank line or the end after {lines}"
        return lines


@pytest.fixture
def client(awari):
    # Level 4 has no tables to solve, which would be slow under a sanitizer.
    with awari.start("uci", "--level", 4) as process:
        yield Client(process)
        process.stdin.close()
        assert process.wait() == 0


def session(awari, *lines, arguments=()):
    return awari("uci", *arguments, input="\n".join(lines) + "\n").stdout.splitlines()


def moves_of(lines):
    return [line.split()[1] for line in lines if line.startswith("bestmove")]


def complaints(lines):
    return [line for line in lines if re.match("info string (?!rules|loading)", line)]


def test_a_session_of_auale(client):
    client.send("uci")
    options = client.until("uciok")
    assert any(line.startswith("option name Rules type combo default oware") for line in options)
    client.send("setoption name OwnBook value true", "ucinewgame", "isready")
    assert not complaints(client.until("readyok"))
    client.send("position startpos moves FfB", "go depth 4 movetime 60000")
    *_, info, move = client.until("bestmove")
    line = re.fullmatch(r"info depth 4 score cp -?\d+ nodes \d+ nps \d+ time \d+ pv (\w+)", info)[1]
    assert re.fullmatch("([a-f][A-F]?)+", line)
    assert move == f"bestmove {line[0]} ponder {line[1]}"
    client.send("quit")
    assert client.process.wait() == 0


@pytest.mark.parametrize(
    "go, release", [("ponder", "stop"), ("infinite", "stop"), ("ponder depth 2", "ponderhit")]
)
@pytest.mark.parametrize("position", ["startpos", f"fen {ENDGAME} moves BbAcCdDeEfFa"])
def test_the_move_is_held_back_until_it_is_asked_for(client, position, go, release):
    client.send(f"position {position}", f"go {go}", "isready")
    assert not moves_of(client.until("readyok"))
    client.send(release)
    assert not complaints(client.until("bestmove"))
    client.send("stop", "isready")
    assert not moves_of(client.until("readyok"))


@pytest.mark.parametrize(
    "limits",
    ["depth 3", "nodes 500", "movetime 0", "wtime 300 btime 300 winc 10 binc 10 movestogo 9"]
    + ["wtime -5 btime 100", "mate 2", "movetime 20.5", "wtime 299.87 btime 3e2 winc 0.5"],
)
def test_each_limit_gives_a_move_at_full_strength(awari, limits):
    lines = session(awari, "setoption name Threads value 2", f"go {limits}")
    assert re.fullmatch("[A-F]", "".join(moves_of(lines)))
    assert not complaints(lines)


@pytest.mark.parametrize(
    "words, cause",
    [
        ("depth", "'depth'"),
        ("depth deep", "'depth'"),
        ("sideways 3", "'sideways'"),
        ("movetime nan", "'movetime'"),
        ("searchmoves", "no legal move"),
        ("searchmoves C", "Pit C is empty"),
        pytest.param("x" * 3_000_000, "bytes at most", id="endless"),
    ],
)
def test_a_go_that_is_wrong_gets_its_cause_and_still_a_move(awari, words, cause):
    lines = session(awari, "position startpos moves Ca", f"go nodes 99 {words}")
    assert cause in complaints(lines)[0]
    assert re.fullmatch("[ABDEF]", "".join(moves_of(lines)))


@pytest.mark.parametrize("level", [1, 5])
@pytest.mark.parametrize("position", ["startpos", "fen 0-2-2-0-0-1-2-0-0-0-1-1-18-21-S"])
def test_searchmoves_is_obeyed_even_against_a_proved_win(awari, position, level):
    goes = ["searchmoves B depth 4", "depth 4 searchmoves c", "searchmoves B C depth 4"]
    goes += ["infinite searchmoves BC"]
    lines = [f"position {position}", *(f"go {words}" for words in goes)]
    first, second, *others = moves_of(session(awari, *lines, arguments=("--level", level)))
    assert (first, second, len(others)) == ("B", "C", 2) and set(others) <= {"B", "C"}


def test_a_smaller_game_goes_on_to_25_as_auale_has_it(awari):
    start = "position fen 1-0-0-0-0-1-1-1-0-0-0-0-5-3-S moves "
    lines = session(awari, start + "F", "go depth 3", start + "FbAc", "go depth 3")
    assert moves_of(lines) == ["b", "B"] and not complaints(lines)


def test_a_move_that_is_due_does_not_wait_for_tables_to_be_solved(awari, largest_table):
    position = "position fen 1-1-1-1-1-2-4-2-3-0-0-0-17-15-S"
    hasty = session(awari, position, "go movetime 0", arguments=("--rules", "awari"))
    assert len(moves_of(hasty)) == 1 and not complaints(hasty)
    assert "this move is a guess" in hasty[1]
    assert " nodes 0 " not in hasty[-2]  # it searched, where the table would have answered
    if largest_table >= 16:
        patient = session(awari, position, "go depth 9", arguments=("--rules", "awari"))
        assert " nodes 0 " in patient[-2] and moves_of(patient) == ["F"]


def test_a_table_that_is_replaced_is_not_played_from(awari, tables, tmp_path):
    folder = shutil.copytree(tables, tmp_path / "copy")
    with awari.start("uci", "--db", folder) as process:
        client = Client(process)
        client.send(f"position fen {ENDGAME}", "go depth 3")
        assert not complaints(client.until("bestmove"))
        (folder / "oware-03.awt").write_bytes(b"cut short")
        client.send("go depth 3")
        assert "oware-03.awt" in complaints(client.until("bestmove"))[0]


def test_stop_ends_a_search_that_would_never_finish(awari):
    assert len(moves_of(session(awari, "go depth 100", "stop", "go infinite"))) == 2


def test_a_game_that_is_over_has_no_move(awari):
    lines = session(awari, "position fen 1-0-0-0-0-0-1-0-0-0-0-0-25-21-S", "go movetime 10")
    assert lines[-1] == "bestmove 0000"


@pytest.mark.parametrize("rules, score", [("oware", -200), ("awari", -100)])
def test_the_score_counts_the_stores_and_the_history(awari, rules, score):
    lines = session(
        awari,
        f"position fen {ENDGAME} moves BbAcCdDeEfF",
        f"setoption name rules value {rules}",
        "go depth 5",
    )
    assert f"score cp {score} " in lines[-2]
    assert lines[-1] == "bestmove a"


@pytest.mark.parametrize(
    "line",
    [
        "dance",
        "setoption",
        "setoption name Colour value red",
        "setoption name Hash value -1",
        "setoption name Hash",
        "setoption name Threads value 99999",
        "setoption name Rules value chess",
        "setoption name Folder value /no/such folder",
        "setoption name OwnBook value perhaps",
        "position",
        "position fen 1-2-3",
        "position startpos moves FfF",
        "ponderhit",
        "\x1b[2J\r",
        pytest.param("x" * 3_000_000, id="endless"),
    ],
)
def test_a_bad_line_gets_an_info_string_and_changes_nothing(awari, line):
    def run(*extra):
        lines = session(awari, "position startpos moves C", *extra, "uci", "go depth 3")
        return [re.sub(r" nps \d+ time \d+", "", line) for line in lines]

    complaint, *rest = run(line)
    assert complaint.startswith("info string ") and complaint.isprintable()
    assert rest == run()


def test_text_as_people_type_it(awari):
    text = "\ufeffPOSITION  startpos\tmoves f F\r\n\r\n  Go Depth 3 \r\n"
    typed = awari("uci", input=text).stdout.splitlines()
    assert typed[-1] == session(awari, "position startpos moves Ff", "go depth 3")[-1]
    assert not complaints(typed)


def test_a_damaged_table_is_named_and_a_move_still_comes(awari, tables, tmp_path):
    folder = shutil.copytree(tables, tmp_path / "my tables")
    for file in folder.glob("oware*"):
        file.write_bytes(file.read_bytes()[:40])
    lines = session(
        awari, f"setoption name Folder value {folder}", f"position fen {ENDGAME}", "go depth 3"
    )
    assert str(folder) in complaints(lines)[0]
    assert moves_of(lines) in (["A"], ["B"])
