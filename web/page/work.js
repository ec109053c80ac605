// One piece of work at a time, with its progress and its Cancel button.

import { find } from "./dom.js";
import { run } from "./engine.js";

/** @import { Answer, Call, Input, Progress } from "./engine.js" */
/** @typedef {(call: Call, inputs: Input[]) => Promise<Answer>} Ask */

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * Waits for earlier work. With `control`, the page stays in use and may abort the work.
 * @template T
 * @param {string} title
 * @param {(ask: Ask) => Promise<T>} task
 * @param {AbortController} [control]
 * @returns {Promise<T | undefined>} nothing if it was cancelled
 */
export function work(title, task, control) {
  const [main, bar, cancel] = ["main", "#working", "#cancel"].map(find);
  const own = control ?? new AbortController();
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  main.inert ||= !control;
  const start = async () => {
    show(title, null);
    bar.hidden = false;
    cancel.onclick = () => own.abort();
    if (!control) cancel.focus();
    try {
      return await task((call, inputs) => run(call, inputs, own.signal, (now) => show(title, now)));
    } catch (fault) {
      if (!own.signal.aborted) throw fault;
    } finally {
      bar.hidden = true;
      if (!control) {
        main.inert = false;
        focused?.focus({ preventScroll: true });
      }
    }
  };
  const done = last.then(start, start);
  last = done;
  return done;
}

/** @param {string} title @param {Progress} progress */
function show(title, progress) {
  const [stage, text] = [find("#stage"), `${progress?.label ?? title}…`];
  // A screen reader speaks each change.
  if (stage.textContent !== text) stage.textContent = text;
  if (progress) find("progress").setAttribute("value", `${progress.percent}`);
  else find("progress").removeAttribute("value");
}
