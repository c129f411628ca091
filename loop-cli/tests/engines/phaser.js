import { HEIGHT, WIDTH, art, step } from "./world.js";

let sky, hero, drone, score, curtain;
new Phaser.Game({
  type: Phaser.WEBGL,
  width: WIDTH,
  height: HEIGHT,
  audio: { noAudio: true },
  scene: {
    create() {
      for (const [name, canvas] of Object.entries(art)) this.textures.addCanvas(name, canvas);
      sky = this.add.image(0, 0, "sky").setOrigin(0);
      [hero, drone] = ["hero", "drone"].map((name) => this.add.image(-50, 0, name));
      score = this.add.text(16, 12, "", { font: "22px sans-serif" });
      curtain = this.add.rectangle(0, 0, WIDTH, HEIGHT, 0).setOrigin(0).setVisible(false);
    },
    update() {
      const world = step();
      sky.x = -world.scroll;
      hero.setPosition(world.hero.x, world.hero.y);
      drone.setPosition(world.drone.x, world.drone.y).setVisible(world.drone.visible);
      score.setText(world.score);
      curtain.setVisible(world.isBlack);
    },
  },
});
