// Starts the engine, and builds the page from what it offers.

import { showAnswer } from "./answer.js";
import { Data } from "./data.js";
import { find } from "./dom.js";
import { run } from "./engine.js";
import { onDrop, onPick } from "./files.js";
import { Gallery } from "./gallery.js";
import { showQuestions } from "./questions.js";

/** @import { Given } from "./files.js" */
/** @import { Field } from "./form.js" */
/** @import { Group } from "./questions.js" */

async function start() {
  const { result } = await run(null, []);
  /** @type {{ version: string, reading: Field[], groups: Group[] }} */
  const catalogue = JSON.parse(result?.json ?? "");
  const [data, gallery] = [new Data(catalogue.reading, showAnswer), new Gallery()];
  showQuestions(catalogue.groups, data, gallery);

  /** @param {Given[]} given */
  const take = (given) => {
    if (find("main").inert) return;
    const stored = given.find(([path]) => /^[^/]*\.gallery$/i.test(path));
    const others = given.filter((one) => one !== stored);
    if (others.length) data.take(others);
    if (!stored) return;
    if (find("#gallery").hidden) find("[value=identify]").click();
    gallery.open(stored);
  };
  onDrop(take);
  onPick(find("#files"), take);
  onPick(find("#folder"), take);
  for (const opener of document.querySelectorAll("button")) {
    if (opener.dataset.opens) opener.onclick = () => find(`#${opener.dataset.opens}`).click();
  }
  find("#version").textContent = `cogprint ${catalogue.version}`;
  [find("#starting").hidden, find("main").hidden] = [true, false];
}

start();
