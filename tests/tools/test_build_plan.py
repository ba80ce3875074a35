"""What `awari build --dry-run` promises, and that a build keeps to it."""

import json
import os
import resource
import subprocess
import tempfile

import pytest

pytestmark = pytest.mark.skipif(
    os.environ.get("AWARI_BUILD_TYPE") == "Sanitize", reason="sanitizers take memory of their own"
)
GIB = 1 << 30


def plan(awari, folder, *arguments, **how):
    return json.loads(
        awari("build", "--dry-run", "--json", "--db", folder, *arguments, **how).stdout
    )


@pytest.mark.usefixtures("on_a_disk")
def test_the_full_game_takes_longer_in_less_memory_and_on_a_slower_disk(awari, tmp_path):
    def hours(memory, speed):
        options = ("--threads", 64, "--memory", memory, "--disk-speed", speed)
        return plan(awari, tmp_path, *options)["seconds"] / 3600

    assert hours("60G", "2G") > 5 * hours("700G", "2G")
    assert hours("60G", "500M") > 3 * hours("60G", "2G")


@pytest.mark.usefixtures("on_a_disk")
def test_the_disk_includes_scratch_and_checkpoints_in_the_same_place(awari, tmp_path):
    whole = plan(awari, tmp_path, "--threads", 64, "--memory", "60G")
    tables = whole["tables"]
    assert [table["stones"] for table in tables] == [*range(47), 48]
    files = sum(table["disk"] - table["scratch"] for table in tables)
    assert whole["disk"] == files + whole["scratch"]
    assert whole["scratch"] > 1.5 * tables[-1]["boards"]  # the worths, and a checkpoint of them
    assert whole["memory"] == max(table["memory"] for table in tables) <= 60 * GIB
    assert whole["fits"] == all(table["fits"] for table in tables) == (whole["refusal"] is None)

    assert plan(awari, tmp_path, "--stones", 16)["scratch"] == 0
    assert plan(awari, tmp_path, "--stones", 16, "--checkpoint", 0)["scratch"] > 13_000_000


@pytest.mark.usefixtures("on_a_disk")
def test_thirty_stones_need_no_scratch_in_4200_mebibytes(awari, tmp_path):
    options = ("--stones", 30, "--threads", 2, "--memory", "4200M", "--checkpoint", "600m")
    assert plan(awari, tmp_path, *options)["scratch"] == 0


@pytest.mark.usefixtures("on_a_disk")
def test_scratch_on_tmpfs_counts_as_memory(awari, tmp_path):
    options = ("--stones", 24, "--threads", 2, "--memory", "300M")
    assert plan(awari, tmp_path, *options)["tables"][-1]["memory"] <= 300 << 20
    with tempfile.TemporaryDirectory(dir="/dev/shm") as in_memory:
        there = plan(awari, tmp_path, *options, "--scratch", in_memory)
        long = ("--stones", 33, "--threads", 1, "--memory", "11G", "--scratch", in_memory)
        assert "no room for checkpoints" in awari("build", "--dry-run", *long).stdout
    assert there["memory"] > 500 << 20 and not there["fits"]
    assert "itself in memory" in there["refusal"]


@pytest.mark.usefixtures("on_a_disk")
def test_a_build_keeps_within_a_limit_on_address_space(awari, tmp_path):
    def limit(mebibytes):
        return lambda: resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20, mebibytes << 20))

    command = ("build", "--stones", 20, "--threads", 2, "--memory", "8G", "--db", tmp_path)
    assert "ulimit -v" in awari(*command, status=1, preexec_fn=limit(80)).stderr
    events = awari(*command, "--json", preexec_fn=limit(160)).stdout.splitlines()
    assert json.loads(events[-2])["scratch_bytes"] > 0


def test_the_memory_planned_for_64_threads_is_near_the_peak(awari, tmp_path):
    options = ("--stones", 19, "--threads", 64)
    planned = plan(awari, tmp_path / "db", *options)["memory"]
    peak = tmp_path / "peak"
    command = ["/usr/bin/time", "-f", "%M", "-o", peak, awari.path, "build", *options]
    subprocess.run([*map(str, command), "--db", tmp_path / "db"], check=True, capture_output=True)
    assert 1 <= planned / (int(peak.read_text()) * 1024) <= 1.5


def test_a_finished_folder_has_an_empty_plan_and_a_speed_of_zero_is_refused(awari, tables):
    nothing = plan(awari, tables, "--stones", 5)
    assert (nothing["tables"], nothing["seconds"], nothing["fits"]) == ([], 0, True)
    assert "--disk-speed" in awari("build", "--dry-run", "--disk-speed", 0, status=2).stderr
