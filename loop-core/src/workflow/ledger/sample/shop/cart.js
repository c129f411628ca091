// @ts-check
{
  const price = 100;
  let quantity = 0;
  let discount = 0;

  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  const total = () => (quantity === 0 ? 0 : price - discount + (quantity - 1) * price);

  /** @param {number} more */
  const add = (more) => {
    quantity += more;
    element("quantity").textContent = String(quantity);
    element("total").textContent = `$${total().toFixed(2)}`;
    element("empty").hidden = quantity > 0;
    element("remove").toggleAttribute("disabled", quantity === 0);
  };

  element("add").addEventListener("click", () => add(1));
  // A click before this script has come would be lost.
  element("add").removeAttribute("disabled");
  element("remove").addEventListener("click", () => add(-1));
  document.addEventListener("discount", (event) => {
    discount = /** @type {CustomEvent<number>} */ (event).detail;
    add(0);
  });
}
