// The answer to a question: its report, its downloads and its command.

import { button, find, make } from "./dom.js";
import { download } from "./files.js";
import { command, report, summary } from "./views.js";

/** @import { Answer, Result } from "./engine.js" */

/** By the end of a file's name. Any other file goes by its name. */
const LABELS = Object.entries({
  "task.html": "the task page",
  ".html": "the report",
  ".zip": "the figures",
});

/** Without content, it hides the answer. @param {HTMLElement[]} content */
export function showAnswer(...content) {
  find("#result").replaceChildren(...content);
  find("#answer").hidden = content.length === 0;
  if (content.length === 0) return;
  find("#answer-heading").focus({ preventScroll: true });
  find("#answer").scrollIntoView();
}

/**
 * @param {Answer} answer @param {Result} result @param {string} title
 * @param {string} lead what stands above the command
 * @param {HTMLElement[]} first buttons before the downloads
 * @returns {HTMLElement[]}
 */
export function resultView({ written, command: line = "" }, result, title, lead, first) {
  /** @param {string} label @param {string} name @param {BlobPart} content @returns {HTMLElement} */
  const offer = (label, name, content) =>
    button(`Download ${label}`, () => download(name, content));
  const files = [...written].map(([name, bytes]) =>
    offer(LABELS.find(([ending]) => name.endsWith(ending))?.[1] ?? name, name, bytes),
  );
  const { stem, csv, json } = result;
  if (csv) files.push(offer("the table (CSV)", `${stem}.csv`, csv));
  if (json) files.push(offer("all values (JSON)", `${stem}.json`, json));
  // A job without a result of its own makes a page to take away, not one to read.
  const page = json ? written.get(`${stem}.html`) : undefined;
  return [
    ...(page ? [] : summary(result)),
    make("p", { className: "buttons" }, ...first, ...files),
    ...command(line, lead),
    ...(page ? [report(page, title)] : []),
  ];
}
