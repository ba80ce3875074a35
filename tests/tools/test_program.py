"""What every command shares: help, options, folders and exit statuses."""

import os
import re

import pytest

BOARD = "1 0 0 0 1 1 1 0 0 1 1 0"


def commands(awari):
    names = re.findall(r"^  (\w+) ", awari("--help").stdout, re.MULTILINE)
    assert {"query", "play", "review", "perft"} <= set(names)
    return names


def test_every_command_has_help_with_an_example(awari):
    for name in commands(awari):
        text = awari(name, "--help").stdout
        assert "--rules" in text and "--db" in text
        assert f"awari {name}" in text.split("Examples:")[1]
        assert awari("help", name).stdout == text


def test_version(awari):
    assert re.fullmatch(r"awari \d+\.\d+\.\d+\n", awari("--version").stdout)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ([], "no command"),
        (["solve"], "unknown command 'solve'"),
        (["query"], "either a position or --file"),
        (["query", BOARD, "--jso"], "--jso"),
        (["query", BOARD, "--time"], "--time"),
        (["query", BOARD, "--db", "--json"], "--db"),
        (["query", BOARD, "--time", "1s", "--time", "2s"], "twice"),
        (["query", BOARD, "--time", "100"], "with its unit"),
        (["query", BOARD, "--time", "-1s"], "with its unit"),
        (["query", BOARD, "--time", "1e99h"], "with its unit"),
        (["query", BOARD, "--threads", "-1"], "whole number from 1"),
        (["query", BOARD, "--rules", "kalah"], "unknown rules"),
        (["query", BOARD, "--db", "no such folder"], "no such folder"),
        (["stats", "stray"], "takes only options"),
    ],
)
def test_bad_arguments_name_their_cause(awari, arguments, cause):
    done = awari(*arguments, status=2)
    assert cause in done.stderr
    assert done.stdout == ""


def test_the_option_comes_before_the_notation_and_that_before_the_environment(awari):
    def rules(*arguments):
        return awari.json("query", *arguments, env={"AWARI_RULES": "Zodi"})["rules"]

    open_spiel = f"0 | 21 21 | {BOARD}"
    assert rules(open_spiel, "--rules=awari") == "awari"
    assert rules(open_spiel) == "oware"
    assert rules(BOARD) == "zodi"
    assert awari.json("query", BOARD)["rules"] == "awari"
    assert awari.json("--rules", "zodi", "query", BOARD)["rules"] == "zodi"


def test_the_folder_is_the_options_then_the_environments(awari, tmp_path):
    def damaged_folder(folder):
        folder.mkdir(parents=True)
        (folder / "awari-06.awt").write_text("no table")
        return folder

    def complaint(*arguments, **env):
        return awari("query", BOARD, *arguments, env=env, status=1).stderr

    home = damaged_folder(tmp_path / ".local/share/awari")
    xdg = damaged_folder(tmp_path / "xdg/awari")
    named = damaged_folder(tmp_path / "named")
    assert str(home) in complaint()
    assert str(xdg) in complaint(XDG_DATA_HOME=str(xdg.parent))
    assert str(named) in complaint(XDG_DATA_HOME=str(xdg.parent), AWARI_DB=str(named))
    assert str(xdg) in complaint("--db", f"{xdg}/", AWARI_DB=str(named))
    assert "$AWARI_DB" in awari("query", BOARD, env={"AWARI_DB": "gone"}, status=2).stderr


@pytest.mark.parametrize("position", [BOARD, "startpos"])  # the second ends with a note
def test_a_full_disk_is_a_failure(awari, position):
    with open("/dev/full", "w") as full:
        done = awari("query", position, "--time", "1ms", stdout=full, status=1)
    assert "No space left" in done.stderr


def test_a_closed_pipe_ends_it_without_a_word(awari):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        done = awari("query", "--file", "-", input=f"{BOARD}\n" * 1000, stdout=pipe, status=1)
    assert done.stderr == ""
