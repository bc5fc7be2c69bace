// The seat in a room of friends.

import { inCompany } from "./company.js";
import { FRIENDS } from "./screens/lobby.js";
import { show } from "./showing.js";

show(inCompany(() => FRIENDS));
