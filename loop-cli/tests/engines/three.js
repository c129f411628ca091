import * as THREE from "./three.module.js";
import { HEIGHT, WIDTH, art, step } from "./world.js";

const renderer = new THREE.WebGLRenderer();
renderer.setSize(WIDTH, HEIGHT);
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(30, WIDTH / HEIGHT, 10, 1000);
camera.position.set(WIDTH / 2, -HEIGHT / 2, 500);
scene.add(new THREE.AmbientLight(0xffffff, 3));

function add(geometry, canvas, depth) {
  const map = Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace });
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ map, transparent: true }));
  mesh.position.z = depth;
  scene.add(mesh);
  return (x, y) => (mesh.position.set(x, -y, depth), mesh);
}

const label = Object.assign(document.createElement("canvas"), { width: 160, height: 32 });
const pen = Object.assign(label.getContext("2d"), { font: "22px sans-serif", fillStyle: "white" });
const sky = add(new THREE.PlaneGeometry(2 * WIDTH, 1.1 * HEIGHT), art.sky, -30);
const hero = add(new THREE.BoxGeometry(28, 36, 20), art.hero, 0);
const drone = add(new THREE.BoxGeometry(34, 18, 20), art.drone, 0);
const score = add(new THREE.PlaneGeometry(160, 32), label, 0);

renderer.setAnimationLoop(() => {
  const world = step();
  sky(WIDTH / 2 - world.scroll, HEIGHT / 2);
  hero(world.hero.x, world.hero.y);
  drone(world.drone.x, world.drone.y).visible = world.drone.visible;
  pen.clearRect(0, 0, label.width, label.height);
  pen.fillText(world.score, 0, 24);
  score(100, 28).material.map.needsUpdate = true;
  scene.visible = !world.isBlack;
  renderer.render(scene, camera);
});
