// The guest's own settings, which this browser keeps.

import { prefer, preferences } from "../../common/persistence.js";
import { frame } from "../../common/ui/dialog_frame.js";
import { h } from "../../common/ui/markup.js";
import { tr } from "../../common/words.js";

/** @import { Dialog } from "../../common/ui/page.js" */
/** @import { Page } from "./screen.js" */

/** @param {Page} page @returns {Dialog} */
export function settingsPage(page) {
  return () =>
    frame(
      page,
      tr("Settings"),
      ...shortcutSettings(page),
      setting(page, "largeText", tr("Larger text")),
      setting(page, "fourColour", tr("Four-colour deck")),
      setting(page, "banners", tr("Banners in a race")),
      setting(page, "sound", tr("Sound")),
    );
}

/** The two that save taps, which the first steps end with too. @param {Pick<Page, "draw">} page */
export function shortcutSettings(page) {
  const oneTap = tr("The card goes up if it can, or else to a column, or else to a cell.");
  const automatic = tr("After each move, the cards that can go up do so by themselves.");
  return [
    setting(page, "oneTap", tr("One tap makes the obvious move"), oneTap),
    setting(page, "automaticPlay", tr("Send cards up automatically"), automatic),
  ];
}

/** @param {Pick<Page, "draw">} page
 * @param {"automaticPlay" | "oneTap" | "largeText" | "fourColour" | "banners" | "sound"} name
 * @param {string} text */
function setting(page, name, text, note = "") {
  const onchange = () => {
    prefer({ [name]: !preferences[name] });
    page.draw();
  };
  return h(
    "label.setting",
    {},
    h("input", { type: "checkbox", checked: preferences[name], onchange }),
    h("span", {}, text, note && h("small", {}, ` ${note}`)),
  );
}
