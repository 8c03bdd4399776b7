"""A command's results follow `--language`, else LANGUAGE, else the locale."""

import pytest


@pytest.mark.parametrize(
    ("option", "settings", "start"),
    [
        ([], {"LANGUAGE": "de:fr", "LANG": "ko_KR.UTF-8"}, "Erreur"),
        ([], {"LANG": "ko_KR.UTF-8"}, "오류"),
        ([], {"LC_ALL": "C", "LANG": "ko_KR.UTF-8"}, "Error"),
        (["--language", "ko"], {"LANGUAGE": "fr"}, "오류"),
        (["--language=en"], {"LANGUAGE": "fr"}, "Error"),
        (["--language", "de"], {}, "Error: There is no language 'de'. Choose one of en, fr, ko."),
        (["--language"], {}, "Error: --language needs a language"),
    ],
)
def test_results_are_in_the_language_asked_for(cli, monkeypatch, option, settings, start):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, settings.get(name, ""))
    assert cli("check", "red camle", "--card", "red", *option).err.startswith(start)
