// What forms share: labelled fields, and waiting for the server's answer.

import { errorPanel } from "../../errors.js";
import { el, fill } from "../../viewer/dom.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return el("label", { class: "field" }, el("span", {}, label), control);
}

/**
 * An input for a name or a code, with a phone's autocorrection turned off.
 * @param {string} name
 * @param {"text" | "password"} [type]
 */
export function wordInput(name, type = "text") {
  const verbatim = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return el("input", { type, name, required: true, ...verbatim });
}

/**
 * A value that is shown to be copied, with a button that does so.
 * @param {string} label
 * @param {string} name
 * @param {string} value
 */
export function copyField(label, name, value) {
  const shown = el("input", { type: "text", name, readonly: true, value });
  const outcome = el("span", { role: "status", class: "dim" });
  function onclick() {
    shown.select();
    // navigator.clipboard is missing on plain HTTP, which is how a classroom is often served.
    outcome.textContent = document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy it.";
  }
  const button = el("button", { type: "button", class: "primary", onclick }, "Copy");
  return el("div", { class: "fields" }, field(label, shown), button, outcome);
}

/**
 * A form that cannot be sent again while it waits for an answer, and shows any error.
 * @param {HTMLElement[]} fields
 * @param {HTMLButtonElement} button
 * @param {() => Promise<void>} send
 */
export function askingForm(fields, button, send) {
  const refusal = el("div");
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    button.disabled = true;
    fill(refusal);
    await send().catch((error) =>
      fill(refusal, errorPanel(error)).scrollIntoView({ block: "nearest" }),
    );
    button.disabled = false;
  }
  return el("form", { onsubmit }, el("div", { class: "fields" }, fields, button), refusal);
}
