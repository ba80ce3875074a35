"""The match runner of awari-bench-engine."""

import re
import shlex

import pytest

# Knows no rules, and always sows its first pit.
STUBBORN = (
    "while read -r word rest; do case $word in "
    "uci) echo uciok;; isready) echo readyok;; go) echo bestmove A;; esac; done"
)


@pytest.fixture
def engine(awari):
    path = shlex.quote(str(awari.path))
    return lambda level: f"{path} uci --level {level}"


@pytest.fixture
def match(awari, engine):
    awari.path = awari.path.with_name("awari-bench-engine")
    return lambda *arguments, **options: awari("match", *arguments, **options)


def test_openings_vary_and_sides_swap(match, engine):
    output = match(engine(4), engine(1), "--games", 6, "--nodes", 2000).stdout
    games = re.findall(r"First as (\w+): (\d+)-(\d+) .* moves (\w{4})", output)
    assert [game[0] for game in games] == ["South", "North"] * 3
    openings = [game[3] for game in games]
    assert openings[::2] == openings[1::2] and len(set(openings)) == 3
    assert all((int(south) > int(north)) == (side == "South") for side, south, north, _ in games)
    # Wilson's interval for 6 of 6.
    assert "won 6, drew 0 and lost 0: 100.0% (95% interval 61.0% to 100.0%)" in output


@pytest.mark.parametrize("command, cause", [("true", "it ended"), (STUBBORN, "not a legal move")])
def test_an_engine_that_fails_ends_the_match(match, engine, command, cause):
    assert cause in match(engine(1), command, "--nodes", 10, status=1).stderr


def test_bad_arguments_are_refused(match):
    assert "two commands" in match("one", status=2).stderr
    assert "even" in match("one", "two", "--games", 3, status=2).stderr
