// Tells a test, in the window's title, how far the pointer is from what it asks for at /wanted.
let pointer;
addEventListener("pointermove", ({ clientX, clientY }) => (pointer = [clientX, clientY]), true);
setInterval(async () => {
  const [turn, selector, words] = await (await fetch("/wanted")).json();
  const wanted = [...document.querySelectorAll(selector)].findLast((it) => it.textContent.includes(words));
  const isStill = document.getAnimations().every((it) => it.playState !== "running" || it.effect.getTiming().iterations === Infinity);
  const box = wanted?.getBoundingClientRect();
  const middle = box && [box.x + box.width / 2, box.y + box.height / 2];
  const isFree = middle && wanted.parentElement.contains(document.elementFromPoint(...middle));
  const way = pointer && isFree && isStill && middle.map((it, axis) => it - pointer[axis]);
  document.title = way ? `turn ${turn} ${way.map(Math.round).join(" ")} ` : "guide";
}, 100);
