// Shows a bot's files in the editor: a button for each, its heading, and its own line numbers.

import { locate, readHeading, splitFiles } from "../../source_files.js";
import { el, fill } from "../../viewer/dom.js";
import { button } from "../author/dialogs.js";

/**
 * @param {import("./editor.js").CodeEditor} code
 * @param {(line: number) => void} goTo
 */
export function fileList(code, goTo) {
  const element = el("nav", { class: "editor-files", "aria-label": "Files", hidden: true });
  let layout = "";

  function follow() {
    const files = splitFiles(code.getValue());
    const now = files.map(({ path, before }) => `${before} ${path}`).join("\n");
    if (now === layout) return;
    layout = now;
    element.hidden = files.length === 1;
    fill(
      element,
      files.map(({ path, before }) => button(path || "Main file", () => goTo(before + 1))),
    );
    code.setOption("lineNumberFormatter", (line) => String(locate(files, line).line || ""));
  }

  code.addOverlay({
    /** @param {{string: string, skipToEnd: () => void}} stream of one line */
    token(stream) {
      stream.skipToEnd();
      return readHeading(stream.string) ? "line-file-heading" : null;
    },
  });
  code.on("changes", follow);
  code.on("swapDoc", follow);
  return element;
}
