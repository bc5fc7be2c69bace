// What every dialog is made of.

import { find } from "../../common/dom.js";
import { tr } from "../../common/words.js";
import { h, patch } from "../markup.js";
import { isSecondTap } from "../second_tap.js";
import { button } from "./parts.js";

/** @import { Child } from "../markup.js" */
/** @import { AnyPage, Dialog } from "./screen.js" */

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
export function then(page, action) {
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
    button(yes, then(page, action), { class: "primary" }),
  ];
  return () => frame(page, title, h("p", {}, text), more, h("div.buttons", {}, ...buttons));
}

/** The page's one element for dialogs. */
export class DialogBox {
  #box = /** @type {HTMLDialogElement} */ (find("dialog"));

  /** @param {AnyPage} page */
  constructor(page) {
    this.#box.addEventListener("close", () => this.#box.open || page.open(null));
    this.#box.addEventListener("click", (click) => {
      if (click.target === this.#box && !isSecondTap(click)) page.open(null);
    });
  }

  /** @param {Dialog | null} dialog */
  show(dialog) {
    patch(this.#box, dialog?.() ?? []);
    if (dialog && !this.#box.open) this.#box.showModal();
    if (!dialog && this.#box.open) this.#box.close();
  }

  focus() {
    this.#box.querySelector("button")?.focus();
  }
}
