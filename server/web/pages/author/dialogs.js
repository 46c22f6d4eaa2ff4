// Dialogs, and buttons that wait for the server.

import { errorPanel } from "../../errors.js";
import { el, fill } from "../../viewer/dom.js";
import { askingForm } from "./asking.js";

/** @typedef {import("../../viewer/dom.js").Child} Child */

/**
 * Shows a dialog over the page. It goes when it is closed, or with the page.
 * @param {string} title
 * @param {(close: () => void) => (Child | Child[])[]} content
 */
function openDialog(title, content) {
  const dialog = el("dialog", { class: "panel", "aria-label": title });
  dialog.addEventListener("close", () => dialog.remove());
  fill(dialog, el("h2", {}, title), ...content(() => dialog.close()));
  document.querySelector("#page > :not(.loading)")?.append(dialog);
  if (dialog.isConnected) dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function tell(title, ...content) {
  return openDialog(title, (close) => [
    ...content,
    el("p", { class: "actions" }, el("button", { type: "button", onclick: close }, "Close")),
  ]);
}

/**
 * Asks before doing something. The dialog stays open, with the reason, if that is refused.
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.text
 * @param {string} question.verb on the button that does it
 * @param {HTMLElement[]} [question.details] to show below the text
 * @param {HTMLElement[]} [question.fields]
 * @param {boolean} [question.isFinal] whether it cannot be undone
 * @param {() => Promise<unknown>} send
 */
export function ask({ title, text, verb, details = [], fields = [], isFinal = false }, send) {
  openDialog(title, (close) => {
    const back = el("button", { type: "button", onclick: close }, "Back");
    const confirm = el("button", { class: isFinal ? "danger" : "primary" }, verb);
    const form = askingForm([...fields, back], confirm, () => send().then(close));
    return [el("p", {}, text), details, form];
  });
}

/**
 * A button that cannot be pressed again until its work is done, and tells of any failure.
 * @param {string} label
 * @param {() => unknown} work
 * @param {string} [kind] its class
 */
export function button(label, work, kind = undefined) {
  const element = el("button", { type: "button", class: kind, onclick }, label);
  async function onclick() {
    if (element.ariaDisabled) return;
    element.ariaDisabled = "true"; // `disabled` would take the focus away
    try {
      await work();
    } catch (error) {
      const hasLeft = error instanceof DOMException && error.name === "AbortError";
      if (!hasLeft) tell("That did not work", errorPanel(error));
    }
    element.ariaDisabled = null;
  }
  return element;
}

/**
 * A button that has the visitor choose files.
 * @param {string} label
 * @param {Record<string, string | boolean>} attributes of the file input
 * @param {(files: File[]) => void} onChosen
 */
export function fileButton(label, attributes, onChosen) {
  const input = el("input", { type: "file", hidden: true, ...attributes, onchange });
  function onchange() {
    const files = [...(input.files ?? [])];
    input.value = ""; // otherwise choosing the same file again fires no change event
    if (files.length) onChosen(files);
  }
  return el(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}

/**
 * The second click of a double click would do a thing twice, or land on whatever the first has
 * brought up, such as the button that confirms it. A replay's buttons may be clicked quickly.
 * @param {HTMLElement} page
 */
export function dropSecondClicks(page) {
  /** @param {MouseEvent} event */
  function onClick(event) {
    const control = event.target instanceof Element && event.target.closest("button, summary");
    if (event.detail < 2 || !control || control.closest(".viewer")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  page.addEventListener("click", onClick, { capture: true });
  return page;
}
