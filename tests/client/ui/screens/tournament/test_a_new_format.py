import json

from eightoff.shared.tournament.formats.table import FORMATS
from tests.shared.tournament.sprint import Sprint


def test_a_line_in_the_table_reaches_the_window_the_pages_and_the_exports(ui, monkeypatch):
    monkeypatch.setitem(FORMATS, "sprint", Sprint())
    ui.host(tournament=True)
    ui.push("plan")
    ui.keys("tab left")
    ui.push("save")
    world, code = ui.world, ui.go.visit.session.code
    bo, cy = world.join("Bo", code), world.join("Cy", code)
    ui.wait()
    ui.push("start")
    ui.wait(4)
    cy.win()
    bo.give_up()
    ui.wait()

    moves = cy.game.moves
    assert {"Cy won", str(moves)} <= set(ui.text.splitlines())
    csv = world.get(f"/{code}/standings.csv", language="da").body.decode("utf-8-sig")
    lines = [line.rsplit(";", 2)[0] for line in csv.splitlines()]  # less the title and the date
    assert lines == ["Placering;Navn;Træk;Status", f"1;Cy;{moves};", "2;Bo;0;"]
    assert f"<b>{moves}</b>" in world.get(f"/{code}/print").body.decode()
    (column,) = json.loads(world.get(f"/{code}/state.json").body)["summary"]["columns"]
    assert (column["brief"], [c[0] for c in column["cells"]]) == ({"text": "Moves"}, [moves, 0])
