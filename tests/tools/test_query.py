import csv
import io
import json
import shutil

import pytest

SMALL = "0 2 2 0 0 1 2 0 0 0 1 1"  # the reference has 9 for it, by F
NEARLY_A_CYCLE = "1 1 0 0 0 0 0 1 0 0 0 0 moves BbAcCdDeEfF"


def stones_of(board):
    return sum(map(int, board.split()))


def test_romein_and_bals_board_is_answered_with_no_tables(awari, tmp_path, largest_table):
    if largest_table < 16:
        pytest.skip("too slow under a sanitizer")
    answer = awari.json("query", "1-1-1-1-1-2-4-2-3-0-0-0-17-15-S")
    moves = answer.pop("moves")
    exactly_0 = {"exact": True, "value": 0, "lower": 0, "upper": 0, "estimate": 0}
    assert answer == {
        "rules": "awari",
        "position": "1-1-1-1-1-2-4-2-3-0-0-0-17-15-S",
        "stones": 16,
        **exactly_0,
        "result": "win",
        "over": False,
        "best": "F",
    }
    assert moves[0] == {"move": "F", "sown": 2, "captured": 3, **exactly_0}
    assert [move["value"] for move in moves] == [0, -1, -1, -2, -2, -2]
    assert {move["move"] for move in moves[1:3]} == {"A", "B"}
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("rules", ["awari", "zodi", "oware"])
def test_reference_boards(awari, source_dir, tmp_path, largest_table, rules):
    with open(source_dir / "tests/reference/boards.csv") as file:
        rows = [row for row in csv.DictReader(file) if row["rules"] == rules]
    rows = [row for row in rows if stones_of(row["board"]) <= largest_table]
    assert len(rows) >= 100
    arguments = ["--rules", rules, "--db", tmp_path]
    awari("build", "--stones", largest_table, *arguments)
    boards = "".join(row["board"] + "\n" for row in rows)
    answers = awari.json_lines("query", "--file", "-", *arguments, input=boards)
    for row, answer in zip(rows, answers, strict=True):
        assert answer["position"] == row["board"] and "missing" not in answer
        assert answer["lower"] <= answer["estimate"] == int(row["value"]) <= answer["upper"]
        assert answer["exact"] == (answer["lower"] == answer["upper"])
        assert answer["exact"] or (rules == "oware" and answer["value"] is None)
        expected = {pit: int(row[pit]) for pit in "ABCDEF" if row[pit]}
        assert {move["move"]: move["estimate"] for move in answer["moves"]} == expected


def test_people_get_the_board_and_the_moves_in_zodis_notation(awari):
    text = awari("query", "0-2-2-0-0-1-2-0-0-0-1-1-18-21-S", "--line").stdout
    assert "[  1  1  0  0  0  2  ]  North 21\n" in text
    assert "[  0  2  2  0  0  1  ]  South 18, to move\n" in text
    assert "Value: +9, exact. South wins by 6." in text
    assert text.index("F(1) 3") < text.index("C(2) 0") < text.index("B(2) 0")
    assert text.endswith("South wins, 27 to 21.\n")


@pytest.mark.parametrize("rules, value", [("awari", 0), ("oware", -1)])
def test_a_history_overrules_the_table(awari, rules, value):
    answer = awari.json("query", NEARLY_A_CYCLE, "--rules", rules, "--line")
    assert (answer["value"], answer["line"]) == (value, ["a"])
    assert answer["line_ending"] == "repetition"
    assert awari.json("query", answer["position"])["value"] == -3


@pytest.mark.parametrize(
    "position, ending, value, result",
    [
        ("0-0-0-0-0-0-1-2-0-0-0-0-23-22-S", "no-move", -3, "loss"),
        ("5,1S/1S,5 24 24 N 70", "no-move", 0, "draw"),
        ("1 | 25 3 | 4 4 0 0 0 0 4 4 4 0 0 0", "majority", 0, "loss"),
        (NEARLY_A_CYCLE + "a", "repetition", 0, None),
    ],
)
def test_a_finished_game_has_no_moves(awari, position, ending, value, result):
    answer = awari.json("query", position)
    assert (answer["over"], answer["best"], answer["moves"]) == (True, None, [])
    assert (answer["ending"], answer["value"], answer["result"]) == (ending, value, result)


def test_beyond_the_tables_there_are_bounds_and_a_build_command(awari, tables):
    done = awari("query", "startpos", "--time", "20ms", "--db", tables, "--json")
    answer = json.loads(done.stdout)
    assert (answer["exact"], answer["value"], answer["result"]) == (False, None, None)
    assert answer["lower"] < answer["estimate"] < answer["upper"]
    assert answer["missing"] == 48 and answer["best"] in "ABCDEF"
    assert f"awari build --rules awari --stones 48 --db '{tables}'" in done.stderr


@pytest.mark.parametrize(
    "position, cause",
    [
        ("1 2 3", "found 3 numbers"),
        ("1 -1 1 1 1 1 1 1 1 1 1 1", "negative"),
        ("4294967297 0 0 0 0 0 0 0 0 0 0 0", "too large"),
        ("5 4 4 4 4 4 4 4 4 4 4 4", "49 stones"),
        ("startpos moves F f B f", "Pit f is empty"),
    ],
)
def test_a_bad_position_names_its_cause(awari, position, cause):
    assert cause in awari("query", *position.split(), status=2).stderr


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_batch_as_people_save_it_answers_like_a_clean_one(awari, tmp_path, end):
    lines = ["\ufeff# boards", "", SMALL.replace(" ", ";") + " # won", ";;;", "5,1S/1S,5 23 23 N 9"]
    file = tmp_path / "my bóards.txt"
    file.write_bytes(end.join(lines).encode())
    clean = f"{SMALL}\n5,1S/1S,5 23 23 N 9\n"
    answers = awari.json_lines("query", "--file", file)
    assert answers == awari.json_lines("query", "--file", "-", input=clean)
    assert [answer["rules"] for answer in answers] == ["awari", "oware"]


@pytest.mark.parametrize("rules", ["awari", "oware"])
@pytest.mark.parametrize("source", ["uniform", "games"])
def test_a_batch_reads_what_sample_writes_also_after_a_spreadsheet(awari, tables, rules, source):
    common = ("--db", tables, "--rules", rules)
    text = awari("sample", "--stones", 8, "--count", 30, "--from", source, *common).stdout
    rows = list(csv.DictReader(text.splitlines()))
    query = ("query", "--file", "-", "--values-only", *common)
    answers = awari.json_lines(*query, input=text)
    for row, answer in zip(rows, answers, strict=True):
        assert answer["estimate"] == int(row.get("estimate", row["value"]))
        if source == "games":
            assert answer["position"].endswith(f"-{row['own_store']}-{row['opp_store']}-S")

    for separator in ",;\t":
        saved = io.StringIO()
        writer = csv.writer(saved, delimiter=separator)
        writer.writerow(["Note", *(name.upper() for name in reversed(rows[0]))])
        for row in rows:
            note = '#1, a "long"; note\non two lines' if row is rows[1] else "#2"
            writer.writerow([note, *reversed(row.values())])
        assert awari.json_lines(*query, input="\ufeff" + saved.getvalue()) == answers


@pytest.mark.parametrize(
    "text",
    [
        "A,B,C,D,E,F,a,b,c,d,e,f\n0,2,2,0,0,1,2,0,0,0,1,1",
        "sep=;\na;b;c;d;e;f;A;B;C;D;E;F\n# North first\n2,0;0;0;0;1;1;0;2;2;0;0;1;;",
        "A B C D E F a b c d e f turn\n2 0 0 0 1 1  0 2 2 0 0 1 N",
        'id,Position,A,B,C,D,E,F\n7,"0,2,2,0,0,1,2,0,0,0,1,1",,-5,0,,,9',
        "position\n0,2,2,0,0,1,2,0,0,0,1,1",
        "position,note\n# a note, with a comma\n0 2 2 0 0 1 2 0 0 0 1 1,#1",
        "A,B,C,D,E,F,a,b,c,d,e,f,side\n2,0,0,0,1,1,0,2,2,0,0,1,N # won, by F",
        "id,A,B,C,D,E,F,a,b,c,d,e,f\n# 1,1,1,1,1,1,1,1,1,1,1,1,1\n#2,0,2,2,0,0,1,2,0,0,0,1,1",
    ],
)
def test_columns_are_found_by_name(awari, text):
    [answer] = awari.json_lines("query", "--file", "-", input=text)
    assert (answer["position"], answer["value"]) == (SMALL, 9)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("A,B,C,D,E,F,a,b,c,d,e\n0,2,2,0,0,1,2,0,0,0,1,1", "no column 'f'"),
        ("A,B,C,D,E,F,a,b,c,d,e,f\n0,2,,0,0,1,2,0,0,0,1,1", "line 2: column 'C': it is empty"),
        ("A,B,C,D,E,F,a,b,c,d,e,f\n1,0,2,2,0,0,1,2,0,0,0,1,1", "13 cells"),
        ('A,B,C,D,E,F,a,b,c,d,e,f\n"0,2,2', "never closed"),
        (f"board,turn\n{SMALL},N", "cannot take a turn"),
    ],
)
def test_a_bad_table_names_its_cause(awari, text, cause):
    assert cause in awari("query", "--file", "-", input=text, status=2).stderr


def test_auales_form_is_read_whatever_its_last_columns_are_called(awari):
    text = "A,B,C,D,E,F,a,b,c,d,e,f,x,y,z\n2,0,0,0,1,1,0,2,2,0,0,1,21,18,N"
    answer = awari.json("query", "--file", "-", input=text)
    assert answer["position"] == "2-0-0-0-1-1-0-2-2-0-0-1-21-18-N"


@pytest.mark.parametrize("moves", ["A a B b C c", "A a B b C c D d E e F f", "F,A,a,B,b,C,c,D"])
def test_a_mistyped_line_is_not_taken_for_a_header(awari, moves):
    answers = awari.json_lines(
        "query", "--file", "-", input=f"start moves {moves}\n{SMALL}", status=2
    )
    assert [answers[0]["line"], answers[1]["value"]] == [1, 9]


def test_openspiels_diagram_is_one_position_of_a_batch(awari):
    diagram = (
        "Player 1 score = 19\n  f  e  d  c  b  a\n  0  1  0  0  3  0\n"
        "  1  0  0  2  0  1\n  A  B  C  D  E  F\nPlayer 0 score = 21 [PLAYING]\n"
    )
    answers = awari.json_lines("query", "--file", "-", input=diagram + SMALL)
    assert [answer["position"] for answer in answers] == ["1-0-0-2-0-1-0-3-0-0-1-0-21-19-S", SMALL]
    assert answers[0]["rules"] == "oware"


def test_a_batch_on_a_pipe_follows_a_table_that_is_replaced(awari, tables, tmp_path):
    folder = shutil.copytree(tables, tmp_path / "copy")
    with awari.start("query", "--file", "-", "--json", "--db", folder) as process:
        for field in ("value", "error"):
            print(SMALL, file=process.stdin, flush=True)
            assert field in json.loads(process.stdout.readline())
            (folder / "awari-09.awt").write_bytes(b"cut short")


def test_bad_lines_of_a_batch_leave_the_others_answered(awari):
    lines = [b"#N/A,1,2", b"", SMALL.encode(), b'\xff"\x1b', b"1 " * 10**6, SMALL.encode()]
    answers = awari.json_lines("query", "--file", "-", input=b"\r\n".join(lines), status=2)
    assert [answer.get("line") for answer in answers] == [1, None, 4, 5, None]
    assert "limit" in answers[3]["error"] and answers[4]["value"] == 9


def test_a_damaged_table_fails_a_batch_that_also_has_a_bad_line(awari, tables, tmp_path):
    folder = shutil.copytree(tables, tmp_path / "copy")
    table = folder / "awari-09.awt"
    table.write_bytes(table.read_bytes()[:-1])
    lines = f"{SMALL}\n{NEARLY_A_CYCLE}\noops\n"
    answers = awari.json_lines("query", "--file", "-", "--db", folder, input=lines, status=1)
    assert table.name in answers[0]["error"]
    assert answers[1]["value"] == 0 and answers[2]["line"] == 3


def test_a_missing_table_is_named_and_no_losing_move_is_best(awari, tmp_path, largest_table):
    if largest_table < 18:
        pytest.skip("too slow under a sanitizer")
    position = "0-3-0-3-2-9-1-0-0-2-0-0-12-16-S"
    awari("build", "--stones", 20, "--db", tmp_path)
    (tmp_path / "awari-18.awt").unlink()
    for how in ([position, "--time", "100ms"], ["--file", "-"]):
        answer = awari.json("query", *how, "--db", tmp_path, input=position)
        assert (answer["value"], answer["best"], answer["missing"]) == (20, "E", 18)
    text = awari("query", position, "--nodes", 1, "--db", tmp_path).stdout
    assert "The table of 18 stones is missing." in text and "--time" not in text
    assert "progress" not in awari.json("query", position, "--exact", "--db", tmp_path)
    commands = f"position fen {position}\ngo depth 12\n"
    text = awari("uci", "--rules", "awari", "--db", tmp_path, input=commands).stdout
    assert "The table of 18 stones is missing" in text and "bestmove E" in text

    # The tables that are left prove only a draw here, and the search must find the win.
    awari("build", "--stones", 22, "--db", tmp_path)
    (tmp_path / "awari-18.awt").unlink()
    commands = "position fen 4-0-4-1-2-1-0-0-6-1-0-2-12-15-S moves DdFc\ngo nodes 100000\n"
    assert "bestmove E" in awari("uci", "--rules", "awari", "--db", tmp_path, input=commands).stdout


def test_a_line_that_cannot_keep_the_value_stops_and_says_so(awari, tmp_path, largest_table):
    if largest_table < 18:
        pytest.skip("too slow under a sanitizer")
    awari("build", "--stones", 19, "--db", tmp_path)
    sample = awari("sample", "--stones", 19, "--count", 100, "--db", tmp_path).stdout
    boards = [" ".join(row.split(",")[:12]) for row in sample.splitlines()[1:]]
    (tmp_path / "awari-17.awt").unlink()
    arguments = ["query", "--line", "--time", "1ms", "--db", tmp_path]
    answers = awari.json_lines(*arguments, "--file", "-", input="\n".join(boards))
    stopped = [answer for answer in answers if answer.get("line_stopped")]
    assert 0 < len(stopped) < len(answers)
    for answer in answers:
        if answer in stopped:
            assert answer["missing"] == 17 and not answer["line_exact"]
            assert answer["line_ending"] is answer["line_score"] is None
        else:
            assert answer["line_score"][0] - answer["line_score"][1] == answer["value"]
    assert "The line stops here" in awari(*arguments, stopped[0]["position"]).stdout


def test_a_batch_searches_for_best_beyond_the_tables_and_repeats_itself(
    awari, tmp_path, largest_table
):
    if largest_table < 18:
        pytest.skip("too slow under a sanitizer")
    awari("build", "--stones", 20, "--db", tmp_path)
    sample = awari("sample", "--stones", 20, "--count", 100, "--db", tmp_path).stdout
    rows = [row for row in csv.reader(sample.splitlines()[1:]) if any(row[13:])]
    boards = [" ".join(row[:12]) + "\n" for row in rows]
    answers = awari.json_lines("query", "--file", "-", input="".join(boards))
    worths = [row[13 + "ABCDEF".index(answer["best"])] for row, answer in zip(rows, answers)]
    assert sum(worth == row[12] for row, worth in zip(rows, worths)) >= 0.9 * len(rows)
    assert awari.json_lines("query", "--file", "-", input="".join(boards[::-1])) == answers[::-1]


def test_a_batch_in_utf16_is_refused_once(awari):
    done = awari("query", "--file", "-", input=f"{SMALL}\n{SMALL}".encode("utf-16"), status=2)
    assert done.stdout == b"" and b"UTF-8" in done.stderr


def test_a_batch_answers_each_line_before_it_waits_for_the_next(awari):
    with awari.start("query", "--file", "-", "--json", "--values-only") as process:
        for _ in range(2):
            print(SMALL, file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
            assert answer["value"] == 9 and "best" not in answer
    assert process.returncode == 0


def test_a_batch_without_json_is_a_row_a_line(awari):
    rows = awari("query", "--file", "-", input=SMALL).stdout
    assert rows == f"{SMALL}\tawari\t9\t-\tF=9 C=0 B=-5\n"


def test_any_cache_gives_the_same_answers(awari, tables):
    boards = awari("sample", "--stones", 10, "--count", 300, "--db", tables).stdout
    options = ("query", "--file", "-", "--values-only", "--db", tables)
    expected = awari(*options, input=boards).stdout
    for size in "0", "20K", "1000G":
        assert awari(*options, "--cache", size, input=boards).stdout == expected
    for command in ("query", "startpos"), ("review", "Ff"), ("play",), ("serve",):
        assert "--cache" in awari(*command, "--cache", "lots", input="", status=2).stderr
