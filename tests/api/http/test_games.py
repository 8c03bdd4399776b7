from magicfold.games.catalog import GAME_NAMES


def test_the_catalog_lists_modes_options_and_components(client):
    games = client.get("/v1/games").json()["games"]
    assert tuple(game["name"] for game in games) == GAME_NAMES
    assert games[1]["modes"][1]["players"] == [2, 3, 4, 5]
    assert games[1]["options"]["deck"]["enum"] == ["basic", "expert"]
    for name in GAME_NAMES:
        assert client.get(f"/v1/games/{name}/components").json()["version"] == 1


def test_the_scorer_explains_each_card(client):
    request = {"cards": ["4 Homesteaders", "Holy Empire Tale 1"], "rivals": [["2 Castle"]]}
    score = client.post("/v1/games/fairy-tale/score", json=request).json()
    assert (score["total"], [line["points"] for line in score["lines"]]) == (22, [16, 6])
    refusal = client.post("/v1/games/fairy-tale/score", json={"cards": ["Castel"]})
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (400, "unknown_card")


def test_the_odds_say_what_can_be_cast(client):
    request = {"dice": ["skull", "pumpkin", "bat"], "hand": ["Happynum", "crow+crow"]}
    odds = client.post("/v1/games/voodoo/odds", json=request).json()
    assert odds["castable"] == ["Happynum"]
    assert odds["rerolls"]


def test_the_scorer_takes_an_owners_card_file_and_says_when_it_uses_stand_ins(client):
    def scored(**more):
        return client.post("/v1/games/fairy-tale/score", json={"cards": ["Demon"], **more}).json()

    assert scored()["stand_ins"] == ["Demon"]
    ours = client.get("/v1/games/fairy-tale/components/file").text
    mine = "\n".join(line for line in ours.splitlines() if not line.startswith("stand_in"))
    mine = mine.replace('"Castle"', '"Burg"')
    assert scored(components=mine)["stand_ins"] == []
    checked = client.post("/v1/games/fairy-tale/components", json={"components": mine})
    assert "Burg" in [card["name"] for card in checked.json()["cards"]]
