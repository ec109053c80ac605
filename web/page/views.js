// What the engine answered, as elements.

import { button, make, paragraph } from "./dom.js";

/** @import { Answer, Bytes, Part, Result } from "./engine.js" */
/** @import { Form } from "./form.js" */

/** @param {Result} result @returns {HTMLElement[]} */
export function summary({ opening: [finding, ...more], notices }) {
  const lines = [...more, ...notices.map((notice) => `Note: ${notice}`)];
  const notes = make("div", { className: "notes quiet" }, ...lines.map((text) => paragraph(text)));
  return finding ? [paragraph(finding, "finding"), notes] : [notes];
}

/**
 * A remedy is a button that sets its fields and calls `again`. The fields that are named unfold.
 * @param {string} title @param {Answer} answer @param {Form[]} forms @param {() => void} again
 * @returns {HTMLElement}
 */
export function refusal(title, { refusal, command: line }, forms = [], again = () => {}) {
  /** @param {string} option @returns {Form | undefined} */
  const formOf = (option) => forms.find((form) => form.has(option));
  /** @param {Part} part @returns {HTMLElement | string} */
  const piece = ({ text, settings = [] }) => {
    const [control] = settings.map(([option]) => formOf(option)?.unfold(option));
    if (!control) return text;
    const label = text.replaceAll("” “", ", ").slice(1, -1);
    if (settings.some(([, value]) => value === null)) {
      return button(label, () => control.focus(), "link");
    }
    return button(label, () => {
      for (const [option, value] of settings) formOf(option)?.set(option, value ?? "");
      again();
    });
  };
  const message = make("p", {}, ...(refusal?.parts ?? []).map(piece));
  const box = make(
    "div",
    { className: "refusal", role: "alert" },
    make("strong", {}, title),
    message,
  );
  if (refusal?.isPastLimit && line) {
    box.append(...command(line, "This is too much for the page. The command can take more:"));
  }
  return box;
}

/** @param {string} line @param {string} lead @returns {HTMLElement[]} */
export function command(line, lead) {
  const code = make("code", {}, line);
  const copy = button("Copy", () => {
    getSelection()?.selectAllChildren(code);
    navigator.clipboard?.writeText(line).catch(() => {});
  });
  return [paragraph(lead, "quiet"), make("div", { className: "command" }, code, copy)];
}

/** A report, as high as its content. No script runs in it.
 * @param {Bytes} page @param {string} title @returns {HTMLIFrameElement} */
export function report(page, title) {
  const frame = make("iframe", { title, srcdoc: new TextDecoder().decode(page) });
  // Until it has loaded, it must be high enough for the page to scroll to its top.
  frame.height = `${innerHeight}`;
  frame.setAttribute("sandbox", "allow-same-origin");
  frame.onload = () => {
    const own = frame.contentDocument;
    if (!own) return;
    // Else a link to one of its headings would load this page into the frame.
    own.head.append(make("base", { href: "about:srcdoc" }));
    Object.assign(own, { ondragover: document.ondragover, ondrop: document.ondrop });
    const fit = () => {
      frame.height = `${Math.ceil(own.documentElement.getBoundingClientRect().height)}`;
    };
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(frame);
  };
  return frame;
}

/** @param {Bytes} page @param {string} title @returns {HTMLElement} */
export function foldedReport(page, title) {
  const details = make("details", {}, make("summary", {}, title));
  details.addEventListener("toggle", () => details.append(report(page, title)), { once: true });
  return details;
}

/** @param {string} name @param {string[][]} rows the header first @returns {HTMLElement} */
export function firstRows(name, [header, ...rows]) {
  /** @param {"th" | "td"} tag @param {string[]} cells @returns {HTMLElement} */
  const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const caption = make("caption", {}, `The first rows of ${name}`);
  const table = make("table", {}, caption, row("th", header), ...rows.map((one) => row("td", one)));
  return make("div", { className: "table", tabIndex: 0 }, table);
}
