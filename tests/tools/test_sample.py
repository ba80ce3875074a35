import csv
import hashlib

import pytest

PITS = [f"{owner}{pit}" for owner in ("own", "opp") for pit in range(1, 7)]


def rows_of(awari, tables, *options):
    return list(csv.DictReader(awari("sample", "--db", tables, *options).stdout.splitlines()))


def cells(answer, names):
    return ["" if answer.get(name) is None else str(answer[name]) for name in names]


@pytest.mark.parametrize("rules", ["awari", "oware"])
def test_rows_agree_with_query(awari, tables, rules):
    rows = rows_of(
        awari, tables, "--rules", rules, "--min-stones", 3, "--stones", 10, "--count", 200
    )
    assert {sum(int(row[pit]) for pit in PITS) for row in rows} == set(range(3, 11))
    boards = "".join(" ".join(row[pit] for pit in PITS) + "\n" for row in rows)
    options = ("--file", "-", "--values-only", "--rules", rules, "--db", tables)
    names = ["value", "lower", "upper", "estimate"] if rules == "oware" else ["value"]
    for row, answer in zip(rows, awari.json_lines("query", *options, input=boards), strict=True):
        assert [row[name] for name in names] == cells(answer, names)
        moves = {move["move"]: move for move in answer["moves"]}
        for pit, letter in enumerate("ABCDEF", 1):
            columns = [f"move{pit}_{name}".removesuffix("_value") for name in names]
            assert [row[column] for column in columns] == cells(moves.get(letter, {}), names)


def test_boards_after_a_move_have_an_emptied_pit(awari, tables):
    rows = rows_of(awari, tables, "--stones", 10, "--from", "moves", "--count", 2000)
    assert len(rows) == 2000 and all("0" in [row[pit] for pit in PITS[6:]] for row in rows)


def test_positions_of_games_account_for_every_stone(awari, tables):
    rows = rows_of(awari, tables, "--stones", 10, "--from", "games", "--count", 100)
    columns = PITS + ["own_store", "opp_store"]
    assert {sum(int(row[column]) for column in columns) for row in rows} == {48}


@pytest.mark.parametrize(
    "source, digest",
    [("uniform", "266c824fb816d743"), ("moves", "00b8d9246d8ab30f"), ("games", "6e96aec535144341")],
)
def test_a_seed_always_gives_the_same_rows(awari, tables, source, digest):
    options = ("sample", "--db", tables, "--stones", 10, "--count", 100, "--from", source)
    output = awari(*options, "--seed", 7).stdout
    assert hashlib.sha256(output.encode()).hexdigest()[:16] == digest
    assert awari(*options, "--seed", 8).stdout != output


def test_what_cannot_be_sampled_is_refused(awari, tables):
    assert "awari-30.awt: missing" in awari("sample", "--stones", 30, status=1).stderr
    assert "'dice'" in awari("sample", "--stones", 3, "--from", "dice", status=2).stderr
    assert "--min-stones" in awari("sample", "--stones", 3, "--min-stones", 4, status=2).stderr
