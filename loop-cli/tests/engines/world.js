// The rules and the art of one small game, which each engine draws in its own way.
import { BROKEN } from "./faults.js";

export const [WIDTH, HEIGHT] = [480, 270];

function paint(width, height, draw) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  draw((colour, ...box) => {
    context.fillStyle = colour;
    context.fillRect(...box);
  });
  return canvas;
}

export const art = {
  sky: paint(2 * WIDTH, HEIGHT, (box) => {
    box("#27406b", 0, 0, 2 * WIDTH, HEIGHT);
    for (let x = 0; x < 2 * WIDTH; x += 60) box("#35588f", x, 200 + (x % 120) / 4, 40, 70);
  }),
  hero: paint(28, 36, (box) => {
    box("#e8443a", 2, 12, 24, 24);
    box("#ffd9a8", 7, 0, 14, 12);
  }),
  drone: paint(34, 18, (box) => {
    box("#7ee08a", 0, 6, 34, 12);
    box("#ffffff", 12, 0, 10, 6);
  }),
};

let [frame, isRunning] = [0, false];
const hero = { x: 60, y: 180 };
addEventListener("keydown", () => (isRunning = true));
addEventListener("keyup", () => (isRunning = false));

/** The next frame. The faults come while the hero runs. */
export function step() {
  if (isRunning) [frame, hero.x] = [frame + 1, hero.x + 3];
  const isFaulty = (from, to) => BROKEN && frame >= from && frame < to;
  return {
    hero,
    drone: { x: 420 - 2 * frame, y: 100, visible: !isFaulty(20, 28) },
    scroll: frame % 120,
    score: `Score: ${isFaulty(36, 42) ? NaN : 10 * Math.floor(frame / 30)}`,
    isBlack: isFaulty(50, 52),
  };
}
