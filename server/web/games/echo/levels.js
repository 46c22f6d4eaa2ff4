// How far a run of Écho Labyrinthe has come, which counts before its score.

export const LEVELS = 3;

/** @param {import("./screen.js").Moment} moment */
export function levelsFinished({ scene, stage }) {
  return scene.ending === "victory" ? LEVELS : stage.level - 1;
}
