"""A tournament is true to its games: no round is missing, doubled or early."""

import json

from tests.simulator.ledger import Breach


def stored(world):
    rows = world.query("SELECT name, record FROM tournaments")
    return {name: json.loads(record) for name, record in rows}


def has_withdrawn(world, game, address):
    cup = stored(world).get(game.partition("-")[0], {})
    return any(
        e.get("left") and e["seat"].get("address") == address for e in cup.get("entrants", ())
    )


def check_tournaments(world):
    if world.ledger.lost_database:
        return
    for name, cup in stored(world).items():
        games = {g: each for g, each in world.ledger.games.items() if g.startswith(f"{name}-")}
        fixtures = [fixture for each in cup["rounds"] for fixture in each["fixtures"]]
        world.ledger.destroyed -= set(games)
        gone = world.ledger.destroyed  # Its result stands, or it is to start again.
        fixtures = [
            f for f in fixtures if f["game"] not in gone or not ("result" in f or cup["is_stalled"])
        ]
        if sorted([*(f["game"] for f in fixtures), *{*cup["annulled"]} - gone]) != sorted(games):
            raise Breach("a round was lost or doubled", f"{name} has the games {sorted(games)}")
        for number, each in enumerate(cup["rounds"], 1):
            tables = [f["players"] for f in each["fixtures"] if "replays" not in f]
            if (cup["format"], max(cup["setups"])) == ("league", "2"):  # Latecomers catch up.
                tables = [t for t in tables if not any("since" in cup["entrants"][i] for i in t)]
            seated = [index for table in tables for index in table]
            if len(seated) != len(set(seated)):
                raise Breach("a round was lost or doubled", f"{name} seats one twice in {number}")
        if cup["state"] in ("running", "over"):
            _check_results(world, cup, fixtures, games)


def _check_results(world, cup, fixtures, games):
    for fixture in fixtures:
        position = games[fixture["game"]].position
        places = list(position.match.result.places) if position.over else None
        entrants = [cup["entrants"][index]["seat"] for index in fixture["players"]]
        gone = [n for n, e in enumerate(entrants) if "address" in e and not position.addresses[n]]
        if (
            places
            and gone
            and "ruling" not in position.data
            and position.match.result.kind != "none"
        ):
            merit = [
                99 if n in gone else place for n, place in enumerate(places)
            ]  # Those are last.
            places = [1 + sum(other < own for other in merit) for own in merit]
        if fixture.get("result", {}).get("places") != places:
            raise Breach("a wrong table", f"{position.name} ended {places}, not as in {fixture}")
    is_playing = any(not games[fixture["game"]].position.over for fixture in fixtures)
    if is_playing != (cup["state"] == "running") and not cup["is_stalled"]:
        raise Breach("a tournament stalled", f"{cup['name']} is {cup['state']}")
    world.ledger.counts["looks at a tournament"] += 1
