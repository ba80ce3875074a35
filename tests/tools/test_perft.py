import pytest


def leaves(done):
    return int(done.stdout.split()[-1])


@pytest.mark.parametrize("rules", ["awari", "oware"])
def test_the_last_line_ends_with_the_published_count(awari, rules):
    done = awari("perft", 9, "--rules", rules)
    assert leaves(done) == 3592872
    assert f"Rules: {rules}" in done.stdout


def test_depth_zero_is_the_position_itself(awari):
    assert leaves(awari("perft", 0)) == 1


def test_a_position_may_be_several_arguments(awari):
    assert leaves(awari("perft", 1, *"0 1 4 19 4 2 1 1 3 0 1 0".split())) == 5


@pytest.mark.parametrize("depth", ["-1", "x", "1.5", "101", "99999999999999999999999"])
def test_a_bad_depth_is_refused(awari, depth):
    assert "the depth" in awari("perft", depth, status=2).stderr
