// One run's screen: its gauges, a canvas with a dot for each of the display's, and a notice over it.

import { el, fill } from "./dom.js";
import { drawShapes } from "./drawings.js";
import { lastStep } from "./film.js";

export class Screen {
  #canvas = el("canvas", { role: "img" });
  #pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha: false }));
  #gauges = el("div", { class: "gauges", "aria-hidden": "true" });
  #notice = el("div", { class: "notice" });
  #drawings;
  #time = 0;
  /** @type {Set<string>} */
  #switches = new Set();
  #shownGauges = "";

  /**
   * @param {import("./film.js").GameModule} game
   * @param {import("./film.js").Run} run
   * @param {Pick<import("./film.js").Bot, "name" | "drawings">[]} bots in its seats
   * @param {AbortSignal} [signal]
   */
  constructor(game, run, bots, signal) {
    const names = bots.map(({ name }) => name);
    this.run = run;
    this.painter = game.createPainter(run, names);
    this.#drawings = bots.map(({ drawings }) => new Map(drawings));
    const glass = el("div", { class: "glass" }, this.#canvas, this.#notice);
    this.element = el("div", { class: "screen" }, this.#gauges, glass);
    this.element.style.setProperty("--aspect", String(this.painter.width / this.painter.height));

    const observer = new ResizeObserver(() => this.#paint());
    observer.observe(glass);
    signal?.addEventListener("abort", () => observer.disconnect());
    addEventListener("resize", () => this.#paint(), { signal }); // a zoom may change only the density
  }

  /**
   * Past the run's end, it rests on the last scene.
   * @param {number} time
   * @param {Set<string>} [switches]
   */
  show(time, switches = this.#switches) {
    this.#time = Math.min(time, lastStep(this.run));
    this.#switches = switches;
    this.#showGauges(this.painter.gauges(Math.floor(this.#time)));
    this.#canvas.ariaLabel = this.describe();
    this.#paint();
  }

  describe() {
    return this.painter.describe(Math.floor(this.#time));
  }

  /** @param {...import("./dom.js").Child} content none takes the notice down */
  announce(...content) {
    fill(this.#notice, content);
  }

  /** @param {import("./film.js").Gauge[]} gauges */
  #showGauges(gauges) {
    const key = JSON.stringify(gauges);
    if (key === this.#shownGauges) return;
    this.#shownGauges = key;
    const dials = gauges.map(({ label, value, note, colour = "" }) => {
      const dial = el("div", {}, el("span", {}, label), el("b", {}, value), el("small", {}, note));
      dial.style.color = colour;
      return dial;
    });
    fill(this.#gauges, dials);
  }

  #paint() {
    const { painter } = this;
    const canvas = this.#canvas;
    const pen = this.#pen;
    const width = Math.round(canvas.getBoundingClientRect().width * devicePixelRatio);
    const height = Math.round((width * painter.height) / painter.width);
    if (width === 0) return;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.save();
    pen.fillStyle = "#02030a";
    pen.fillRect(0, 0, width, height);
    pen.scale(width / painter.width, width / painter.width);
    pen.lineCap = "round";
    pen.lineJoin = "round";
    painter.paint(pen, this.#time, this.#switches);
    if (this.#switches.has("drawings")) {
      for (const [seat, drawings] of this.#drawings.entries()) {
        drawShapes(pen, drawings.get(Math.floor(this.#time)) ?? [], painter.colours[seat]);
      }
    }
    pen.restore();
  }
}
