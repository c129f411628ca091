// @ts-check
/** The elements that a step could have meant, each with a selector and its text. */
() => {
  const WORTH_NAMING = "a, button, input, select, textarea, summary, label, h1, h2, [id], [role], [data-testid], [onclick]";
  /** @type {(tree: Document | ShadowRoot) => Element[]} */
  const within = (tree) =>
    [...tree.querySelectorAll("*")].flatMap((element) => [element, ...(element.shadowRoot ? within(element.shadowRoot) : [])]);
  /** @type {(text: string) => string} */
  const quoted = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;
  return within(document)
    .filter((element) => element.matches(WORTH_NAMING) && element.checkVisibility())
    .slice(0, 2000)
    .map((element) => {
      const tag = element.localName;
      const words = element.getAttribute("aria-label") || /** @type {HTMLElement} */ (element).innerText;
      const text = (words || element.getAttribute("placeholder") || "").replace(/\s+/g, " ").trim().slice(0, 60);
      const named = ["data-testid", "name", "aria-label", "placeholder"].find((name) => element.getAttribute(name));
      const classes = [...element.classList].slice(0, 2).map((name) => `.${CSS.escape(name)}`);
      const selector = element.id
        ? `#${CSS.escape(element.id)}`
        : named
          ? `${tag}[${named}=${quoted(element.getAttribute(named) ?? "")}]`
          : tag + classes.join("") + (text ? `:has-text(${quoted(text)})` : "");
      return { selector, text, control: /^(a|button|input|select|textarea|summary)$/.test(tag) };
    });
}
