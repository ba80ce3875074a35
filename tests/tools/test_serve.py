"""`awari serve` as a program that calls its API sees it. tests/web drives the page."""

import gzip
import http.client
import json
import os
import random
import resource
import select
import shlex
import shutil
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from urllib.parse import urlencode, urlsplit

import pytest

# Small boards throughout, so that the sanitizer builds solve little in memory.
ENDING = "1-0-2-0-0-1-0-1-0-2-0-1-21-19-S"
ZODI_EXAMPLE = "0 1 4 19 4 2 1 1 3 0 1 0"
needs_no_sanitizer = pytest.mark.skipif(
    os.environ.get("AWARI_BUILD_TYPE") == "Sanitize",
    reason="the sanitizers need address space and descriptors of their own",
)


class Server:
    def __init__(self, process):
        self.process = process
        self.address = urlsplit(process.stdout.readline().strip())
        assert self.address.port, process.stderr.read()

    def connect(self):
        return http.client.HTTPConnection(self.address.netloc, timeout=120)

    def socket(self, first_bytes=b""):
        connection = socket.create_connection(("127.0.0.1", self.address.port), timeout=120)
        connection.sendall(first_bytes)
        return connection

    def send(self, method, path, body=None, headers={}):
        with closing(self.connect()) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response, response.read()

    def __call__(self, call, body=None, status=200, **parameters):
        method = "GET" if body is None else "POST"
        response, text = self.send(method, f"/api/{call}?{urlencode(parameters)}", body)
        assert response.status == status, text
        assert response.headers["Content-Type"] == "application/json"
        return json.loads(text)


@contextmanager
def serving(awari, *options, **settings):
    with awari.start("serve", "--port", 0, *options, **settings) as process:
        try:
            yield Server(process)
        finally:
            process.send_signal(signal.SIGINT)
            status = process.wait(60)
        assert status == 0, process.stderr.read()


@pytest.fixture
def server(awari, tables):
    with serving(awari, "--db", tables) as running:
        yield running


@pytest.mark.parametrize("rules", ["awari", "zodi", "oware"])
def test_query_answers_as_the_command_does(awari, tables, server, rules):
    common = ("--db", tables, "--rules", rules)
    for position in (ENDING, "0 0 1 0 2 0 1 0 0 1 0 1", ENDING + " moves Cb"):
        values = awari.json("query", "--file", "-", "--values-only", *common, input=position)
        assert server("query", position=position, rules=rules, best=0) == values
    if rules != "oware":  # where a search has a say, two runs may differ
        answer = awari.json("query", ENDING, "--line", *common)
        assert server("query", position=ENDING, rules=rules, line=1) == answer


def test_rules_come_from_the_request_then_the_form_then_the_fallback(server):
    oware_only = "0 | 21 19 | 1 0 0 2 0 1 0 3 0 0 1 0"
    assert server("game", position=ENDING)["rules"] == "awari"
    assert server("game", position=ENDING, fallback="zodi")["rules"] == "zodi"
    assert server("game", position=oware_only, fallback="zodi")["rules"] == "oware"
    assert server("game", position=oware_only, rules="zodi")["rules"] == "zodi"


def test_a_game_says_where_each_stone_goes(server):
    game = server("game", position=ZODI_EXAMPLE + " moves D", rules="zodi")
    assert game["frames"][0]["refusals"] == ["Pit A is empty."] + [None] * 5
    assert game["plies"][0]["text"] == "D(19) 7"
    assert game["plies"][0]["path"] == [*range(4, 12), 0, 1, 2, *range(4, 12)]
    assert game["plies"][0]["taken"] == [11, 10, 9]


def test_the_paths_of_a_random_game_lead_from_each_frame_to_the_next(server):
    chance, moves = random.Random(5), ""
    game = server("game", position="startpos")
    while not game["frames"][-1]["ending"]:
        refusals = zip("ABCDEF", game["frames"][-1]["refusals"])
        moves += chance.choice([letter for letter, refusal in refusals if not refusal])
        game = server("game", position="startpos moves " + moves)
    assert len(game["plies"]) > 30
    for before, ply, after in zip(game["frames"], game["plies"], game["frames"][1:]):
        pits = [n + ply["path"].count(pit) for pit, n in enumerate(before["pits"])]
        assert sum(pits[pit] for pit in ply["taken"]) == ply["captured"]
        emptied = [ply["pit"], *ply["taken"]]
        assert [0 if pit in emptied else n for pit, n in enumerate(pits)] == after["pits"]
        assert sum(after["pits"] + after["stores"]) == 48


@pytest.mark.parametrize("rules", ["awari", "zodi", "oware"])
@pytest.mark.parametrize("goal", ["win", "draw"])
def test_a_dealt_ending_is_proved_and_can_be_spoilt(server, rules, goal):
    for seed in range(5):
        dealt = server("practice", rules=rules, goal=goal, stones=7 + seed % 2, seed=seed)
        answer = server("query", position=dealt["position"], rules=rules, best=0, words=1)
        assert (answer["result"], answer["over"]) == (goal, False)
        assert answer["stones"] == 7 + seed % 2
        assert {move["result"] for move in answer["moves"]} - {goal, None}


def test_a_saved_game_reads_back_and_is_reviewed_as_the_command_does(awari, tables, server):
    position = ENDING + " moves CbF"
    name = 'Ama "<b>" \\ Ébo'
    record = server("record", position=position, south=name)["record"]
    replay = server("replay", record.encode())
    assert replay["games"][0]["South"] == name
    assert replay["game"] == server("game", position=position)

    moves = []
    while len(moves) < 3:
        moves += server("review", record.encode(), **{"from": len(moves)})["moves"]
    expected = awari.json("review", "-", "--db", tables, input=record)["moves"]
    assert [move["loss"] for move in moves] == [move["loss"] for move in expected]
    assert moves[0]["before"]["margin"] == 21 - 19 + expected[0]["before"]["value"]


def test_a_record_may_be_longer_than_an_address_and_of_any_type(server):
    record = "{" + "a long comment " * 5000 + "} 1. F f 2. F"
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    replay = json.loads(server.send("POST", "/api/replay", record, form)[1])
    assert len(replay["game"]["plies"]) == 2
    assert "empty" in replay["fault"]


def test_tables_are_used_as_they_appear_and_damage_is_named(awari, tables, tmp_path):
    folder = tmp_path / "new"
    folder.mkdir()
    with serving(awari, "--db", folder) as server:
        shelf = server("tables")
        assert (shelf["tables"], shelf["covered"], shelf["next"]["stones"]) == ([], 16, 17)
        assert "--stones 17" in shelf["next"]["command"]
        assert server("query", position="1 0 0 0 0 1 1 0 0 0 0 1")["exact"]

        shutil.copytree(tables, folder, dirs_exist_ok=True)
        stats = awari.json("stats", "--rules", "awari", "--db", folder)
        assert server("tables")["tables"] == stats["tables"]

        (folder / "awari-08.awt").write_bytes(b"cut short")
        shelf = server("tables")
        assert "awari-08.awt" in shelf["tables"][8]["error"]
        assert shelf["covered"] == 7 and shelf["next"]["command"].endswith("--repair")
        assert "awari-08.awt" in server("query", position=ENDING, status=500)["error"]


def test_the_next_build_can_be_run_anywhere_and_costs_what_a_dry_run_says(awari, tables):
    with serving(awari, "--db", f"./{tables.name}", cwd=tables.parent) as server:
        shelf = server("tables", cost=1)
    assert shelf["folder"] == str(tables.resolve())
    assert shlex.split(shelf["next"]["command"])[-2:] == ["--db", shelf["folder"]]
    cost, stones = shelf["next"]["cost"], shelf["next"]["stones"]
    plan = awari.json("build", "--dry-run", "--stones", stones, "--db", tables)
    assert (cost["memory"], cost["disk"], cost["refusal"]) == (plan["memory"], plan["disk"], None)
    assert cost["seconds"] > 0


def test_a_replay_has_the_first_move_number_and_the_doubts_of_the_command(awari, server):
    for record in ["31. F+2 f", '[Variant "Kalah"]\n31. F f']:
        replay = server("replay", record.encode())
        assert replay["first_number"] == 31
        assert replay["doubt"] in awari("review", "-", "--nodes", 1, input=record).stderr
    assert server("replay", b"F f")["doubt"] is None


def test_the_page_is_told_the_servers_rules(awari):
    with serving(awari, "--rules", "zodi") as server:
        assert b'data-rules="zodi"' in server.send("GET", "/")[1]


def test_a_table_that_is_replaced_is_not_answered_from(awari, tables, tmp_path):
    folder = shutil.copytree(tables, tmp_path / "copy")
    with serving(awari, "--db", folder) as server:
        assert server("query", position=ENDING, best=0)["exact"]
        (folder / "awari-08.awt").write_bytes(b"cut short")
        assert "awari-08.awt" in server("query", position=ENDING, status=500)["error"]
        awari("build", "--repair", "--stones", 8, "--db", folder)
        assert server("query", position=ENDING, best=0)["exact"]


def test_bad_requests_get_the_cause(server):
    for call, parameters, cause in [
        ("query", {}, "position is missing"),
        ("query", {"position": "1 2 3"}, "3"),
        ("query", {"position": "9 " * 12}, "48"),
        ("query", {"position": b"\xff\x00"}, "\ufffd"),
        ("query", {"position": "startpos moves AaA"}, "empty"),
        ("query", {"position": ENDING, "rules": "chess"}, "chess"),
        ("query", {"position": ENDING, "best": "maybe"}, "best"),
        ("query", {"position": ENDING, "time": "-1s"}, "time"),
        ("move", {"position": ENDING, "level": 6}, "level"),
        ("move", {"position": "0 0 0 0 0 0 1 0 0 0 0 0"}, "over"),
        ("practice", {"stones": 30}, "tables go up to 16"),
        ("practice", {"stones": 1, "goal": "draw"}, "another size"),
        ("practice", {"goal": "loss"}, "goal"),
        ("replay", {"body": b"F f", "game": 2}, "game"),
        ("review", {"body": b"F f", "from": 3}, "from"),
        ("review", {"body": b""}, "record"),
    ]:
        assert cause in server(call, status=400, **parameters)["error"]


def test_requests_that_are_out_of_bounds_are_refused_in_json(server):
    packed = {"Content-Encoding": "gzip"}
    chunked = {"Transfer-Encoding": "chunked"}
    for status, *request in [
        (404, "GET", "/api/nothing"),
        (404, "GET", "/../CMakeLists.txt"),
        (405, "POST", "/api/query", "x"),
        (405, "GET", "/api/review"),
        (400, "GET", "/api/tables", "a body"),
        (400, "POST", "/api/replay", gzip.compress(b"F f"), packed),
        (400, "POST", "/api/replay", b"1\r\nF\r\n0\r\n\r\n", chunked),
        (413, "POST", "/api/replay", "F" * (2**20 + 1)),
        (414, "GET", "/api/query?position=" + "1" * 9000),
        (414, "GET", "/api/query?position=" + "1" * 90_000),
        (431, "GET", "/", None, {"Cookie": "x" * 40_000}),
        (431, "GET", "/", None, {f"Header-{number}": "x" for number in range(4000)}),
        (400, "POST", "/api/replay", "F f", {"Content-Length": "three"}),
    ]:
        response, text = server.send(*request)
        assert response.status == status, request[:2]
        assert json.loads(text)["error"]


def test_it_listens_on_loopback_and_refuses_a_foreign_host(server):
    assert server.address.hostname == "127.0.0.1"
    for host, status in [
        ("localhost:1234", 200),
        ("[::1]:80", 200),
        ("example.test", 403),
        ("localhost.example.test", 403),
        ("127.0.0.1.example.test", 403),
    ]:
        for path in ("/", "/api/tables"):
            assert server.send("GET", path, None, {"Host": host})[0].status == status


def test_the_body_of_a_refused_request_is_not_taken_for_another(server):
    inner = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
    head = b"POST /api/nothing HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
    with server.socket(head % len(inner)) as connection:
        refusal = http.client.HTTPResponse(connection)
        refusal.begin()
        assert refusal.status == 404 and refusal.read()
        with pytest.raises(ConnectionError):
            connection.sendall(inner)
            http.client.HTTPResponse(connection).begin()


def test_one_connection_takes_a_head_a_pipeline_and_a_body_that_asks_to_continue(server):
    request = b"%s HTTP/1.1\r\nHost: localhost\r\n%s\r\n"
    asks = b"Expect: 100-continue\r\nContent-Length: 3\r\nConnection: close\r\n"
    pipeline = request % (b"HEAD /", b"") + request % (b"POST /api/replay", asks)
    with server.socket(pipeline) as connection, connection.makefile("rb") as replies:
        assert replies.readline() == b"HTTP/1.1 200 OK\r\n"
        assert int(http.client.parse_headers(replies)["Content-Length"]) > 1000
        assert replies.readline() == b"HTTP/1.1 100 Continue\r\n"
        connection.sendall(b"F f")
        assert len(json.loads(replies.read().splitlines()[-1])["game"]["plies"]) == 2


@pytest.mark.parametrize("opening", [b"GET /", b"GET / HTTP/1.1\r\nCookie: "])
def test_an_endless_head_is_cut_off_long_before_its_end(server, opening):
    with server.socket(opening) as connection, pytest.raises(ConnectionError):
        for _ in range(64):
            connection.sendall(b"x" * 2**20)
    assert server.send("GET", "/")[0].status == 200


def test_bare_line_feeds_are_refused_and_not_waited_on(server):
    with server.socket(b"GET / HTTP/1.1\nHost: localhost\n\n") as connection:
        assert connection.recv(12) == b"HTTP/1.1 400"


@needs_no_sanitizer
def test_too_few_descriptors_are_named_at_the_start(awari):
    done = awari("serve", "--port", 0, status=1, **limited(resource.RLIMIT_NOFILE, 10))
    assert done.stdout == "" and "open files" in done.stderr


def limited(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


SLOW_OPENINGS = [
    b"",
    b"GET / HT",
    b"POST /api/replay HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900\r\n\r\nF",
]


@pytest.mark.parametrize("descriptors, kept", [(1024, 100), (128, 63)])
def test_slow_clients_hold_up_neither_a_request_nor_ctrl_c(awari, descriptors, kept):
    with ExitStack() as still_connected:
        with serving(awari, **limited(resource.RLIMIT_NOFILE, descriptors)) as server:
            slow = [server.socket(SLOW_OPENINGS[number % 3]) for number in range(100)]
            for connection in slow:
                still_connected.enter_context(connection)
            assert server("query", position=ENDING, best=0)["exact"]
            # The answer did not wait for their time to run out. Only the oldest made room.
            assert len(select.select(slow, [], [], 0)[0]) <= 100 - kept
            assert kept == 100 or select.select(slow[:1], [], [], 5)[0]


def test_a_request_that_trickles_in_runs_out_of_time(server):
    with server.socket(b"GET / HTTP/1.1\r\nCookie: ") as connection:
        with pytest.raises(ConnectionError):
            for _ in range(150):
                connection.sendall(b"x")
                time.sleep(0.2)


@needs_no_sanitizer
def test_it_refuses_to_start_with_too_little_memory_and_works_with_what_it_asks_for(awari):
    done = awari("serve", "--port", 0, status=1, **limited(resource.RLIMIT_AS, 400_000 << 10))
    assert done.stdout == "" and "ulimit -v 1048576" in done.stderr

    def huge_stacks():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_STACK, (2**27, 2**27))

    done = awari("serve", "--port", 0, status=1, preexec_fn=huge_stacks)
    assert done.stdout == "" and "cannot start the server's" in done.stderr

    with serving(awari, **limited(resource.RLIMIT_AS, 2**30)) as server:
        for rules in ("awari", "zodi", "oware"):
            assert server("query", position="2 " * 12, rules=rules, time="10ms")["best"]


def test_it_says_so_when_its_port_is_taken(awari, server):
    assert "taken" in awari("serve", "--port", server.address.port, status=1).stderr


def test_a_crowd_of_searches_starves_neither_lookups_nor_ctrl_c(awari, tables):
    search = "/api/query?position=startpos&time=1h"
    with ThreadPoolExecutor(30) as pool:
        with serving(awari, "--db", tables, "--searches", 1) as server:
            crowd = [pool.submit(server.send, "GET", search) for _ in range(30)]
            # One runs and 23 wait. The rest are turned away at once.
            refused = islice(as_completed(crowd), 6)
            assert [request.result()[0].status for request in refused] == [503] * 6
            assert server("query", position=ENDING, best=0)["exact"]
            assert not server("query", position="startpos", time=0)["exact"]
            assert server.send("GET", "/")[0].status == 200
            assert sum(not request.done() for request in crowd) >= 20
        # Ctrl-C has refused those that waited, and not let each have its turn.
        statuses = [request.result()[0].status for request in crowd]
        assert 1 <= statuses.count(200) <= 3 and set(statuses) == {200, 503}
