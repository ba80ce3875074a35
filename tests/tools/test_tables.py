"""verify, stats and export."""

import csv
import hashlib
import os
import resource
import shutil

import pytest


@pytest.fixture
def copy(tables, tmp_path):
    return shutil.copytree(tables, tmp_path / "copy")


@pytest.fixture
def digests(source_dir):
    with open(source_dir / "tests/reference/digests.csv") as file:
        rows = csv.DictReader(file)
        return {(r["rules"], r["plane"], int(r["stones"])): r["sha256"] for r in rows}


def flip(path, offset):
    data = bytearray(path.read_bytes())
    data[offset] ^= 4
    path.write_bytes(data)


def few_descriptors():
    resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))


def test_export_gives_the_reference_digests_from_disk_and_from_memory(awari, tables, digests):
    for (rules, plane, stones), digest in digests.items():
        if stones in (0, 10, 11):
            options = ("--rules", rules, "--plane", plane, "--stones", stones, "--db", tables)
            assert hashlib.sha256(awari("export", *options, input=b"").stdout).hexdigest() == digest


def test_export_refuses_what_it_cannot_do(awari, tables, copy):
    assert "--plane" in awari("export", "--stones", 4, "--rules", "oware", status=2).stderr
    assert "'middle'" in awari("export", "--stones", 4, "--plane", "middle", status=2).stderr
    assert "--stones" in awari("export", status=2).stderr
    assert (
        "awari-20.awt: missing" in awari("export", "--stones", 20, "--db", tables, status=1).stderr
    )
    with open("/dev/full", "w") as full:
        awari("export", "--stones", 10, "--db", tables, stdout=full, status=1)
    flip(copy / "awari-10.awt", -100)
    assert b"damaged" in awari("export", "--stones", 10, "--db", copy, input=b"", status=1).stderr


def test_stats_describes_every_table_and_plane(awari, tables, digests):
    listed = awari.json("stats", "--digest", "--db", tables, preexec_fn=few_descriptors)["tables"]
    assert len(listed) == 33
    for table in listed:
        assert table["bytes"] == os.path.getsize(table["file"])
        planes = {"value": table, **{p: table[p] for p in ("lower", "upper") if p in table}}
        assert len(planes) == (3 if table["rules"] == "oware" else 1)
        for name, plane in planes.items():
            assert plane["digest"] == digests[table["rules"], name, table["stones"]]
            assert sum(plane["histogram"].values()) == table["boards"]
    (one,) = awari.json("stats", "--stones", 9, "--db", tables)["tables"]
    assert (one["rules"], one["boards"], one["histogram"]["-7"]) == ("awari", 167960, 60)
    assert "41,195  24.53% ####" in awari("stats", "--stones", 9, "--db", tables).stdout


def test_stats_computes_the_hash_that_a_format_lacks_only_if_asked(awari, tables, source_dir):
    def table(folder, *options):
        return awari.json("stats", "--rules", "oware", "--stones", 3, "--db", folder, *options)[
            "tables"
        ][0]

    first = source_dir / "tests/db/format-1"
    old, new = table(first), table(tables)
    assert (old["format"], old["fingerprint"], old["packed"]) == (1, None, False)
    assert (new["format"], new["digest"], new["lower"]["digest"]) == (2, None, None)
    for both in table(first, "--digest"), table(tables, "--digest"):
        assert both["fingerprint"] == new["fingerprint"] and len(both["fingerprint"]) == 64
        assert (both["digest"], both["upper"]) == (old["digest"], old["upper"])
    shown = awari("stats", "--rules", "oware", "--stones", 3, "--db", tables, "--digest").stdout
    assert old["digest"] in shown and new["fingerprint"][:16] in shown


def test_stats_counts_where_the_oware_bounds_meet(awari, tables):
    lines = awari("stats", "--rules", "oware", "--exact", "--db", tables).stdout.splitlines()
    assert lines[1 + 4].endswith("72.8%") and lines[1 + 8].endswith("61.1%")


def test_stats_lists_the_rest_beside_a_damaged_table(awari, copy):
    flip(copy / "zodi-03.awt", 30)
    done = awari("stats", "--rules", "zodi", "--db", copy, status=1)
    assert "zodi-03.awt: damaged" in done.stderr and done.stdout.count("\nzodi  ") == 10


def test_an_empty_folder_has_no_stats_and_fails_to_verify(awari, tmp_path):
    assert awari.json("stats", "--db", tmp_path) == {"tables": []}
    assert "awari build" in awari("verify", "--db", tmp_path, status=1).stderr
    awari("verify", "--db", tmp_path / "nowhere", status=2)


def test_verify_proves_and_samples_every_rule_set(awari, tables):
    done = awari("verify", "--sample", 100, "--db", tables, preexec_fn=few_descriptors)
    assert "33 of 33" in done.stdout and "oware 10: ok, 100 boards agree" in done.stdout
    done = awari("verify", "--prove", "--stones", 8, "--rules", "oware", "--db", tables)
    assert done.stdout.count(", proved") == 9 and "of memory" in done.stderr


def test_a_proof_that_cannot_fit_is_refused_before_it_starts(awari, tables):
    done = awari("verify", "--prove", "--memory", "100K", "--db", tables, status=1)
    assert done.stdout == "" and "--sample" in done.stderr


def test_verify_finds_each_damaged_table(awari, copy):
    flip(copy / "oware-10.awt", -50)
    flip(copy / "awari-09.awt", 900)
    os.truncate(copy / "zodi-07.awt", 5000)
    shutil.copy(copy / "zodi-05.awt", copy / "awari-05.awt")
    done = awari("verify", "--db", copy, status=1)
    assert "29 of 33" in done.stdout
    for name in ("oware-10", "awari-09", "zodi-07", "awari-05"):
        assert f"{name}.awt: damaged" in done.stderr


def test_verify_names_a_missing_table(awari, copy):
    (copy / "awari-04.awt").unlink()
    assert "awari-04.awt: missing" in awari("verify", "--db", copy).stderr
    for options in (["--stones", 6], ["--prove", "--stones", 6], ["--sample", 1000]):
        assert "awari-04.awt: missing" in awari("verify", *options, "--db", copy, status=1).stderr


def test_verify_rejects_wrong_values_under_sound_checksums(awari, copy, source_dir):
    shutil.copy(source_dir / "tests/db/false-loop/awari-02.awt", copy)
    assert "3 of 3" in awari("verify", "--stones", 2, "--sample", 100, "--db", copy).stdout
    done = awari("verify", "--stones", 2, "--prove", "--db", copy, status=1)
    assert "awari-02.awt: wrong" in done.stderr and "loop" in done.stderr


def test_verify_and_build_notice_tables_that_do_not_belong_together(awari, copy, source_dir):
    shutil.copy(source_dir / "tests/db/format-1/oware-03.awt", copy)
    assert "33 of 33" in awari("verify", "--db", copy).stdout
    shutil.copy(source_dir / "tests/db/false-loop/awari-02.awt", copy)
    done = awari("verify", "--rules", "awari", "--db", copy, status=1)
    assert "4 of 11" in done.stdout
    refusal = awari("build", "--stones", 11, "--db", copy, status=1).stderr
    for message in done.stderr, refusal:
        assert "awari-04.awt: built from other values" in message and "awari-02.awt" in message
