// What there is to pass on: a link, and the results for a chat.

import { copy } from "../clipboard.js";
import { say, tr } from "../words.js";
import { notify } from "./announcing.js";
import { frame } from "./dialog_frame.js";
import { h } from "./markup.js";
import { button } from "./parts.js";

/** @import { Phrase } from "../protocol.js" */
/** @import { AnyPage } from "./page.js" */

let copiedLink = "";

/** So that a dialog which is opened again does not begin by saying "Copied". */
export function forgetWhatWasCopied() {
  copiedLink = "";
}

/** @param {AnyPage} page @param {string} link
 * @param {{text: string, qrCode?: string}} more What is shared with it, and its picture's address. */
export function linkToPassOn(page, link, { text, qrCode }) {
  const ending = link.match(/\w+\/play$/)?.[0] ?? ""; // a room's code is read out, so stays whole
  const copied = link === copiedLink;
  const canShare = "share" in navigator;
  const copyLink = () => {
    copiedLink = copy(link) ? link : "";
    page.draw();
  };
  const share = () => navigator.share({ text, url: link }).catch(() => {}); // the sheet was closed
  const beginning = link.slice(0, link.length - ending.length);
  return [
    qrCode && h("img.qr", { src: qrCode, alt: tr("The link as a QR code") }),
    h("p.link", {}, beginning, h("wbr"), h("span.whole", {}, ending)),
    h(
      "div.buttons",
      {},
      canShare && button(tr("Share"), share, { icon: "share", class: "primary" }),
      button(copied ? tr("Copied") : tr("Copy link"), copyLink, {
        icon: copied ? "check" : "copy",
        class: !canShare && "primary",
      }),
    ),
  ];
}

/** Nothing until there are results. @param {AnyPage} page @param {Phrase[]} lines */
export function shareButton(page, lines = []) {
  const copyThem = () => {
    const text = lines.map(say).join("\n");
    if (copy(text)) notify(tr("The result is copied. Paste it in a message."));
    else page.open(() => frame(page, tr("Share the result"), h("p.link.lines", {}, text)));
  };
  return lines.length > 0 && button(tr("Share the result"), copyThem, { icon: "copy" });
}
