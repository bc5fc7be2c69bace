// Puts a screen on the page, in place of the last.

import { find } from "../dom.js";
import { joined, language, tr } from "../words.js";
import { patch } from "./markup.js";
import { useRememberedTextSize } from "./parts.js";
import { guardAgainstSecondTap } from "./second_tap.js";

/** @import { DialogBox } from "./dialog_frame.js" */
/** @import { Screen } from "./page.js" */

let shown = "";

/** Says whether it is a new one, which closes any dialog.
 * @param {Screen} screen @param {DialogBox} [dialogBox] */
export function showScreen({ name, title, content, afterwards }, dialogBox) {
  const arrived = name !== shown;
  shown = name;
  // Only when it changes, since this has the browser restyle every card.
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  const wholeTitle = joined([title, tr("Eight Off")]);
  if (document.title !== wholeTitle) document.title = wholeTitle;
  useRememberedTextSize();
  if (arrived) document.body.dataset.screen = name.split(" ")[0];
  patch(find("#screen"), [{ ...content, props: { ...content.props, key: name } }]);
  if (arrived && dialogBox) dialogBox.dialog = null;
  dialogBox?.show();
  afterwards?.();
  leaveRoomForTheFooter();
  if (arrived) scrollTo(0, 0);
  guardAgainstSecondTap();
  return arrived;
}

/** Once it is on the page, since its height depends on its words. */
function leaveRoomForTheFooter() {
  const footer = document.querySelector(".room > footer");
  const height = footer instanceof HTMLElement ? footer.offsetHeight : 0;
  document.documentElement.style.setProperty("--footer", `${height}px`);
}
