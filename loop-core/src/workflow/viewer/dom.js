// Building the page. Words from reports reach it only as text nodes, never as markup.

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the viewer has no ${selector}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * @param {() => void} onclick
 * @param {string} className
 * @param {...(Node | string)} children
 */
function button(onclick, className, ...children) {
  return Object.assign(make("button", className, ...children), { onclick });
}

/**
 * Marks words as a report's, which may well say `NaN` without this page being at fault.
 * @param {string} text
 */
function quoted(text) {
  return make("samp", "", text);
}

/** @param {Record<string, string | null>} values Those that are empty are left out. */
function fields(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    value ? [make("dt", "", name), make("dd", "", quoted(value))] : [],
  );
  return make("dl", "", ...pairs);
}
