"""Heavy work leaves the server for real worker processes."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from dtviz import progress, registry
from dtviz.engine import Dataset, Tree
from dtviz.session import pickling, screen
from dtviz.session.cores import on_every_core
from dtviz.session.elements import Control, Html, Player, walk
from dtviz.session.heavy import LIGHT_BYTES, HeavyError, heavy, only_light_work
from dtviz.session.links import settings_of
from dtviz.session.pool import Pool, Ticket
from dtviz.session.sources import Source
from dtviz.session.study import Study
from dtviz.session.uploads import open_table
from dtviz.tables import Table
from dtviz.text import DtvizError
from tests.pages import open_link

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pool():
    made = Pool(2)
    yield made
    for seat in made.seats:
        if seat.worker:
            seat.worker.stop()


def in_worker(pool, work, visitor="a", name=None):
    def job():
        heavy()
        yield os.getpid()
        yield work()

    return pool.run(job, Ticket(visitor, name or visitor, visitor), {})


def waiting_for(path):
    """A job that lasts until a file is there."""

    def work():
        while not path.exists():
            progress.report()
            time.sleep(0.01)

    return work


def test_a_job_runs_here_until_it_is_heavy_and_no_item_comes_twice(pool):
    def job():
        yield "light", os.getpid()
        heavy()
        yield "heavy", os.getpid()

    found = [(name, process == os.getpid()) for name, process in pool.run(job, Ticket("a", "a", "a"), {})]
    assert found == [("light", True), ("heavy", False)]


def test_a_job_that_nobody_wants_ends_and_its_worker_goes_on(pool, tmp_path):
    endless = in_worker(pool, waiting_for(tmp_path / "never"))
    process = next(endless)
    endless.close()
    assert list(in_worker(pool, lambda: 2 + 2)) == [process, 4]


def test_visitors_take_turns_are_told_so_and_share_a_worker_for_the_same_work(pool, tmp_path):
    first, second = (in_worker(pool, waiting_for(tmp_path / name), name) for name in "ab")
    busy = [next(first), next(second)]
    order = []

    def queued(threads, visitor, name):
        told = threading.Event()

        def wait():
            with progress.listening(lambda label, _: label == "progress.waiting" and told.set()):
                process, _ = in_worker(pool, int, visitor, name)
            order.append(visitor)
            return process

        waiting = threads.submit(wait)
        assert told.wait(20)
        return waiting

    with ThreadPoolExecutor() as threads:
        again, same, other = (queued(threads, *one) for one in (("a", "more"), ("c", "a"), ("d", "d")))
        (tmp_path / "b").touch()
        list(second)
        # The visitor who came last goes first: one has a job already, and the other wants what that job makes.
        assert (other.result(20), order) == (busy[1], ["d"])
        (tmp_path / "a").touch()
        list(first)
        assert again.result(20) == busy[0]
        assert same.result(20) in busy


def test_a_worker_that_dies_costs_only_its_own_job(pool, tmp_path):
    bystander = in_worker(pool, waiting_for(tmp_path / "go"), "b")
    next(bystander)
    with pytest.raises(DtvizError, match="stopped before it was done"):
        list(in_worker(pool, lambda: os._exit(1)))
    assert list(in_worker(pool, lambda: "again"))[1] == "again"
    (tmp_path / "go").touch()
    assert list(bystander) == [None]


def test_a_worker_that_dies_between_jobs_costs_none(pool):
    process_id, _ = in_worker(pool, int)
    worker = psutil.Process(process_id)
    worker.kill()
    psutil.wait_procs([worker], 10)
    assert list(in_worker(pool, lambda: "again"))[1] == "again"


def test_a_large_table_is_never_read_by_the_server_and_gives_the_same_page(pool, monkeypatch):
    monkeypatch.setattr(screen, "POOL", pool)
    content = b"x,y\n" + b"".join(
        b"%d.123456789012345,%s\n" % (n, b"ab"[n > 2000 :][:1]) for n in range(8000)
    )
    assert len(content) > LIGHT_BYTES
    state = open_link("/").state
    with monkeypatch.context() as here:
        here.setattr("dtviz.session.sources.read_table", None)
        state = screen.served_update("a", state, open_table(Source.uploaded("big.csv", content)))
        with screen.served("a", state, "", 0) as parts:
            theirs = list(parts)
        [depth] = [one for one in walk(theirs[0][1]) if isinstance(one, Control) and one.name == "max_depth"]
        assert screen.served_update("a", state, depth.on_change(2))[Study.max_depth] == 2

    def shown(parts):
        drawn = walk(content for place, content in parts if place != "link")
        return [
            one.markup if isinstance(one, Html) else one.parcel
            for one in drawn
            if isinstance(one, Html | Player)
        ]

    assert shown(theirs) == shown(screen.parts(state))
    assert "2 leaves" in str(shown(theirs))


def every_view(data):
    views = {"compare": "view", "predict": "show", "practice": "practice", "prune": "method"}
    for page in registry.TOPICS:
        chosen = (
            [f"&{views[page]}={one}" for one in settings_of(page)[views[page]].options]
            if page in views
            else [""]
        )
        yield from (f"/{page}?data={data}{more}" for more in chosen)


def test_every_part_of_every_page_can_leave_a_worker_and_takes_no_tree_or_table_along(monkeypatch):
    def refuse(self, _):
        raise AssertionError(f"a {type(self).__name__} was pickled")

    for kind in (Tree, Dataset, Table):
        monkeypatch.setattr(kind, "__reduce_ex__", refuse)
    pages = [open_link(link) for link in every_view("play_tennis")]
    for page in [*pages, pages[1].dialog("export"), pages[1].dialog("share")]:
        assert pickling.loads(pickling.dumps(page.state, {}), {}) == page.state
        parts = list(screen.parts(page.state))
        assert [place for place, _ in pickling.loads(pickling.dumps(parts, {}), {})] == [
            place for place, _ in parts
        ]


@pytest.mark.parametrize("link", ["/ensembles", "/practice?practice=sheets", "/prune?data=breast_cancer"])
def test_heavy_pages_say_so_and_an_ordinary_one_does_not(link):
    ordinary, state = open_link("/prune?data=iris").state, open_link(link).state
    with only_light_work():
        list(screen.parts(ordinary))
        with pytest.raises(HeavyError):
            list(screen.parts(state))


def test_a_commands_jobs_are_shared_and_one_that_a_worker_loses_is_done_again(monkeypatch, tmp_path):
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    own, died = os.getpid(), tmp_path / "died"

    def fatal():
        if os.getpid() != own:
            died.touch()
            os._exit(1)
        return "again"

    def last():
        deadline = time.monotonic() + 60
        while not died.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        return os.getpid()

    first, *rest = on_every_core([os.getpid, fatal, last])
    assert (first != own, died.exists(), rest) == (True, True, ["again", own])


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_does_not_reach_a_worker_that_is_starting():
    script = f"""
import psutil, time
from dtviz.session.worker import Worker
worker = Worker()
for _ in range(20):
    for child in psutil.Process().children():
        child.send_signal({signal.SIGINT:d})
    time.sleep(0.02)
print(*worker.run(lambda: ["alive"], {{}}))
worker.stop(wait=True)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (ended.stdout, ended.stderr) == ("alive\n", "")
