// The seat in a tournament, or in a room whose kind the server has not told.

import { FRIENDS } from "./screens/lobby.js";
import { atTournament } from "./screens/tournament.js";
import { show } from "./showing.js";
import { withOthers } from "./with_others.js";

show(withOthers(({ event }) => (event ? atTournament(event) : FRIENDS)));
