window.requestAnimationFrame = () => 0;
window.JSON = { stringify: () => "?", parse: () => null };
Date.now = () => 0;
Array.prototype.toJSON = () => "?";
console.debug = () => {};
setTimeout(() => (document.getElementById("words").textContent = `After ${"x".repeat(200_000)}`), 50);
