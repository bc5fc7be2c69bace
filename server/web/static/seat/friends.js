// The seat in a room of friends.

import { FRIENDS } from "./screens/lobby.js";
import { show } from "./showing.js";
import { withOthers } from "./with_others.js";

show(withOthers(() => FRIENDS));
