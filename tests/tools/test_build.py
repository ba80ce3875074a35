"""`awari build` and `awari-mpi build`, through stops, crashes and lack of room."""

import contextlib
import json
import os
import pty
import random
import re
import resource
import shutil
import signal
import subprocess
import time

import pytest

SANITIZED = os.environ.get("AWARI_BUILD_TYPE") == "Sanitize"
RULES = ("awari", "zodi", "oware")
# The smallest tables that a memory cap sends to scratch take too long with sanitizers.
SCRATCH_STONES = 18
needs_speed = pytest.mark.skipif(SANITIZED, reason="too slow, and too large, with sanitizers")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.awt")}


def leftovers(folder):
    return [path.name for path in folder.iterdir() if path.suffix not in (".awt", ".lock")]


def least_memory(awari, *arguments):
    refusal = awari("build", *arguments, "--memory", "1M", status=1).stderr
    return re.search(r"at least --memory (\w+)", refusal)[1]


def test_states_its_needs_shows_each_table_and_skips_finished_ones(awari, tmp_path):
    folder = f"{tmp_path}/new földer/"
    first = awari("build", "--stones", 5, "--db", folder)
    assert re.search(r"needs up to .* of memory .* of disk", first.stderr)
    assert re.search(r" 5 stones: +4,368 boards", first.stderr)
    assert "\r" not in first.stderr and "\x1b" not in first.stderr
    assert "Built 6 awari tables" in first.stdout

    assert "already" in awari("build", "--stones", 5, "--db", folder).stdout
    more = awari("build", "--stones", 6, "--db", folder)
    assert "skipping 6 finished" in more.stderr and " 5 stones:" not in more.stderr


@pytest.mark.parametrize("setting", [{"OMP_PLACES": "cores"}, {"OMP_PROC_BIND": "true"}])
def test_binding_openmp_takes_no_processor_away(awari, tmp_path, setting):
    def threads(name, env):
        plan = awari("build", "--stones", 3, "--db", tmp_path / name, env=env).stderr
        return re.search(r"on (\d+) thread", plan)[1]

    assert threads("bound", setting) == threads("free", {})
    # The threads of a search or a server inherit the first thread's processors.
    with awari.start("uci", env={**awari.env, **setting}) as engine:
        print("uci", file=engine.stdin, flush=True)
        assert engine.stdout.readline()
        assert os.sched_getaffinity(engine.pid) == os.sched_getaffinity(0)


def test_redraws_rate_and_time_left_on_a_terminal(awari, tmp_path, largest_table):
    ours, theirs = pty.openpty()
    awari.env["TERM"] = "xterm"
    shown = b""
    with awari.start("build", "--stones", largest_table, "--db", tmp_path, stderr=theirs):
        os.close(theirs)
        with pytest.raises(OSError):
            while True:
                shown += os.read(ours, 4096)
    assert re.search(rb"\r *\d+ stones: .* M boards/s, about .* left\x1b\[K", shown)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ((), "--stones"),
        (("--stones", 49), "48"),
        (("--stones", -1), "--stones"),
        (("--stones", 3, "--threads", 0), "--threads"),
        (("--stones", 3, "--memory", "lots"), "--memory"),
        (("--stones", 3, "--instruction-set", "mmx"), "Choose one of"),
    ],
)
def test_bad_arguments_name_the_cause(awari, tmp_path, arguments, cause):
    assert cause in awari("build", "--db", tmp_path / "db", *arguments, status=2).stderr


def test_json_gives_the_plan_each_table_and_the_end(awari, tmp_path):
    done = awari("build", "--stones", 5, "--db", tmp_path, "--json")
    events = [json.loads(line) for line in done.stdout.splitlines()]
    plan, *tables, end = (event for event in events if event["event"] != "progress")
    assert (plan["event"], plan["fits"], len(plan["tables"])) == ("plan", True, 6)
    assert [table["stones"] for table in tables] == list(range(6))
    assert tables[5]["boards"] == 4368
    assert tables[5]["bytes"] == (tmp_path / "awari-05.awt").stat().st_size
    assert (end["event"], end["bytes"]) == ("done", sum(map(len, contents(tmp_path).values())))
    assert done.stderr == ""


def test_a_dry_run_plans_the_full_game_and_writes_nothing(awari, tmp_path):
    plan = awari("build", "--dry-run", "--memory", "16G", "--db", tmp_path / "db").stdout
    assert re.search(r"^ +48 +279,871,768,995 .* over the memory cap$", plan, re.M)
    assert re.search(r"^ +46 ", plan, re.M) and not re.search(r"^ +47 ", plan, re.M)
    assert "It would be refused" in plan
    assert not (tmp_path / "db").exists()


def test_repair_rebuilds_the_damaged_tables_and_no_others(awari, tables, tmp_path):
    folder = shutil.copytree(tables, tmp_path / "db")
    flipped = bytearray((folder / "awari-09.awt").read_bytes())
    flipped[-100] ^= 4
    (folder / "awari-09.awt").write_bytes(flipped)
    os.truncate(folder / "awari-04.awt", 900)
    shutil.copy(folder / "zodi-06.awt", folder / "awari-06.awt")
    untouched = (folder / "awari-08.awt").stat().st_ino

    refusal = awari("build", "--stones", 10, "--db", folder, status=1).stderr
    assert "awari-04.awt" in refusal and "--repair" in refusal
    plan = awari("build", "--stones", 10, "--db", folder, "--repair", "--dry-run").stdout
    assert "3 tables to build" in plan
    assert "Built 3 " in awari("build", "--stones", 10, "--db", folder, "--repair").stdout
    assert contents(folder) == contents(tables)
    assert (folder / "awari-08.awt").stat().st_ino == untouched


def test_repair_leaves_alone_what_it_cannot_read(awari, tables, tmp_path):
    folder = shutil.copytree(tables, tmp_path / "db")
    (folder / "awari-05.awt").unlink()
    (folder / "awari-05.awt").symlink_to("on-a-disk-that-is-away")
    assert (
        "awari-05.awt"
        in awari("build", "--stones", 10, "--db", folder, "--repair", status=1).stderr
    )
    assert (folder / "awari-05.awt").is_symlink()


def test_a_folder_that_cannot_be_written_is_named(awari, tmp_path):
    (tmp_path / "file").touch()
    assert (
        "file/db: cannot"
        in awari("build", "--stones", 2, "--db", tmp_path / "file/db", status=1).stderr
    )


def limit_files(size):
    """A limit on file size fails a write just as a full disk does, and needs no privilege."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_full_disk_keeps_finished_tables_and_the_same_command_goes_on(awari, tables, tmp_path):
    command = ("build", "--stones", 10, "--db", tmp_path / "db")
    # ThreadSanitizer would start by writing a larger file than that, if it had a folder for it.
    no_temp = {"TMPDIR": str(tmp_path / "absent")}
    failure = awari(*command, status=1, env=no_temp, preexec_fn=limit_files(20_000)).stderr
    assert "awari-08.awt" in failure and "Free some space" in failure
    assert len(contents(tmp_path / "db")) == 8 and not leftovers(tmp_path / "db")
    awari(*command)
    assert contents(tmp_path / "db").items() <= contents(tables).items()
    assert len(contents(tmp_path / "db")) == 11


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_stops_it_and_frees_the_lock(awari, tmp_path, stop):
    with awari.start("build", "--stones", 24, "--threads", 1, "--db", tmp_path / "db") as build:
        next(line for line in build.stderr if line.startswith(" 8 stones"))
        assert (
            "another build"
            in awari("build", "--stones", 24, "--db", tmp_path / "db", status=1).stderr
        )
        awari("verify", "--stones", 8, "--db", tmp_path / "db")
        build.send_signal(stop)
        assert build.wait(timeout=20) == (-stop if stop == signal.SIGKILL else 1)
    finished = len(contents(tmp_path / "db"))
    awari("build", "--stones", finished, "--db", tmp_path / "db")
    awari("verify", "--stones", finished, "--db", tmp_path / "db")
    assert not leftovers(tmp_path / "db")


@pytest.fixture(scope="module")
def plain(tmp_path_factory, largest_table):
    """Makes, once, the tables of an undisturbed build, and says how long that took."""
    built = {}

    def build(awari, rules, stones):
        if (rules, stones) not in built:
            folder = tmp_path_factory.mktemp("plain")
            start = time.monotonic()
            awari("build", "--stones", stones, "--rules", rules, "--db", folder)
            built[rules, stones] = folder, time.monotonic() - start
        return built[rules, stones]

    return build


def all_but_the_last(whole, folder):
    shutil.copytree(whole, folder)
    max(folder.glob("*.awt")).unlink()
    return folder


@pytest.mark.parametrize("rules", RULES)
def test_builds_killed_at_random_moments_finish_with_the_same_bytes(awari, plain, tmp_path, rules):
    stones = 10 if SANITIZED else 16
    whole, _ = plain(awari, rules, stones)
    seeded = random.Random(rules)
    command = ("build", "--stones", stones, "--rules", rules, "--db", tmp_path / "db")
    scratch = tmp_path / "db" / f"{rules}-scratch"

    def saved():
        """When a checkpoint of one of the last tables was last written to."""
        times = [0]
        for table in range(stones - 2, stones + 1):
            with contextlib.suppress(FileNotFoundError):
                times.append((scratch / f"checkpoint-{table:02}").stat().st_mtime_ns)
        return max(times)

    interrupted = 0
    for _ in range(6):
        before = saved()
        with awari.start(*command, "--threads", seeded.randint(1, 3), "--checkpoint", 0) as build:
            while build.poll() is None and saved() <= before:
                time.sleep(0.001)
            time.sleep(seeded.uniform(0, 0.03))
            build.kill()
            interrupted += build.wait() == -signal.SIGKILL and saved() > 0
    assert interrupted > 0
    awari(*command)
    assert contents(tmp_path / "db") == contents(whole)


@needs_speed
@pytest.mark.usefixtures("on_a_disk")
@pytest.mark.parametrize("rules", RULES)
def test_the_least_memory_that_it_names_will_do(awari, plain, tmp_path, rules):
    whole, _ = plain(awari, rules, SCRATCH_STONES)
    folder = all_but_the_last(whole, tmp_path / "db")
    arguments = ("--stones", SCRATCH_STONES, "--rules", rules, "--db", folder, "--threads", 2)
    cap = least_memory(awari, *arguments)
    command = ("build", *arguments, "--memory", cap, "--scratch", tmp_path / "scratch", "--verbose")

    full = awari(*command, status=1, preexec_fn=limit_files(4 << 20)).stderr
    assert f"{tmp_path}/scratch" in full and "Free some space" in full

    peak = tmp_path / "peak"
    timed = ["/usr/bin/time", "-f", "%M", "-o", peak, awari.path, *map(str, command)]
    shown = subprocess.run(timed, check=True, capture_output=True, text=True).stderr
    assert float(re.search(r"scratch ([\d.]+)", shown)[1]) > 10
    assert int(peak.read_text()) <= int(cap.removesuffix("M")) * 1024
    assert contents(folder) == contents(whole)
    assert not list((tmp_path / "scratch").iterdir())


@pytest.fixture
def mpi(awari):
    program = awari.path.with_name("awari-mpi")
    if not program.exists():
        pytest.skip("built without MPI")

    def start(ranks, *arguments):
        command = ["mpirun", "-n", ranks, "--bind-to", "none", program, "build", *arguments]
        return subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    return start


def finish(job):
    shown = job.communicate(timeout=300)[1]
    assert job.returncode == 0, shown
    return shown


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
def test_ranks_give_the_same_bytes(awari, mpi, plain, tmp_path, rules, ranks):
    stones = 8 if SANITIZED else 12
    whole, _ = plain(awari, rules, stones)
    threads = 2 if ranks == 2 and rules == "awari" else 1
    finish(
        mpi(
            ranks,
            "--stones",
            stones,
            "--rules",
            rules,
            "--db",
            tmp_path / "db",
            "--threads",
            threads,
        )
    )
    assert contents(tmp_path / "db") == contents(whole)
    assert not leftovers(tmp_path / "db")


@pytest.mark.usefixtures("mpi")
def test_ranks_work_with_a_scratch_folder_each(awari, plain, tmp_path):
    program = awari.path.with_name("awari-mpi")
    whole, _ = plain(awari, "awari", 8)
    build = [program, "build", "--stones", 8, "--db", tmp_path / "db", "--checkpoint", 0]
    first, second = (["-n", 1, *build, "--scratch", tmp_path / name] for name in "ab")
    command = ["mpirun", "--bind-to", "none", *first, ":", *second]
    subprocess.run(list(map(str, command)), check=True, capture_output=True, timeout=300)
    assert contents(tmp_path / "db") == contents(whole)
    assert not list((tmp_path / "a").iterdir()) and not list((tmp_path / "b").iterdir())


@needs_speed
@pytest.mark.usefixtures("on_a_disk")
def test_ranks_on_scratch_go_on_after_one_of_them_dies(awari, mpi, plain, tmp_path):
    whole, _ = plain(awari, "awari", SCRATCH_STONES)
    folder = all_but_the_last(whole, tmp_path / "db")
    arguments = ("--stones", SCRATCH_STONES, "--db", folder, "--threads", 1)
    checkpoint = folder / "awari-scratch" / f"checkpoint-{SCRATCH_STONES}"

    with mpi(3, *arguments, "--checkpoint", 0) as job:
        while not checkpoint.exists() or checkpoint.stat().st_size < 10 << 20:
            assert job.poll() is None
            time.sleep(0.005)
        ranks = subprocess.check_output(["pgrep", "-P", str(job.pid)]).split()
        os.kill(int(ranks[1]), signal.SIGKILL)
        job.communicate(timeout=60)
        assert job.returncode != 0

    refusal = mpi(2, *arguments, "--memory", "1M").communicate(timeout=60)[1]
    cap = re.search(r"at least --memory (\w+) a rank", refusal)[1]
    shown = finish(mpi(2, *arguments, "--memory", cap, "--verbose"))
    assert "from a checkpoint" in shown
    assert float(re.search(r"scratch ([\d.]+)", shown)[1]) > 1
    assert contents(folder) == contents(whole)


def test_the_plain_program_does_not_link_mpi(awari):
    assert "libmpi" not in subprocess.check_output(["ldd", awari.path], text=True)
