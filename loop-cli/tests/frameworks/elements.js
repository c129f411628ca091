const TEAS = [
  { name: "Jasmine Green", price: 8, note: "Light and floral" },
  { name: "Smoked Black", price: 11, note: "Dried over pine" },
  { name: "Mint Blend", price: 6, note: "Free of caffeine" },
  { name: "White Peony", price: 14, note: "Picked in spring", soldOut: true },
];
const money = (n) => `$${n.toFixed(2)}`;

class ShadowElement extends HTMLElement {
  constructor(html) {
    super();
    this.attachShadow({ mode: "open" }).innerHTML = html;
  }
  $(selector) {
    return this.shadowRoot.querySelector(selector);
  }
  emit(type) {
    this.dispatchEvent(new CustomEvent(type, { bubbles: true, composed: true }));
  }
}

customElements.define("product-card", class extends ShadowElement {
  constructor() {
    super(`
      <style>:host { flex: 1 } article { border: 1px solid #ccc; border-radius: 8px; padding: 0 16px 16px }</style>
      <article>
        <h3><slot name="title"></slot></h3>
        <p><slot></slot></p>
        <p><strong></strong></p>
        <button>Add to basket</button>
      </article>`);
    this.$("button").onclick = () => this.emit("add");
  }
  connectedCallback() {
    this.$("strong").textContent = money(Number(this.getAttribute("price")));
    this.$("button").disabled = this.hasAttribute("sold-out");
  }
});

customElements.define("item-list", class extends ShadowElement {
  constructor() {
    super(`
      <section>
        <h2><slot name="heading"></slot></h2>
        <div role="list"><slot></slot></div>
        <p><slot name="empty"></slot></p>
      </section>`);
    const items = this.$("[role=list] slot");
    items.addEventListener("slotchange", () => (this.$("p").hidden = items.assignedElements().length > 0));
  }
});

customElements.define("list-item", class extends ShadowElement {
  constructor() {
    super(`
      <style>div { display: flex; gap: 16px; padding: 6px 0; max-width: 400px } span { flex: 1 }</style>
      <div role="listitem"><span><slot></slot></span><slot name="end"></slot><button>Remove</button></div>`);
    this.$("button").onclick = () => this.emit("remove");
  }
});

customElements.define("labelled-field", class extends ShadowElement {
  constructor() {
    super(`
      <style>p { color: #b00020; margin: 4px 0 }</style>
      <label for="input"><slot></slot></label>
      <input id="input" aria-describedby="error">
      <p id="error"></p>`);
  }
  get value() {
    return this.$("input").value;
  }
  set error(text) {
    this.$("p").textContent = text;
    this.$("input").setAttribute("aria-invalid", Boolean(text));
  }
});

customElements.define("toast-message", class extends ShadowElement {
  constructor() {
    super(`
      <style>div { position: fixed; right: 24px; bottom: 24px; padding: 12px 16px; color: white; background: #2e7d32 }</style>
      <div role="status"><slot></slot></div>`);
  }
  connectedCallback() {
    setTimeout(() => this.remove(), 4000);
  }
});

customElements.define("tea-shop", class extends ShadowElement {
  basket = new Set();
  discount = 0;

  constructor() {
    super(`
      <style>:host { display: block; margin: 24px; font-family: sans-serif } .row { display: flex; gap: 16px; align-items: start }</style>
      <main>
        <h1>Tea shop</h1>
        <div class="row">${TEAS.map((tea) => `
          <product-card price="${tea.price}" ${tea.soldOut ? "sold-out" : ""}>
            <span slot="title">${tea.name}</span>${tea.note}
          </product-card>`).join("")}
        </div>
        <item-list><span slot="heading">Basket</span><span slot="empty">Your basket is empty</span></item-list>
        <p>Total: <strong></strong></p>
        <div class="row"><labelled-field>Discount code</labelled-field><button>Apply</button></div>
      </main>`);
    this.shadowRoot.querySelectorAll("product-card").forEach((card, i) => card.addEventListener("add", () => this.add(TEAS[i])));
    this.$("button").onclick = () => this.applyCode();
    this.showTotal();
  }
  add(tea) {
    if (this.basket.has(tea)) return;
    const item = document.createElement("list-item");
    item.innerHTML = `${tea.name}<span slot="end">${money(tea.price)}</span>`;
    item.addEventListener("remove", () => {
      item.remove();
      this.basket.delete(tea);
      this.showTotal();
    });
    this.basket.add(tea);
    this.$("item-list").append(item);
    this.showTotal();
    this.toast(`${tea.name} added`);
  }
  applyCode() {
    const field = this.$("labelled-field");
    this.discount = field.value === "HALF" ? 0.5 : 0;
    field.error = this.discount ? "" : "Unknown discount code";
    if (this.discount) this.toast("Discount applied");
    this.showTotal();
  }
  showTotal() {
    const sum = [...this.basket].reduce((n, tea) => n + tea.price, 0);
    this.$("strong").textContent = money(sum * (1 - this.discount));
  }
  toast(text) {
    this.$("toast-message")?.remove();
    this.shadowRoot.append(Object.assign(document.createElement("toast-message"), { textContent: text }));
  }
});

document.getElementById("root").append(document.createElement("tea-shop"));
