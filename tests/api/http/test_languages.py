"""Each request is answered in its own language."""

import pytest

TYPO = {"card": "red camle"}


@pytest.mark.parametrize(
    ("headers", "code", "words"),
    [
        ({}, "en", "Did you mean"),
        ({"Accept-Language": "de, en;q=0.5, fr-CA;q=0.8"}, "fr", "Vouliez-vous dire"),
        ({"Accept-Language": "ko;q=0, fr;q=x, *, ../fr"}, "en", "Did you mean"),
        ({"Accept-Language": "fr", "Cookie": "magicfold_language=ko"}, "ko", "혹시"),
    ],
)
def test_the_switch_comes_before_the_browsers_wish(client, headers, code, words):
    answer = client.post("/v1/solve", json=TYPO, headers=headers)
    assert answer.headers["Content-Language"] == code
    assert answer.json()["error"]["code"] == "unknown_symbol"
    assert words in answer.json()["error"]["message"]


def test_json_keeps_its_notation_in_any_language(client):
    asked = {"face": "빨간 낙타", "card": "chameau rouge"}
    verdict = client.post("/v1/check", json=asked, headers={"Accept-Language": "fr"}).json()
    assert (verdict["verdict"], verdict["card"], verdict["face"]) == ("match", *["red camel"] * 2)


def test_a_phone_keeps_its_catalogue_until_the_language_changes(client):
    path = "/static/lib/catalogue.js"
    french = client.get(path, headers={"Accept-Language": "fr", "Authorization": ""})
    kept = {"If-None-Match": french.headers["ETag"]}
    assert client.get(path, headers={"Accept-Language": "fr", **kept}).status_code == 304
    assert "언어" in client.get(path, headers={"Accept-Language": "ko", **kept}).text


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "The name can have at most"), ("fr", "Le nom"), ("ko", "이름은")],
)
def test_the_page_is_told_a_fault_without_a_fields_name(client, language, words):
    asked = {"token": "t", "name": "x" * 5000}

    def refusal(**headers):
        answer = client.post("/v1/session", json=asked, headers=headers)
        return answer.json()["error"]["message"]

    assert refusal(Prefer="plain-words", **{"Accept-Language": language}).startswith(words)
    assert refusal().startswith('"name": ')
