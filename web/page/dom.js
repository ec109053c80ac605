// Elements. Text goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} selector @returns {HTMLElement} */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} text @param {() => void} onclick @returns {HTMLButtonElement} */
export function button(text, onclick, className = "") {
  return make("button", { type: "button", onclick, className }, text);
}

/** @param {string} text @returns {HTMLParagraphElement} */
export function paragraph(text, className = "") {
  return make("p", { className }, text);
}
