import csv
import json
import time
from concurrent.futures import ThreadPoolExecutor

import PIL.Image
import pytest

from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Loaded
from facesynth.base.processes import run_all
from facesynth.base.progress import silent
from facesynth.cli import main
from facesynth.evaluation.experiment import evaluate
from facesynth.evaluation.figures import error_figure
from facesynth.evaluation.protocol import Protocol
from facesynth.evaluation.results import Score, error_by_pose, summarize, table
from facesynth.evaluation.saving import save_scores
from facesynth.inspection.style import style_of
from facesynth.learning.job import Job
from facesynth.methods import method_named
from tests.engine.methods.paper.blobs import line, small, spots

QUICK = ["--pixels", "400", "--align", "off", "--keep-all", "--workers", "1"]


def jobs():
    parameters = small(align=False, keep_all=True)
    return {f"{n} photos": Job(Loaded(line(n).photos.photos), parameters) for n in (4, 5)}


def score(person, mse, pose=0.5, photo="a.jpg"):
    return Score(person, photo, pose, "fade", Protocol.BLIND, mse, 20.0, 0.5)


@pytest.fixture
def database(tmp_path):
    for person in (1, 2):
        folder = tmp_path / "database" / f"Person{person:02}"
        folder.mkdir(parents=True)
        for i, pan in enumerate((-30, -15, 0, 15)):
            image = PIL.Image.fromarray(spots(pan / 30, person / 2))
            image.save(folder / f"person{person:02}1{i:02}+0{pan:+}.jpg", quality=95)
    return str(tmp_path / "database")


def test_processes_started_from_a_thread_give_the_scores_of_one_process():
    fractions = []
    with ThreadPoolExecutor(1) as thread:
        asked = jobs(), ["flow", "fade"], Protocol, lambda _, done: fractions.append(done), 2
        scores = thread.submit(evaluate, *asked).result()
    assert scores == evaluate(jobs(), ["fade", "flow"], workers=1)
    assert len(scores) == (2 + 3) * 2 * 2
    assert 0 == min(fractions) < max(fractions) <= 1


@pytest.mark.parametrize("workers", [1, 2])
def test_cancelling_stops_tasks_that_would_never_end(workers, tmp_path):
    started, stopped = tmp_path / "started", tmp_path / "stopped"

    def endless(report):
        started.touch()
        try:
            while True:
                report("", 0)
                time.sleep(0.01)
        finally:
            stopped.touch()

    def cancel(doing, fraction):
        if started.exists():
            raise InterruptedError

    with pytest.raises(InterruptedError):
        run_all([endless] * 20, "", cancel, workers)
    assert any(stopped.exists() or time.sleep(0.02) for _ in range(1500))
    assert run_all([lambda report: 7], "", silent, workers) == [7]


def test_a_refusal_in_a_task_reaches_the_caller():
    with pytest.raises(FaceSynthError, match="at least three"):
        evaluate({"": Job(Loaded(line(2).photos.photos))}, workers=1)


def test_each_person_counts_once_in_the_mean_and_the_spread():
    (summary,) = summarize([score("a", 10), score("a", 30), score("b", 40)])
    assert (summary.mse, summary.people, summary.photos) == (30, 2, 3)
    assert "30.0 ± 14.1" in table([summary])
    assert "±" not in table(summarize([score("a", 10)]))


def test_error_by_pose_averages_people():
    scores = [score("a", 10, 0.75), score("a", 2, 0.25), score("b", 4, 0.26)]
    assert list(error_by_pose(scores, Protocol.BLIND)["fade"].items()) == [(0.25, 3), (0.75, 10)]


def test_a_file_name_stays_text_in_a_spreadsheet(tmp_path):
    save_scores([score("", 1.5, photo="=1+1 é.jpg")], tmp_path / "scores.csv")
    (row,) = csv.DictReader((tmp_path / "scores.csv").read_text("utf-8-sig").splitlines())
    assert (row["photo"], row["protocol"], row["mse"]) == ("'=1+1 é.jpg", "blind", "1.5")


def test_the_command_scores_everyone_in_a_database(database, tmp_path, capsys):
    out, plot = tmp_path / "scores.json", tmp_path / "errors.svg"
    methods = ["--method", "flow", "--method", "fade"]
    files = ["--out", str(out), "--plot", str(plot)]
    assert main(["evaluate", database, "--json", *methods, *files, *QUICK]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert {(row["method"], row["protocol"], row["people"]) for row in rows} == {
        (method, protocol, 2) for method in ("fade", "flow") for protocol in ("paper", "blind")
    }
    assert all(row["mse"] > 0 for row in rows)
    assert len(json.loads(out.read_text())) == 2 * 2 * 4
    assert "Cross-fade" in plot.read_text()


def test_the_command_takes_one_person_and_one_protocol(database, capsys):
    chosen = ["--person", "2", "--protocol", "blind", "--method", "fade"]
    assert main(["evaluate", database, *chosen, *QUICK]) == 0
    _, _, row = capsys.readouterr().out.splitlines()
    assert row.split()[1:4:2] == ["fade", "blind"]
    assert "±" not in row


def test_the_command_refuses_a_bad_output_before_any_work(tmp_path, capsys):
    assert main(["evaluate", "--out", str(tmp_path / "scores.txt")]) == 1
    assert ".csv or .json" in capsys.readouterr().err


def test_a_method_is_plotted_in_the_style_that_the_window_uses():
    scores = [Score("", "1", 0.5, name, Protocol.BLIND, 9, 30, 1) for name in ("fade", "paper")]
    lines = error_figure(scores).axes[0].lines
    assert [line.get_color() for line in lines] == [
        style_of(method_named(score.method)).colour for score in scores
    ]
