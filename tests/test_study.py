import io
import json
import re
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import httpx
import numpy as np
import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy import stats

from brushwork.cli import run
from brushwork.errors import BrushworkError
from brushwork.study.app import create_app
from brushwork.study.chi_square import goodness_of_fit, independence, tail_probability
from brushwork.study.questionnaire import Design, Page, Question, Questionnaire
from brushwork.study.report import summarise
from brushwork.study.store import Store

TOLGAN_QUESTION_1 = {
    "MUNIT": [0, 0, 0, 0, 0, 0, 0, 0],
    "ChipGAN": [4, 6, 0, 9, 3, 12, 10, 12],
    "CycleGAN": [0, 0, 5, 5, 0, 0, 4, 0],
    "NST": [0, 4, 4, 1, 2, 4, 3, 2],
    "ours": [26, 20, 21, 15, 25, 14, 13, 16],
}
GREYS = {"alpha": 40, "beta": 120, "gamma": 200, "real": 0, "photos": 255}


@pytest.fixture
def folders(tmp_path):
    for name, grey in GREYS.items():
        (tmp_path / name).mkdir()
        for item in ("lake", "hill"):
            stem = item if name == "photos" else f"{item}__monet"
            Image.new("L", (grey + 8, grey + 8), grey).save(tmp_path / name / f"{stem}.jpg", comment=name)
    return [tmp_path / name for name in ("alpha", "beta", "gamma")], tmp_path / "real", tmp_path / "photos"


@pytest.fixture
def study(folders, tmp_path):
    questionnaire = Questionnaire(*folders)
    store = Store(tmp_path / "answers.sqlite", questionnaire.design)
    return TestClient(create_app(questionnaire, store)), store


def test_tolgans_table_gives_its_published_p(tmp_path, capsys):
    systems = list(TOLGAN_QUESTION_1)
    store = Store(tmp_path / "answers.sqlite", Design(systems, list("01234567"), [Question.STYLE]))
    for item, votes in enumerate(zip(*TOLGAN_QUESTION_1.values(), strict=True)):
        page = Page(Question.STYLE, str(item), systems, [], [])
        for participant, choice in enumerate(np.repeat(systems, votes)):
            store.add(str(participant), page, [int(system == choice) for system in systems])
    assert run(["study", "report", str(store.path), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    result = report["results"]["style"]
    assert report["participants"] == 30
    assert list(result["overall"].values()) == [0, 56, 14, 20, 150]
    assert result["independence"]["p"] == pytest.approx(1.69e-5, abs=0.005e-5)
    assert result["preference"]["p"] == pytest.approx(stats.chisquare([0, 56, 14, 20, 150]).pvalue, abs=0, rel=1e-9)
    assert run(["study", "report", str(store.path)]) == 0
    assert "df 21, p = 1.69e-05; rough" in capsys.readouterr().out


@settings(derandomize=True, deadline=None)
@given(st.floats(0, 1200), st.integers(1, 900))
def test_tail_probability_agrees_with_scipy(statistic, freedom):
    assert tail_probability(statistic, freedom) == pytest.approx(
        stats.chi2.sf(statistic, freedom), rel=1e-8, abs=1e-290
    )


def test_no_test_is_reported_without_data_for_it():
    assert goodness_of_fit([0, 0]) is None
    assert independence([[3, 0], [4, 0]]) is None


def test_participants_who_prefer_the_lightest_picture_are_counted_for_its_system(study):
    client, store = study
    places = set()
    for _ in range(2):
        page = client.get("/begin")
        while "Thank you" not in page.text:
            pictures = [Image.open(io.BytesIO(client.get(f"{page.url}{slot}.jpg").content)) for slot in range(4)]
            assert not any(name in page.text for name in ("alpha", "beta", "gamma", "lake"))
            assert all(picture.size == (768, 768) and "comment" not in picture.info for picture in pictures)
            *greys, reference = (picture.getpixel((9, 9))[0] for picture in pictures)
            assert reference == (255 if "like the photo" in page.text else 0)
            places.add(np.argmax(greys))
            answer = [round(grey / 40) for grey in greys] if "<select" in page.text else int(np.argmax(greys))
            page = client.post(page.url, data={"answer": answer})
    results = summarise(store).results
    assert len(places) > 1
    assert results["style"].overall == results["photo"].overall == {"alpha": 0, "beta": 0, "gamma": 4}
    assert results["rating"].overall == {"alpha": 1, "beta": 3, "gamma": 5}


def test_a_page_sent_twice_counts_once_and_bad_answers_not_at_all(study):
    client, store = study
    sitting = f"/sitting/{uuid4()}"
    for number, answer in ((0, 3), (0, []), (0, [0, 1]), (4, [1, 2]), (4, [1, 2, 11])):
        assert client.post(f"{sitting}/{number}/", data={"answer": answer}).status_code == 422
    assert client.post(f"{sitting}/6/", data={"answer": 0}).status_code == 404
    assert "not saved" in client.post(f"{sitting}/0/", data={"answer": 0}).text, "the page was never shown"
    assert not store.answers()
    client.get(f"{sitting}/0/")
    for answer in (0, 1):
        assert client.post(f"{sitting}/0/", data={"answer": answer}).url.path == f"{sitting}/1/"
    assert sum(summarise(store).results["style"].overall.values()) == 1


def test_answers_stored_in_format_1_are_counted_and_their_sitting_goes_on(folders, tmp_path):
    """Release 0.4.0 stored them: one whole sitting and three pages of another, always for the lightest picture."""
    path = shutil.copyfile(Path(__file__).parent / "stored/study-1.sqlite", tmp_path / "old.sqlite")
    questionnaire = Questionnaire(*folders)
    store = Store(path, questionnaire.design)
    before, report = store.answers(), summarise(store)
    assert [(each.answered, each.finished) for each in report.sittings] == [(6, True), (3, False)]
    assert [each.overall["photo"]["gamma"] for each in report.sittings] == [2, 1]
    assert report.results["rating"].overall == {"alpha": 1, "beta": 3, "gamma": 5}
    client = TestClient(create_app(questionnaire, store))
    page = client.post(f"/sitting/{report.sittings[1].participant}/")
    assert "Rate each picture" in client.post(page.url, data={"answer": 0}).text
    assert store.answers()[: len(before)] == before and summarise(store).sittings[1].answered == 4


def test_no_vote_is_taken_on_a_picture_damaged_since_the_start(study, folders, caplog):
    client, store = study
    page = client.get("/begin")
    for file in folders[0][0].iterdir():
        file.write_bytes(file.read_bytes()[:-20])
    refusal = client.post(page.url, data={"answer": 0})
    assert refusal.status_code == 500 and "alpha" not in refusal.text and "alpha" in caplog.text
    assert not store.answers()


def test_each_system_comes_first_equally_often(folders):
    questionnaire = Questionnaire(*folders)
    firsts = [page.systems[0] for participant in range(200) for page in questionnaire.pages(str(participant))]
    assert [firsts.count(system) for system in questionnaire.design.systems] == pytest.approx([400] * 3, abs=50)


def test_other_files_and_other_designs_are_refused(study, folders, tmp_path):
    _, store = study
    with pytest.raises(BrushworkError, match="other systems"):
        Store(store.path, Questionnaire(folders[0][:2], folders[1]).design)
    picture = folders[1] / "lake__monet.jpg"
    before = picture.read_bytes()
    with pytest.raises(BrushworkError, match="not a database"):
        Store(picture, store.design)
    assert picture.read_bytes() == before
    database = sqlite3.connect(store.path)
    database.execute("PRAGMA user_version = 99")
    database.close()
    with pytest.raises(BrushworkError, match="newer"):
        Store(store.path)


def test_folders_that_cannot_make_a_study_are_named(folders):
    results, real, photos = folders
    with pytest.raises(BrushworkError, match="two or more"):
        Questionnaire(results[:1], real)
    with pytest.raises(BrushworkError, match="in common"):
        Questionnaire([results[0], photos], real)
    (photos / "lake.jpg").unlink()
    with pytest.raises(BrushworkError, match="no photo for the result lake__monet"):
        Questionnaire(*folders)
    Image.new("L", (8, 8)).save(results[0] / "hill__monet.png")
    with pytest.raises(BrushworkError, match="png are the same item"):
        Questionnaire(results, real)


def test_the_served_study_refuses_other_sites_and_keeps_an_answer_through_a_kill(folders, tmp_path):
    arguments = ["study", "serve", *map(str, folders[0]), "--real", str(folders[1]), "--port", "0"]
    program = [sys.executable, "-c", "from brushwork.cli import main; main()"]
    with subprocess.Popen([*program, *arguments], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with httpx.Client(base_url=address, follow_redirects=True, trust_env=False, timeout=60) as client:
                page = client.get("/begin").url
                assert client.post(page, data={"answer": 0}, headers={"Origin": "http://other.test"}).status_code == 403
                assert client.post(page, data={"answer": 0}).status_code == 200
        finally:
            server.kill()
    assert sum(answer.value for answer in Store(tmp_path / "study.sqlite").answers()) == 1
