// A form made from the engine's description of a job's options.

import { button, make } from "./dom.js";
import { onPick } from "./files.js";

/** @import { Values } from "./engine.js" */
/** @import { Given } from "./files.js" */
/**
 * @typedef {{
 *   name: string, label: string, help: string, default: string | null, isUsual: boolean,
 *   control: "switch" | "file" | "one" | "several" | "lines", choices: string[], list: string | null
 * }} Field
 * @typedef {[value: string, label: string]} Item
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control
 */

/** What the user's files offer as values, by the name of the list. @type {Map<string, Item[]>} */
const lists = new Map();

/** @param {string} name @param {(string | Item)[]} items */
export function offer(name, items) {
  lists.set(
    name,
    items.map((item) => (typeof item === "string" ? [item, item] : item)),
  );
  for (const select of document.querySelectorAll("select")) {
    if (select.dataset.list === name) fill(select);
  }
}

/** @param {HTMLSelectElement} select */
function fill(select) {
  const [chosen, options] = [select.value, new DocumentFragment()];
  for (const [value, label] of lists.get(select.dataset.list ?? "") ?? []) {
    options.append(new Option(label, value));
  }
  select.replaceChildren(select.options[0], options);
  enter(select, chosen);
}

/** @param {Control} control @param {string} text */
function enter(control, text) {
  if (control instanceof HTMLSelectElement) {
    if (![...control.options].some((one) => one.value === text))
      control.add(new Option(text, text));
    control.value = text;
  } else if (control instanceof HTMLInputElement && control.type === "checkbox") {
    control.checked = text !== "";
  } else {
    control.value = text;
  }
}

/** The text of a field after an item of its list is picked.
 * @param {Field} field @param {string} text @param {string} item @returns {string} */
function extended(field, text, item) {
  if (text === "" || text.endsWith(":")) return text + item;
  if (field.control !== "lines") return text.split(",").includes(item) ? text : `${text},${item}`;
  // A second value of one column widens its rule. A second rule would narrow it to nothing.
  const [lines, column] = [text.split("\n"), item.slice(0, item.indexOf("=") + 1)];
  const at = field.list === "rows" ? lines.findIndex((line) => line.startsWith(column)) : -1;
  if (at < 0) return `${text}\n${item}`;
  return lines.with(at, `${lines[at]},${item.slice(column.length)}`).join("\n");
}

export class Form {
  /** @type {Map<string, Control>} */
  #controls = new Map();
  /** The files that were chosen for settings, by option. @type {Map<string, Given>} */
  #files = new Map();
  #usual = make("div", { className: "fields" });
  #folded = make("div", { className: "fields" });
  /** Each field's element, with the place that it belongs in. @type {[HTMLElement, HTMLElement][]} */
  #places;

  /** @param {HTMLElement} form @param {Field[]} fields @param {string} more */
  constructor(form, fields, more) {
    this.#places = fields.map((field) => [
      this.#field(field, `${form.id}-${field.name}`),
      field.isUsual ? this.#usual : this.#folded,
    ]);
    this.clear();
    // A setting must not apply out of sight.
    const ontoggle = () => {
      for (const [name, text] of this.values()) if (text) this.unfold(name);
    };
    const details = make("details", { ontoggle }, make("summary", {}, more), this.#folded);
    form.append(this.#usual, details);
  }

  /** @returns {Values} */
  values() {
    return [...this.#controls].map(([name, control]) => {
      const isOff = control.type === "checkbox" && !control.matches(":checked");
      return [name, isOff ? "" : control.value];
    });
  }

  /** @returns {Given[]} */
  files() {
    const inUse = [...this.#files].filter(
      ([name, [path]]) => this.#controls.get(name)?.value === path,
    );
    return inUse.map(([, given]) => given);
  }

  /** @param {string} name @returns {boolean} */
  has(name) {
    return this.#controls.has(name);
  }

  /** @param {string} name @param {string} text */
  set(name, text) {
    const control = this.#controls.get(name);
    if (control) enter(control, text);
    this.unfold(name);
  }

  clear() {
    for (const control of this.#controls.values()) enter(control, "");
    for (const [field, place] of this.#places) place.append(field);
  }

  /** Moves a field among those that show. @param {string} name @returns {Control | undefined} */
  unfold(name) {
    const control = this.#controls.get(name);
    const field = control?.closest("details:not([open]) .field");
    if (field) this.#usual.append(field);
    return control;
  }

  /** @param {Field} field @param {string} id @returns {HTMLElement} */
  #field(field, id) {
    const [control, ...beside] = this.#parts(field);
    control.id = id;
    control.setAttribute("aria-describedby", `${id}-help`);
    this.#controls.set(field.name, control);
    const label = make("label", { htmlFor: id }, field.label);
    const box = make("div", { className: "field" }, label);
    if (field.control === "switch") label.prepend(control);
    else box.append(make("div", { className: "control" }, control, ...beside));
    box.append(make("small", { id: `${id}-help` }, field.help));
    return box;
  }

  /** @param {Field} field @returns {[Control, ...HTMLElement[]]} */
  #parts(field) {
    if (field.control === "switch") return [make("input", { type: "checkbox" })];
    const isListed = field.list !== null || field.choices.length > 0;
    const usual = field.default === null ? "Not set" : `${field.default} (default)`;
    if (field.control === "file") return this.#fileParts(field, select(field, usual));
    if (field.control === "one" && isListed) return [select(field, usual)];
    const typed = { placeholder: field.default ?? "", spellcheck: false, autocapitalize: "off" };
    const text =
      field.control === "lines"
        ? make("textarea", { ...typed, rows: 1 })
        : make("input", { ...typed, type: "text" });
    if (!isListed) return [text];
    const list = select(field, "Choose…");
    list.ariaLabel = `Choose for ${field.label}`;
    list.onchange = () => {
      text.value = extended(field, text.value.trim(), list.value);
      list.value = "";
    };
    // On a closed list, an arrow key would pick the first item at once.
    list.onkeydown = (event) => {
      if (!event.key.startsWith("Arrow") || !list.showPicker) return;
      event.preventDefault();
      list.showPicker();
    };
    return [text, list];
  }

  /** @param {Field} field @param {HTMLSelectElement} chosen @returns {[Control, ...HTMLElement[]]} */
  #fileParts(field, chosen) {
    const picker = make("input", { type: "file", hidden: true });
    onPick(picker, ([given]) => {
      const earlier = this.#files.get(field.name)?.[0];
      [...chosen.options].find((one) => one.value === earlier)?.remove();
      this.#files.set(field.name, given);
      enter(chosen, given[0]);
      chosen.dispatchEvent(new Event("change", { bubbles: true }));
    });
    return [chosen, button("Choose a file", () => picker.click()), picker];
  }
}

/** @param {Field} field @param {string} blank @returns {HTMLSelectElement} */
function select(field, blank) {
  const choices = field.choices.filter((name) => field.control !== "one" || name !== field.default);
  const list = make("select", {}, new Option(blank, ""), ...choices.map((one) => new Option(one)));
  if (field.list) {
    list.dataset.list = field.list;
    fill(list);
  }
  return list;
}
