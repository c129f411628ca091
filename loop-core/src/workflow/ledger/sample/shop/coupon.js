// @ts-check
{
  /** @param {string} id */
  const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

  element("coupon").addEventListener("submit", (event) => {
    event.preventDefault();
    const discount = element("code").value.trim().toUpperCase() === "SAVE10" ? 10 : 0;
    element("message").textContent = discount ? "Coupon applied" : "That code is not known";
    element("discount").textContent = `$${discount.toFixed(2)}`;
    document.dispatchEvent(new CustomEvent("discount", { detail: discount }));
  });
}
