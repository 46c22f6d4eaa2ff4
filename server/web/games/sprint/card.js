// Cyber Sprint in the Arcade.

import { momentAt } from "../../viewer/film.js";
import { WIDTH } from "./city.js";
import { emptyRun, paintPicture } from "./picture.js";

/** @type {import("../../game_modules.js").CardModule["drawPicture"]} */
export function drawPicture(pen) {
  const run = emptyRun(40);
  Object.assign(run.scenes[0], {
    y: 1.6,
    yv: 7,
    pose: "jumping",
    obstacles: [
      { kind: "crate", x: 40.2, y: 0, width: 1.6, height: 0.8 },
      { kind: "gate", x: 46, y: 0.9, width: 0.8, height: 3.7 },
      { kind: "pit", x: 50, y: -2, width: 2.6, height: 2 },
    ],
    stars: [41.2, 42.2, 43.2].map((x, index) => ({ x, y: 3.7 - 0.3 * index ** 2 })),
  });
  pen.scale(320 / WIDTH, 320 / WIDTH);
  paintPicture(pen, run, momentAt(run, 0));
}

/** @type {import("../../game_modules.js").CardModule["countBest"]} */
export const countBest = ({ scenes }) => [scenes.at(-1).score];
