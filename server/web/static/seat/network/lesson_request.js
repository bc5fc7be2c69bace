// The guest's lesson, as far as the server has offered it and answered for it.

/** @import { GameLesson, Refused, Request } from "../../common/protocol.js" */

export class LessonRequest {
  /** @type {number | null} The race whose lesson can be had just now. */ offered = null;
  /** @type {GameLesson | null} */ answer = null;
  /** @type {Refused | null} */ refusal = null;
  #asked = false;
  #request;

  /** @param {(request: Request) => boolean} request */
  constructor(request) {
    this.#request = request;
  }

  /** To be called for as long as it is wanted. It asks once. @param {number} race */
  want(race) {
    if (!this.answer && !this.#asked) this.#asked = this.#request({ type: "ask_lesson", race });
  }

  /** After a refusal, and on a new connection, which may be to a server that has forgotten. */
  askAgain() {
    [this.#asked, this.refusal] = [false, null];
  }

  /** One that is no longer offered is put away, since its cards may be raced again.
   * @param {number | null} race */
  seeOffer(race) {
    if (race === this.offered) return;
    [this.offered, this.answer] = [race, null];
    this.askAgain();
  }

  /** @param {GameLesson} lesson */
  seeAnswer(lesson) {
    if (lesson.race === this.offered) [this.answer, this.refusal] = [lesson, null];
  }

  /** Says whether it was about the lesson. @param {Refused} refusal */
  seeRefusal(refusal) {
    if (refusal.request !== "ask_lesson") return false;
    this.refusal = refusal;
    return true;
  }
}
