import { HEIGHT, WIDTH, art, step } from "./world.js";

const app = new PIXI.Application();
await app.init({ width: WIDTH, height: HEIGHT, background: 0, preference: "webgl" });
const [sky, hero, drone] = [art.sky, art.hero, art.drone].map((canvas) => PIXI.Sprite.from(canvas));
const style = { fontFamily: "sans-serif", fontSize: 22, fill: 0xffffff };
const score = new PIXI.BitmapText({ text: "", style, x: 16, y: 12 });
const stage = app.stage.addChild(new PIXI.Container());
stage.addChild(sky, hero, drone, score);
app.ticker.add(() => {
  const world = step();
  sky.x = -world.scroll;
  Object.assign(hero, world.hero);
  Object.assign(drone, world.drone);
  [score.text, stage.visible] = [world.score, !world.isBlack];
});
document.body.append(app.canvas);
