"""The Python package, whether it is installed or in a build folder."""

import csv
import hashlib
import multiprocessing
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import awari

SOURCE = Path(__file__).resolve().parents[2]
STONES = 10
BOARD = [0, 0, 1, 0, 2, 1, 1, 2, 0, 1, 0, 0]


def reference(name):
    with open(SOURCE / "tests/reference" / name) as file:
        return list(csv.DictReader(file))


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    for name in ("AWARI_DB", "AWARI_RULES", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("python") / "tablés here"
    for rules in ("awari", "zodi", "oware"):
        finished = []
        assert awari.build(STONES, path, rules, on_table=finished.append) == path
        assert finished == list(range(STONES + 1))
    return path


def test_tables_have_the_reference_digests_on_disk_and_in_memory(folder):
    rows = [row for row in reference("digests.csv") if int(row["stones"]) in (STONES, 11)]
    assert len(rows) == 10
    for row in rows:
        table = awari.Database(folder, row["rules"]).table(int(row["stones"]), row["plane"])
        assert hashlib.sha256(table).hexdigest() == row["sha256"]


@pytest.mark.parametrize("rules", ["awari", "zodi", "oware"])
def test_boards_and_moves_have_the_reference_values(folder, rules):
    rows = [row for row in reference("boards.csv") if row["rules"] == rules]
    rows = [row for row in rows if sum(map(int, row["board"].split())) <= 12]
    assert len(rows) > 20
    boards = np.array([row["board"].split() for row in rows], dtype=int)
    database = awari.Database(folder, rules)
    assert database.values(boards).estimate.tolist() == [int(row["value"]) for row in rows]
    moves = database.move_values(boards)
    expected = [[int(row[pit] or awari.NO_VALUE) for pit in "ABCDEF"] for row in rows]
    assert moves.estimate.tolist() == expected
    assert (moves.legal == (moves.estimate != awari.NO_VALUE)).all()
    assert (moves.known == moves.legal).all()


def test_an_oware_guess_is_never_a_value(folder):
    database = awari.Database(folder, "oware", resident_bytes=1 << 20, preload=True)
    values = database.values(awari.board_at(8, np.arange(awari.board_count(8))))
    assert (values.lower == database.table(8, "lower")).all()
    assert (values.upper == database.table(8, "upper")).all()
    assert values.known.all() and 0 < values.exact.mean() < 1
    assert (values.exact == (values.lower == values.upper)).all()
    assert (values.value[~values.exact] == awari.NO_VALUE).all()
    with pytest.raises(awari.BadInputError, match="lower or upper"):
        database.table(8)


def test_beyond_the_tables_nothing_is_known_but_what_is_legal(folder):
    database = awari.Database(folder)
    assert database.covered_stones == 16
    assert database.values([[4] * 12, BOARD]).known.tolist() == [False, True]
    moves = database.move_values([[4] * 12])
    assert moves.legal.all() and not moves.known.any() and not moves.exact.any()
    with pytest.raises(awari.MissingTableError, match="awari-40.awt"):
        database.table(40)


def test_query_reads_every_notation(folder):
    database = awari.Database(folder)
    answer = database.query(BOARD, line=True)
    assert answer["value"] == database.values([BOARD]).value[0]
    assert answer["line"][0] == answer["best"]
    assert database.query("0-0-1-0-2-1-1-2-0-1-0-0-20-20-S")["value"] == answer["value"]
    open_spiel = "0 | 20 20 | 0 0 1 0 2 1 1 2 0 1 0 0"
    assert database.query(open_spiel)["rules"] == "oware"
    assert awari.Database(folder, "zodi").query(open_spiel)["rules"] == "zodi"
    assert not database.query("startpos moves FfBe", time=0.01)["exact"]
    with pytest.raises(ValueError, match="12"):
        database.query("1 2 3")


def test_query_proves_past_the_tables_and_gives_the_distance(folder):
    database = awari.Database(folder)
    assert database.query("0 2 2 0 0 1 2 0 0 0 1 1")["distance"] == 1
    board = "0 1 3 0 2 2 1 0 4 0 3 2"
    answer = database.query(board, exact=True)
    assert answer["exact"] and answer["value"] == 1 and answer["distance"] == 4
    assert not database.query(board, nodes=10)["exact"]
    with pytest.raises(awari.BadInputError, match="nodes"):
        database.query(board, nodes=-1)


def test_index_and_board_are_inverses_in_lexicographic_order():
    boards = awari.board_at(5, np.arange(awari.board_count(5)))
    assert boards.tolist() == sorted(boards.tolist())
    assert (awari.index_of(boards) == np.arange(len(boards))).all()
    last = awari.board_count(48) - 1
    assert awari.board_at(48, last).tolist() == [48] + [0] * 11
    assert awari.index_of([48] + [0] * 11) == last
    for index in (-1, last + 1, np.uint64(2**63)):
        with pytest.raises(awari.BadInputError):
            awari.board_at(48, index)


def test_any_integer_array_gives_the_same_values(folder):
    database = awari.Database(folder)
    boards = awari.board_at(9, np.arange(0, 100_000, 997))
    expected = database.values(boards).value
    for dtype in ("i1", "i2", ">i4", ">i8", "u4", "u8"):
        assert (database.values(boards.astype(dtype)).value == expected).all()
    assert (database.values(np.asfortranarray(boards)).value == expected).all()
    assert (database.values(boards[::-2]).value == expected[::-2]).all()
    assert database.move_values(boards[:0]).value.shape == (0, 6)


@pytest.mark.parametrize(
    "boards, failure",
    [
        (BOARD, ValueError),
        ([BOARD[:11]], ValueError),
        ([[BOARD]], ValueError),
        ([[-1] + [1] * 11], ValueError),
        ([[256] + [0] * 11], ValueError),
        ([[2**32] + [0] * 11], ValueError),
        ([[4] * 11 + [5]], ValueError),
        (np.array([[-1] + [1] * 11], np.int8), ValueError),
        (np.array([[128, 128] + [0] * 10], np.uint8), ValueError),
        (np.array([[2**64 - 1] + [1] * 11], np.uint64), ValueError),
        (np.ones((1, 12)), TypeError),
        (np.ones((1, 12), bool), TypeError),
        ([["1"] * 12], TypeError),
        (None, TypeError),
    ],
)
def test_wrong_arrays_are_refused(folder, boards, failure):
    database = awari.Database(folder)
    for call in (database.values, database.move_values):
        with pytest.raises(failure):
            call(boards)


def test_wrong_arguments_are_refused(folder):
    for call in (
        lambda: awari.Database(folder / "nowhere"),
        lambda: awari.Database(folder, "chess"),
        lambda: awari.Database(folder, cache_bytes=-1),
        lambda: awari.Database(folder).table(49),
        lambda: awari.Database(folder).query(BOARD, time=float("nan")),
        lambda: awari.build(-1, folder),
        lambda: awari.build(4, folder, threads=0),
        lambda: awari.build(4, ""),
    ):
        with pytest.raises(awari.BadInputError):
            call()


def test_a_damaged_table_is_named_and_repaired(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    os.truncate(copy / "awari-08.awt", 2000)
    database = awari.Database(copy)
    with pytest.raises(awari.DamagedTableError, match="awari-08.awt"):
        database.values([BOARD])
    awari.build(STONES, copy, repair=True)
    assert database.values([BOARD]).exact.all()


def value_in_child(database, board):
    """Whether a forked process, which must not hang, gets an exact value."""
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(0 if database.values([board]).exact[0] else 1), daemon=True
    )
    child.start()
    child.join(120)
    return child.exitcode == 0


def test_a_forked_worker_solves_tables_after_its_parent_has():
    database = awari.Database()
    assert database.values([[1] * 11 + [0]]).exact.all()
    assert value_in_child(database, [1] * 12)


def test_a_fork_in_the_middle_of_another_threads_call_does_no_harm():
    database = awari.Database()
    board = [2, 2] + [1] * 10
    solver = threading.Thread(target=database.values, args=([board],))
    solver.start()
    solver.join(0.02)  # Python runs here only because that call has released the lock
    assert value_in_child(database, board)
    solver.join()


def test_a_database_can_be_pickled(folder):
    database = awari.Database(folder, "zodi")
    assert pickle.loads(pickle.dumps(database)).query(BOARD) == database.query(BOARD)


def test_ctrl_c_stops_a_build_and_keeps_what_is_finished(tmp_path):
    script = "import awari; awari.build(26, '.', on_table=lambda n: print(n, flush=True))"
    with subprocess.Popen(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while int(process.stdout.readline()) < 12:
            pass
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in process.communicate(timeout=120)[1]
    assert (tmp_path / "awari-12.awt").exists() and not (tmp_path / "awari-26.awt").exists()


def test_the_example_draws_a_picture(tmp_path):
    pytest.importorskip("matplotlib")
    picture = tmp_path / "values.png"
    subprocess.run([sys.executable, SOURCE / "examples/plot_values.py", "8", picture], check=True)
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_an_error_names_the_argument_as_it_was_given(tmp_path):
    with pytest.raises(TypeError, match="resident_bytes must be an integer"):
        awari.Database(tmp_path, resident_bytes=1e9)
    with pytest.raises(TypeError, match="memory_bytes must be an integer"):
        awari.build(5, tmp_path, memory_bytes=2e9)
    with pytest.raises(TypeError, match="time must be a number"):
        awari.Database(tmp_path).query("startpos", time="1s")
    with pytest.raises(ValueError, match=f"not {2**63}"):
        awari.board_at(5, np.array([2**63], np.uint64))


def test_packed_tables_give_the_same_values(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    finished = []
    assert awari.pack(9, copy, "oware", min_stones=7, remove=True, on_table=finished.append) == copy
    assert finished == [9, 8, 7] and not (copy / "oware-09.awt").exists()
    boards = awari.board_at(9, np.arange(0, awari.board_count(9), 101))
    ours, plain = (awari.Database(each, "oware").move_values(boards) for each in (copy, folder))
    for field in ("lower", "upper", "estimate", "legal"):
        assert np.array_equal(getattr(ours, field), getattr(plain, field))

    awari.build(9, copy, "oware", pack=True, on_table=finished.append)
    assert finished == [9, 8, 7]
    with pytest.raises(awari.MissingTableError, match="oware-11"):
        awari.pack(11, copy, "oware")
    with pytest.raises(awari.BadInputError):
        awari.pack(9, copy, "oware", threads=0)


def test_arrays_warn_of_a_table_that_a_packed_one_lacks(tmp_path):
    awari.pack(19, awari.build(19, tmp_path), min_stones=19, remove=True)
    (tmp_path / "awari-17.awt").unlink()
    boards = awari.board_at(19, np.arange(0, awari.board_count(19), 100_003))
    with pytest.warns(RuntimeWarning, match="awari-17.awt: missing"):
        values = awari.Database(tmp_path).values(boards)
    assert values.known.all() and values.exact.any() and not values.exact.all()
