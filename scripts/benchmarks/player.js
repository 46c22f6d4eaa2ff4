// Plays an arcade game inside its page, and times what it sees. arcade.py runs it.

/**
 * @typedef {import("../../server/web/viewer/film.js").Moment} Moment
 * @typedef {import("../../server/web/games/sprint/picture.js").Scene} SprintScene
 */

/** A scene's lengths are rounded to hundredths, so a distance between two may be out by this. */
const DOUBT = 0.01;

/** @param {string} code */
function press(code) {
  for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code }));
}

/**
 * Whether a jump after this many more steps is sure to clear the obstacle, by the rules' sums.
 * @param {SprintScene} scene
 * @param {SprintScene["obstacles"][number]} obstacle
 * @param {number} wait
 */
function clears({ x }, { kind, x: near, y: bottom, width, height }, wait) {
  for (let step = 1, at = x; at - 0.2 < near + width; step++) {
    at += (5 + (12 * at) / (at + 1200)) / 60;
    const seconds = Math.max(0, step - wait) / 60;
    const y = Math.max(0, 11 * seconds - 15 * seconds ** 2);
    const reach = (kind === "pit" ? -0.2 : 0.2) + DOUBT;
    const isLow = y < bottom + height + 1e-9;
    if (isLow && at + reach > near && at - reach < near + width) return false;
  }
  return true;
}

class Player {
  /** When each picture of a game was drawn, from the one before. In milliseconds, as is the next. */
  gaps = /** @type {number[]} */ ([]);
  /** From each press to the end of the drawing of the first picture that shows it. */
  waits = /** @type {number[]} */ ([]);
  jumps = 0;
  failedJumps = 0;
  /** @type {{at: number, shows: (scene: any) => boolean} | undefined} */
  #pressed;
  #drawnAt = 0;
  #answeredX = 0;
  #hasJumped = false;

  /** @param {number} spareSteps how much sooner than the last step that would do it jumps */
  constructor(spareSteps) {
    this.spareSteps = spareSteps;
  }

  /** @param {Moment} moment which has just been drawn */
  see({ scene, step }) {
    const now = performance.now();
    if (this.#drawnAt) this.gaps.push(now - this.#drawnAt);
    this.#drawnAt = now;
    if (this.#pressed?.at && this.#pressed.shows(scene)) {
      this.waits.push(now - this.#pressed.at);
      this.#pressed = undefined;
    }
    if ("pose" in scene) this.#run(scene);
    else if (!this.#pressed && scene.energy >= 20 && !scene.ping && step % 10 === 9)
      this.#press("Space", ({ pings }) => pings > scene.pings);
  }

  /** Starts the first game, or the next if one has ended. */
  restart() {
    if (!document.querySelector("[data-phase=title], [data-phase=over]")) return;
    this.failedJumps += Number(this.#hasJumped);
    [this.#pressed, this.#drawnAt, this.#answeredX, this.#hasJumped] = [undefined, 0, 0, false];
    press("KeyR");
    press("Enter");
  }

  /** @param {SprintScene} scene */
  #run(scene) {
    const next = scene.obstacles.find(({ x, width }) => x + width > scene.x - 0.2);
    if (!next || next.x === this.#answeredX || scene.y > 0) return;
    this.#hasJumped = false;
    if (next.kind === "gate" || next.kind === "high laser") {
      if (next.x - scene.x > 0.25 * scene.speed) return;
      this.#press("KeyS", ({ pose }) => pose === "sliding");
    } else {
      if (!clears(scene, next, 0) || clears(scene, next, 1 + this.spareSteps)) return;
      this.#press("Space", ({ pose }) => pose === "jumping");
      this.#hasJumped = true;
      this.jumps++;
    }
    this.#answeredX = next.x;
  }

  /**
   * A person's press comes at any moment between two pictures.
   * @param {string} code
   * @param {(scene: any) => boolean} shows
   */
  #press(code, shows) {
    const pressed = { at: 0, shows };
    this.#pressed = pressed;
    setTimeout(() => {
      pressed.at = performance.now();
      press(code);
    }, 10 * Math.random());
  }
}

/**
 * Lets time pass, with every picture of a live game drawn through `around`.
 * @param {number} seconds
 * @param {(draw: () => void, moment: Moment) => void} around
 * @param {() => void} restart called now and then
 */
async function attend(seconds, around, restart) {
  /** @type {typeof import("../../server/web/live/live.js")} */
  const { Live } = await import(new URL("live/live.js", location.href).href);
  const { animate } = Live.prototype;
  /** @param {(moment: Moment) => void} draw */
  Live.prototype.animate = function (draw) {
    animate.call(this, (moment) => around(() => draw(moment), moment));
  };
  const restarting = setInterval(restart, 700);
  await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  clearInterval(restarting);
}

/**
 * Plays Cyber Sprint or Écho Labyrinthe.
 * @param {number} seconds
 * @param {number} spareSteps
 */
export async function play(seconds, spareSteps) {
  const player = new Player(spareSteps);
  /** @type {Parameters<typeof attend>[1]} */
  const around = (draw, moment) => {
    draw();
    player.see(moment);
  };
  await attend(seconds, around, () => player.restart());
  return { ...player };
}

/**
 * Starts any game, and only times its pictures.
 * @param {number} seconds
 */
export async function watch(seconds) {
  const seen = { gaps: /** @type {number[]} */ ([]), costs: /** @type {number[]} */ ([]) };
  let drawnAt = 0;
  /** @param {() => void} draw */
  function around(draw) {
    const began = performance.now();
    draw();
    if (drawnAt) seen.gaps.push(began - drawnAt);
    seen.costs.push(performance.now() - began);
    drawnAt = began;
  }
  await attend(seconds, around, () => {
    if (!document.querySelector("[data-phase=title], [data-phase=over]")) return;
    drawnAt = 0;
    press("Enter");
  });
  return seen;
}
