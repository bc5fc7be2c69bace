// The rooms in which this browser has a seat, but for those that a club's home leads to.

import { clubWithRoom } from "../common/clubs.js";
import { lookUp } from "../common/network/lookup.js";
import { roomsWithSeats, TicketStore } from "../common/persistence.js";
import { roomPath } from "./server.js";

const MOST = 3; // since to ask for a room that has closed can count as a wrong code

export class OwnRooms {
  /** @type {string[]} The latest first. */ codes = [];

  async look() {
    const codes = roomsWithSeats()
      .filter((code) => !clubWithRoom(code))
      .slice(0, MOST);
    const answers = await Promise.all(codes.map((code) => lookUp(roomPath(code), "", "")));
    const gone = codes.filter((_, index) => answers[index]?.type === "gone");
    for (const code of gone) new TicketStore(code).forget();
    this.codes = codes.filter((code) => !gone.includes(code));
  }
}
