// @ts-check
{
  const total = /** @type {HTMLElement} */ (document.getElementById("total"));
  document.getElementById("pay")?.addEventListener("click", async () => {
    const { shipping } = await (await fetch("/quote")).json();
    total.textContent = `$${20 + shipping}`;
  });
}
