// @ts-check
{
  const subtotal = 60.5;

  /** @type {number | undefined} Unknown while a quote is on its way. */
  let shipping = 4;

  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @param {number} amount */
  const dollars = (amount) => `$${amount.toFixed(2)}`;

  /**
   * Stands in for a request to the shop's server, which takes at least a frame.
   * @param {number} ms
   */
  const server = (ms) => new Promise((done) => requestAnimationFrame(() => setTimeout(done, ms)));

  /** @param {number} price */
  const quote = async (price) => {
    shipping = undefined;
    render();
    await server(120);
    shipping = price;
    render();
  };

  const render = () => {
    element("shipping").textContent = shipping === undefined ? "…" : dollars(shipping);
    element("total").textContent = dollars(subtotal + (shipping ?? 0));
  };

  element("standard").addEventListener("change", () => quote(4));
  element("express").addEventListener("change", () => quote(12));

  element("checkout").addEventListener("submit", async (event) => {
    event.preventDefault();
    element("pay").toggleAttribute("disabled", true);
    await server(150);
    element("confirmation").textContent = "Thank you! It is on its way.";
  });
}
