"""Values past the tables. Without a folder those end at 16 stones."""

import csv
import json
import signal

import pytest

FAR = "4 3 2 4 3 2 4 3 2 4 3 2"


@pytest.fixture(autouse=True)
def optimised(largest_table):
    if largest_table < 18:
        pytest.skip("too slow under a sanitizer")


def test_answers_are_those_of_larger_tables(awari, tmp_path):
    awari("build", "--stones", 19, "--db", tmp_path)
    sample = awari("sample", "--stones", 19, "--count", 40, "--db", tmp_path).stdout
    boards = "".join(" ".join(row[:12]) + "\n" for row in csv.reader(sample.splitlines()[1:]))
    truths = awari.json_lines("query", "--file", "-", "--db", tmp_path, input=boards)
    done = awari("query", "--file", "-", "--exact", "--line", "--threads=2", "--json", input=boards)
    assert done.stderr == ""
    for answer, truth in zip(map(json.loads, done.stdout.splitlines()), truths, strict=True):
        assert (answer["value"], answer.get("distance")) == (truth["value"], truth.get("distance"))
        assert "progress" not in answer and "distance_shortest" not in answer
        if answer["moves"]:
            assert answer["line_exact"]
            assert answer["line_score"][0] - answer["line_score"][1] == answer["value"]


def test_a_gap_below_the_positions_table_is_bridged(awari, tmp_path):
    awari("build", "--stones", 21, "--db", tmp_path)
    boards = "1 0 4 2 0 0 1 4 4 2 0 2\n4 2 2 0 1 0 0 4 4 1 2 0\n"
    truths = awari.json_lines("query", "--file", "-", "--db", tmp_path, input=boards)
    for stones in (18, 19):
        (tmp_path / f"awari-{stones}.awt").unlink()
    answers = awari.json_lines("query", "--file", "-", "--exact", "--db", tmp_path, input=boards)
    for answer, truth in zip(answers, truths, strict=True):
        assert (answer["value"], answer["distance"]) == (truth["value"], truth["distance"])
        assert "progress" not in answer


def test_nodes_give_the_same_answer_on_every_run(awari):
    for command in (["query", FAR, "--line"], ["review", "FfCbEdAaDb"]):
        first = awari.json(*command, "--nodes", 20000)
        assert first == awari.json(*command, "--nodes", 20000)
        assert first != awari.json(*command, "--nodes", 10)


def test_an_exact_search_says_why_it_stopped(awari):
    done = awari("query", FAR, "--exact", "--nodes", 5000, "--json")
    assert not json.loads(done.stdout)["exact"] and "The limit came before" in done.stderr
    done = awari("query", "1 0 0 2 0 1 0 3 0 0 1 0", "--exact", "--rules", "oware", "--json")
    assert not json.loads(done.stdout)["exact"] and "do not meet" in done.stderr
    assert "at least 256" in awari("query", FAR, "--exact", "--memory", "10M", status=2).stderr


def test_an_exact_search_shows_progress_keeps_to_its_memory_and_answers_on_ctrl_c(awari):
    with awari.start("query", FAR, "--exact", "--memory=256M", "--threads=2", "--json") as query:
        assert "million nodes" in query.stderr.readline()
        with open(f"/proc/{query.pid}/status") as status:
            peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
        query.send_signal(signal.SIGINT)
        output, errors = query.communicate()
    assert peak <= 256 << 10
    assert not json.loads(output)["exact"] and "Interrupted" in errors


def test_people_are_spared_the_bounds_of_an_opening(awari):
    assert "(proved" not in awari("query", "startpos", "--nodes", 20000).stdout
    assert "(proved" not in awari("review", "FfCb", "--nodes", 20000).stdout
    assert awari.json("query", "startpos", "--nodes", 20000)["lower"] < -20
