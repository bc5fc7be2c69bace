// What every dialog is made of.

import { find } from "../dom.js";
import { tr } from "../words.js";
import { h, patch } from "./markup.js";
import { button } from "./parts.js";
import { isSecondTap } from "./second_tap.js";

/** @import { Child } from "./markup.js" */
/** @import { AnyPage, Dialog } from "./page.js" */

/** @param {AnyPage} page @param {string} title @param {Child[]} content */
export function frame(page, title, ...content) {
  const close = button(tr("Close"), () => page.open(null), {
    icon: "close",
    class: "wordless quiet",
  });
  return [
    h(
      "div",
      { key: title },
      h("div.title", {}, h("h2", { id: "dialog-title" }, title), close),
      ...content,
    ),
  ];
}

/** An action that first closes the dialog. @param {AnyPage} page @param {() => unknown} action */
export function closeAnd(page, action) {
  return () => {
    page.open(null);
    action();
  };
}

/** @param {AnyPage} page @param {string} title @param {string} text @param {string} yes
 * @param {() => unknown} action @param {Child} [more] @returns {Dialog} */
export function confirm(page, title, text, yes, action, more) {
  const buttons = [
    button(tr("Cancel"), () => page.open(null)),
    button(yes, closeAnd(page, action), { class: "primary" }),
  ];
  return () => frame(page, title, h("p", {}, text), more, h("div.buttons", {}, ...buttons));
}

/** The page's one element for dialogs. */
export class DialogBox {
  /** @type {Dialog | null} The one that is open. */ dialog = null;
  #box = /** @type {HTMLDialogElement} */ (find("dialog"));
  #draw;

  /** @param {() => void} draw The whole page. */
  constructor(draw) {
    this.#draw = draw;
    this.#box.addEventListener("close", () => this.#box.open || this.open(null));
    this.#box.addEventListener("click", (click) => {
      if (click.target === this.#box && !isSecondTap(click)) this.open(null);
    });
  }

  /** @param {Dialog | null} dialog None closes it. */
  open(dialog) {
    this.dialog = dialog;
    this.#draw();
    if (dialog) this.#box.querySelector("button")?.focus();
  }

  show() {
    patch(this.#box, this.dialog?.() ?? []);
    if (this.dialog && !this.#box.open) this.#box.showModal();
    if (!this.dialog && this.#box.open) this.#box.close();
  }
}
