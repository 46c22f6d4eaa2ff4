// Any host's game in the Arcade: its title, on a board.

/** @type {import("../../game_modules.js").CardModule["drawPicture"]} */
export function drawPicture(pen, title) {
  for (let square = 0; square < 16 * 9; square++) {
    const [x, y] = [square % 16, Math.floor(square / 16)];
    pen.fillStyle = (x + y) % 2 ? "#161b3d" : "#1d2450";
    pen.fillRect(20 * x, 20 * y, 20, 20);
  }
  for (const [colour, x, y] of /** @type {const} */ ([
    ["#ffc933", 50, 30],
    ["#3fc5f0", 270, 150],
  ])) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, 16, 0, 2 * Math.PI);
    pen.fill();
  }
  pen.font = 'bold 30px system-ui, "DejaVu Sans", sans-serif';
  Object.assign(pen, { fillStyle: "#eef0ff", textAlign: "center", textBaseline: "middle" });
  pen.fillText(title, 160, 92, 290);
}
