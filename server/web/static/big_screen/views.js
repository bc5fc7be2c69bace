// Each view turns the server's state into pages. Places are shown as given, never worked out.

const PACK = 52;
const MOST_ROUNDS = 12; // of points across a big screen; the printable page has them all

const cell = (className, text) => element("span", className, String(text ?? ""));
const line = (className, ...cells) => element("div", `line ${className}`, cells);
const subhead = (text) => () => line("subhead", cell("name", text));
const hasLeft = (row) => row.state === "withdrawn" || row.state === "disqualified";
const byPlayer = (tournament) => new Map(tournament.standings.map((row) => [row.player, row]));

function notice(view, ...content) {
  return [{ view, build: () => element("div", "notice", content) }];
}

function checkInPages({ tournament, checked_in }, room) {
  const lines = tournament.standings
    .filter((row) => !hasLeft(row))
    .sort((a, b) => a.name.localeCompare(b.name, language))
    .map((row) => () => {
      const here = checked_in.includes(row.player);
      return line(here ? "here" : "faint", cell(here ? "tick" : "ring"), cell("name", row.name));
    });
  if (!lines.length) return notice("check_in", cell("", say("nobody")));
  return paginate("check_in", [{ groups: [{ lines }] }], 10.5, room);
}

function countdownPages() {
  return notice("countdown", cell("", say("getReady")), element("b", "count", ""));
}

function standingsPages({ tournament }, room) {
  const { plan, standings, played, next } = tournament;
  const series = plan.format === "series";
  const scored = Math.max(0, ...standings.map((row) => row.points.length));
  const rounds = [...Array(scored).keys()].slice(room ? -MOST_ROUNDS : 0);
  const points = (make) => rounds.length > 0 && element("span", "points", rounds.map(make));
  const reached = ({ reached: number }) => {
    const round = [...played, next].find((r) => r?.number === number && r.kind !== "race_off");
    return round ? roundName(round, plan) : "";
  };
  const head = () =>
    line(
      "head",
      cell("place"),
      cell("name", say("name")),
      points((index) => cell("", `R${index + 1}`)),
      series ? cell("total", say("total")) : cell("reached", say("reached")),
    );
  const lines = standings.map((row) => () => {
    const made = line(
      hasLeft(row) ? "faint" : row.place === 1 ? "leader" : "",
      cell("place", row.place ?? "–"),
      cell("name", row.name),
      hasLeft(row) && cell("tag", say(row.state)),
      points((i) => element(row.discarded.includes(i) ? "s" : "span", "", decimal(row.points[i] ?? ""))),
      series ? cell("total", decimal(row.total ?? "")) : cell("reached", reached(row)),
    );
    made.dataset.player = row.player;
    made.dataset.place = row.place ?? "";
    return made;
  });
  if (!lines.length) return notice("standings", cell("", say("nobody")));
  const width = series ? 15.5 + 2.1 * rounds.length : 19;
  return paginate("standings", [{ head, groups: [{ lines }] }], width, room);
}

function bracketPages({ tournament }, room) {
  const { plan, played, next } = tournament;
  const rows = byPlayer(tournament);
  const sections = [];
  for (const round of next ? [...played, next] : played) {
    const coming = round === next;
    const entry = ({ player, place, advanced }, bye) => () => {
      const row = rows.get(player) ?? { name: "?" };
      const open = coming || bye;
      const won = round.kind === "final" && place === 1;
      const absent = !open && place == null;
      return line(
        `entry ${won ? "leader" : advanced ? "here" : open ? "" : "faint"}`,
        !coming && cell("place", bye ? "" : (place ?? "–")),
        cell("name", row.name),
        hasLeft(row) ? cell("tag", say(row.state)) : absent && cell("tag", say("noShow")),
        advanced && cell("tick"),
      );
    };
    const groups = round.heats.map((heat, index) => ({
      head: round.heats.length > 1 ? subhead(say("heat", index + 1)) : null,
      lines: heat.map((result) => entry(result, false)),
    }));
    const byes = round.byes.map((player) => entry({ player, advanced: !coming }, true));
    if (byes.length) groups.push({ head: subhead(say("byes")), lines: byes });
    const head = () => line(coming ? "title coming" : "title", cell("name", roundName(round, plan)));
    sections.push({ head, groups });
  }
  return paginate("bracket", sections, 10.5, room);
}

function livePages({ tournament, runners }, room) {
  const rows = byPlayer(tournament);
  const entry = (runner) => () => {
    const fill = cell("fill");
    fill.style.width = `${(100 * runner.home) / PACK}%`;
    const figure = {
      racing: () => runner.home,
      finished: () => finishText(runner.time_ms ?? 0),
    }[runner.state];
    return line(
      `runner ${runner.state}`,
      cell("place", runner.place),
      cell("name", rows.get(runner.player)?.name ?? "?"),
      element("span", "bar", [fill]),
      cell("figure", figure ? figure() : say(runner.state)),
    );
  };
  const heats = [...new Set(runners.map((runner) => runner.heat))].sort((a, b) => a - b);
  const groups = heats.map((heat) => ({
    head: heats.length > 1 ? subhead(say("heat", heat + 1)) : null,
    lines: runners
      .filter((runner) => runner.heat === heat)
      .sort((a, b) => a.place - b.place)
      .map(entry),
  }));
  if (!groups.length) return notice("live");
  const byes = (tournament.next?.byes ?? []).map(
    (player) => () => line("faint", cell("place"), cell("name", rows.get(player)?.name ?? "?")),
  );
  if (byes.length) groups.push({ head: subhead(say("byes")), lines: byes });
  return paginate("live", [{ groups }], 21, room);
}

// What to show: a subtitle, and pages that take turns. `clock` is null unless a round runs.
function scene(state, clock, room) {
  const { plan, status, standings, played, next } = state.tournament;
  const round = next ? roundName(next, plan) : "";
  const bracket = plan.format === "knockout" ? bracketPages(state, room) : [];
  const hasBracket = bracket.length > 0 && (played.length > 0 || next !== null);
  if (clock !== null && clock < 0) return { says: [round], pages: countdownPages() };
  if (clock !== null) {
    const done = state.runners.filter((runner) => runner.state === "finished").length;
    return { says: [round, say("done", done, state.runners.length)], pages: livePages(state, room) };
  }
  if (status === "check_in") {
    const expected = standings.filter((row) => !hasLeft(row));
    const here = expected.filter((row) => state.checked_in.includes(row.player));
    const says = [say("checkedIn", here.length, expected.length)];
    return { says, pages: checkInPages(state, room) };
  }
  if (status === "finished") {
    const first = standings.filter((row) => row.place === 1).map((row) => row.name);
    const winners = first.length && say(first.length > 1 ? "winners" : "winner", first.join(", "));
    const pages = [...standingsPages(state, room), ...(hasBracket ? bracket : [])];
    return { says: [say("finalStandings"), winners], pages };
  }
  return {
    says: [!hasBracket && say("standings"), round && say("next", round)],
    alert: status === "paused" || status === "too_few" ? say(status) : "",
    pages: hasBracket ? bracket : standingsPages(state, room),
  };
}
