// The seat in a tournament, or in a room whose kind the server has not told.

import { inCompany } from "./company.js";
import { FRIENDS } from "./screens/lobby.js";
import { atTournament } from "./screens/tournament.js";
import { show } from "./showing.js";

show(inCompany(({ event }) => (event ? atTournament(event) : FRIENDS)));
