// A screen for a game that paints in 2D: gauges, a canvas at the display's density, and a notice.

import { el, fill } from "./dom.js";
import { drawShapes } from "./drawings.js";
import { lastStep } from "./film.js";

/**
 * @typedef {import("./film.js").Moment} Moment
 * @typedef {{label: string, value: string | number, note?: string, colour?: string,
 *   share?: number}} Gauge
 */

/**
 * The game's part of a canvas screen.
 * @template [Stage=any]
 * @template [Scene=any]
 * @typedef {object} Painter
 * @property {number} width of the picture, in the units in which `paint` gets its pen
 * @property {number} height
 * @property {string[]} colours of each seat
 * @property {(pen: CanvasRenderingContext2D, moment: import("./film.js").Moment<Stage, Scene>)
 *   => void} paint which must leave the pen in the coordinates that bots draw in
 * @property {HTMLCanvasElement} [backdrop] lies under the pen's canvas, which is then transparent
 * @property {(moment: import("./film.js").Moment<Stage, Scene>) => Gauge[]} gauges
 * @property {(moment: import("./film.js").Moment<Stage, Scene>) => string} describe
 * @property {() => import("./film.js").Marker[]} markers
 */

export class CanvasScreen {
  #canvas = el("canvas", { role: "img", lang: "en" });
  #gauges = el("div", { class: "gauges", "aria-hidden": "true" });
  #notice = el("div", { class: "notice" });
  #pen;
  #run;
  #painter;
  /** @type {Moment | undefined} */
  #moment;
  #shownGauges = "";

  /**
   * @param {import("./film.js").Run} run
   * @param {Painter} painter
   * @param {AbortSignal} [signal]
   */
  constructor(run, painter, signal) {
    const alpha = Boolean(painter.backdrop);
    this.#pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha }));
    this.#run = run;
    this.#painter = painter;
    this.colours = painter.colours;
    this.describe = painter.describe;
    this.markers = painter.markers;
    const glass = el("div", { class: "glass" }, painter.backdrop, this.#canvas, this.#notice);
    this.element = el("div", { class: "screen" }, this.#gauges, glass);
    this.element.style.setProperty("--aspect", String(painter.width / painter.height));

    const observer = new ResizeObserver(() => this.#paint());
    observer.observe(glass);
    signal?.addEventListener("abort", () => observer.disconnect());
    addEventListener("resize", () => this.#paint(), { signal }); // a zoom may change only the density
  }

  /** @param {Moment} moment */
  show(moment) {
    this.#moment = moment;
    this.#showGauges(this.#painter.gauges(moment));
    this.#canvas.ariaLabel = this.describe(moment);
    this.#paint();
  }

  /** @param {...import("./dom.js").Child} content none takes the notice down */
  announce(...content) {
    fill(this.#notice, content);
  }

  /** @param {Gauge[]} gauges */
  #showGauges(gauges) {
    const key = JSON.stringify(gauges);
    if (key === this.#shownGauges) return;
    this.#shownGauges = key;
    const dials = gauges.map(({ label, value, note, colour = "", share }) => {
      const dial = el("div", {}, el("span", {}, label), el("b", {}, value), el("small", {}, note));
      dial.style.setProperty("--share", String(share ?? ""));
      dial.style.color = colour;
      return dial;
    });
    fill(this.#gauges, dials);
  }

  #paint() {
    const moment = this.#moment;
    // A resize can come while a rewind has withdrawn the scene that was last shown.
    if (!moment || moment.step > lastStep(this.#run)) return;
    const painter = this.#painter;
    const canvas = this.#canvas;
    const pen = this.#pen;
    const width = Math.round(canvas.getBoundingClientRect().width * devicePixelRatio);
    const height = Math.round((width * painter.height) / painter.width);
    if (width === 0) return;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.save();
    pen.fillStyle = "#02030a";
    if (painter.backdrop) pen.clearRect(0, 0, width, height);
    else pen.fillRect(0, 0, width, height);
    pen.scale(width / painter.width, width / painter.width);
    pen.lineCap = "round";
    pen.lineJoin = "round";
    painter.paint(pen, moment);
    for (const [seat, shapes] of moment.drawings.entries()) {
      drawShapes(pen, shapes, painter.colours[seat]);
    }
    pen.restore();
  }
}
