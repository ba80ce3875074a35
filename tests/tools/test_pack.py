"""`awari pack`, and the other commands on a folder of packed tables."""

import shutil
import signal
import struct
import subprocess
from itertools import product

import pytest

BOARD = "0 1 0 2 1 2 1 0 2 0 1 0"


@pytest.fixture
def packed(awari, tables, tmp_path):
    """The shared tables, with the awari ones of 6 to 10 stones only packed."""
    folder = shutil.copytree(tables, tmp_path / "packed é")
    awari("pack", "--db", folder, "--min-stones", 6, "--remove")
    return folder


def names(folder, pattern):
    return sorted(path.name for path in folder.glob(pattern))


def test_pack_states_its_cost_and_keeps_the_plain_tables_unless_told(awari, tables, tmp_path):
    folder = shutil.copytree(tables, tmp_path / "db")
    assert "stay plain" in awari("pack", "--db", folder).stdout
    options = ("pack", "--db", folder, "--rules", "oware", "--min-stones", 7, "--stones", 8)
    plan = awari.json(*options, "--dry-run")
    assert [table["stones"] for table in plan["tables"]] == [8, 7] and plan["fits"]
    assert not names(folder, "*.awp")

    assert "of memory" in awari(*options).stderr.splitlines()[1]
    assert names(folder, "oware-0[78]*") == [f"oware-0{n}.aw{x}" for n in "78" for x in "pt"]
    assert "oware  8: ok, plain and packed" in awari("verify", "--db", folder).stdout

    events = awari.json_lines(*options, "--remove")
    done = [event for event in events if event["event"] == "table"]
    assert [(e["packed_already"], e["plain_removed"]) for e in done] == [(True, True)] * 2
    assert (events[0]["event"], events[-1]["event"]) == ("plan", "done")
    assert names(folder, "oware-0[78]*") == ["oware-07.awp", "oware-08.awp"]
    assert "Nothing is left" in awari(*options).stdout


def test_pack_refuses_what_is_not_there(awari, tables, tmp_path):
    assert "no awari tables" in awari("pack", "--db", tmp_path, status=1).stderr
    assert "awari-22.awt: missing" in awari("pack", "--db", tables, "--stones", 22, status=1).stderr


def test_commands_answer_as_from_plain_tables(awari, tables, packed):
    for command in (
        ("query", BOARD, "--json", "--line"),
        ("sample", "--stones", 10, "--count", 500),
    ):
        assert awari(*command, "--db", packed).stdout == awari(*command, "--db", tables).stdout


def test_stats_and_verify_take_packed_files(awari, tables, packed):
    (plain,) = awari.json("stats", "--stones", 10, "--db", tables)["tables"]
    (table,) = awari.json("stats", "--stones", 10, "--db", packed)["tables"]
    assert (table["packed"], table["format"], table["digest"]) == (True, 3, None)
    assert (table["fingerprint"], table["histogram"]) == (plain["fingerprint"], plain["histogram"])
    assert "packed" in awari("stats", "--db", packed).stdout

    verify = ("verify", "--stones", 10, "--db", packed)
    assert "11 of 11" in awari(*verify, "--sample", 100).stdout
    (packed / "awari-05.awt").unlink()
    assert "awari 10: FAILED" in awari(*verify, status=1).stdout


@pytest.mark.parametrize("command", [("verify", "--prove"), ("stats", "--digest")])
def test_what_reads_a_table_whole_names_the_build_that_helps(awari, packed, command):
    command = (*command, "--stones", 10, "--db", packed)
    assert "again with `awari build --rules awari --stones 10`" in awari(*command, status=1).stderr
    assert "made again" in awari("build", "--stones", 10, "--db", packed).stderr
    awari(*command)


def test_packing_in_stages_names_one_build_for_all_that_it_needs(awari, packed):
    awari("build", "--stones", 12, "--db", packed)
    awari("pack", "--stones", 10, "--remove", "--db", packed)
    pack = ("pack", "--min-stones", 11, "--db", packed)
    assert "`awari build --rules awari --stones 12`" in awari(*pack, status=1).stderr
    awari("build", "--stones", 12, "--db", packed)
    awari(*pack)


def test_repair_does_not_leave_a_damaged_plain_table_in_front_of_its_packed_one(awari, packed):
    (packed / "awari-09.awt").write_bytes(b"damaged")
    awari("build", "--repair", "--pack", "--stones", 10, "--db", packed)
    awari("verify", "--db", packed)
    assert names(packed, "awari-09*") == ["awari-09.awp"]


@pytest.mark.usefixtures("on_a_disk")
def test_a_build_whose_packing_cannot_fit_is_refused_before_it_starts(awari, tmp_path):
    build = ("build", "--stones", 21, "--db", tmp_path, "--threads", 2, "--memory", "90M")
    assert awari.json(*build, "--dry-run")["fits"]
    assert "pack fewer stones" in awari(*build, "--pack", status=1).stderr
    assert not names(tmp_path, "*.awt")


def test_repair_makes_a_damaged_packed_table_again(awari, packed):
    file = packed / "awari-09.awp"
    whole = file.read_bytes()
    file.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
    assert "--repair --pack" in awari("verify", "--db", packed, status=1).stderr
    awari("build", "--repair", "--pack", "--stones", 9, "--db", packed)
    assert file.read_bytes() == whole
    assert names(packed, "awari-0[6-9]*") == [f"awari-0{n}.awp" for n in "6789"]


def test_build_with_pack_survives_a_kill_and_keeps_to_its_memory(awari, tmp_path, largest_table):
    if largest_table < 18:
        pytest.skip("too slow under a sanitizer")
    build = ("build", "--stones", 21, "--db", tmp_path, "--pack")
    assert awari.json(*build, "--dry-run")["pack"]["tables"][0]["stones"] == 21
    with awari.start(*build) as process:
        next(line for line in process.stderr if line.startswith("This takes"))
        process.send_signal(signal.SIGKILL)
    assert names(tmp_path, "awari-21.aw?") == ["awari-21.awt"]

    refusal = awari(*build, "--threads", 2, "--memory", "1M", status=1).stderr
    least = refusal.split("--memory ")[1].split(",")[0]
    peak = tmp_path / "peak"
    command = [awari.path, *build, "--threads", 2, "--memory", least]
    subprocess.run(["/usr/bin/time", "-f", "%M", "-o", peak, *map(str, command)], check=True)
    assert int(peak.read_text()) <= int(least.removesuffix("M")) * 1024
    assert names(tmp_path, "awari-2[01]*") == ["awari-20.awt", "awari-21.awp"]
    (table,) = awari.json("stats", "--stones", 21, "--db", tmp_path)["tables"]
    assert 8 * table["bytes"] < 1.05 * table["boards"]

    assert "already" in awari(*build).stdout
    assert "--stones 21`" in awari("export", "--stones", 21, "--db", tmp_path, status=1).stderr
    (tmp_path / "awari-19.awt").unlink()
    answer = awari("query", "0 0 0 0 9 1 1 3 3 2 2 0", "--db", tmp_path, "--time", 0)
    assert "no awari table of 19 stones" in answer.stderr and "--pack" in answer.stderr


def halves(stones):
    return [half for half in product(range(stones + 1), repeat=6) if sum(half) == stones]


def decoded(block, lengths, count):
    """The first `count` ranks of a block, as docs/format.md has it."""
    bits = "".join(f"{byte:08b}" for byte in block[4:])
    ranks = round((len(lengths) // 8) ** 0.5)
    chosen = lengths[int(bits[:3], 2) * ranks**2 :][: ranks**2]
    codes, code, before = {}, 0, 0
    for length, symbol in sorted(zip(chosen, range(ranks**2))):
        code <<= length - before
        codes[f"{code:0{length}b}"] = divmod(symbol, ranks)
        code, before = code + 1, length
    found, word = [], ""
    for bit in bits[3:]:
        word += bit
        if word in codes:
            found += codes[word]
            word = ""
    return found[:count]


def test_the_fixture_is_as_the_format_document_says(awari, tables, source_dir):
    """Reads the first split, which is the middle one, with nothing but docs/format.md."""
    n, file = 8, (source_dir / "tests/db/format-3/awari-08.awp").read_bytes()
    assert struct.unpack_from("<8sI4B", file, 8) == (b"AWARIPAK", 3, 0, n, 1, 10)
    at = 80 + 48 * bin(struct.unpack_from("<Q", file, 72)[0]).count("1") + 97 * 8
    weights = struct.unpack_from(f"<{14 * (n + 1) * 128}h", file, at)
    at += 2 * len(weights)
    lists = struct.unpack_from(f"<{(8 * n + 1) * (2 * n + 1)}b", file, at)
    lengths = file[at + len(lists) :][: 8 * (2 * n + 1) ** 2]
    page = at + len(lists) + len(lengths) + 8
    assert page == 8 + struct.unpack_from("<I", file, 4)[0]

    rows = halves(n // 2)
    columns = [half for half in rows if 0 in half]
    boards = [
        (row, column)
        for first in range(0, len(columns), 64)
        for row in rows[first:]
        for column in columns[first : first + 64]
    ]
    offset, ranks = struct.unpack_from("<Q", file, page)[0], []
    for length in struct.unpack_from(f"<{-(-len(boards) // 1024)}H", file, page + 8):
        ranks += decoded(
            file[offset : offset + length], lengths, min(1024, len(boards) - len(ranks))
        )
        offset += length

    def sums(side, half):
        picked = [(7 * side + i) * (n + 1) + count for i, count in enumerate((*half, sum(half)))]
        return [sum(weights[128 * row + unit] for row in picked) for unit in range(128)]

    positions = "".join(" ".join(map(str, row + column)) + "\n" for row, column in boards[::37])
    answers = awari.json_lines(
        "query", "--file", "-", "--values-only", "--db", tables, input=positions
    )
    assert len(answers) > 300
    for (row, column), rank, answer in zip(boards[::37], ranks[::37], answers):
        units = list(map(max, sums(0, row), sums(1, column)))
        guess = sum(units[:64]) - sum(units[64:])
        number = lists[min(max(guess // 128 + 4 * n, 0), 8 * n) * (2 * n + 1) + rank]
        captures = [move["value"] for move in answer["moves"] if move["captured"] > 0]
        assert answer["value"] == (number if rank > 0 else max([number, *captures]))
