// The questions, each with its settings, and asking one.

import { resultView, showAnswer } from "./answer.js";
import { button, find, make, paragraph } from "./dom.js";
import { refused } from "./engine.js";
import { Form } from "./form.js";
import { refusal } from "./views.js";
import { work } from "./work.js";

/** @import { Data } from "./data.js" */
/** @import { Answer, Values } from "./engine.js" */
/** @import { Field } from "./form.js" */
/** @import { Gallery } from "./gallery.js" */
/**
 * @typedef {{
 *   job: string, title: string, about: string, action: string, fields: Field[],
 *   needsData: boolean, gallery: "none" | "read" | "changed" | "started"
 * }} Question
 * @typedef {{ heading: string, questions: Question[] }} Group
 */

const COMMAND = "The same as a command, in the folder of your files:";
const COMMAND_ON_GALLERY =
  "The same as a command, in the folder of your files. If you changed the gallery here, put the " +
  "saved copy there first:";

/** @param {Group[]} groups @param {Data} data @param {Gallery} gallery */
export function showQuestions(groups, data, gallery) {
  for (const { heading, questions } of groups) {
    const cards = questions.map((question) => card(question, data, gallery));
    const grid = make("div", { className: "cards" }, ...cards);
    find("#questions").append(make("fieldset", {}, make("legend", {}, heading), grid));
  }
  find("#questions input").click();
}

/** @param {Question} question @param {Data} data @param {Gallery} gallery @returns {HTMLElement} */
function card(question, data, gallery) {
  const { job, title, about, action, fields } = question;
  const id = job.replace(" ", "-");
  const panel = make("form", { id, className: "panel" }, make("h3", {}, title), paragraph(about));
  const form = new Form(panel, fields, "More settings");
  if (question.needsData) data.dependentForms.push(form);
  panel.append(make("p", { className: "buttons" }, make("button", { className: "main" }, action)));
  panel.onsubmit = (event) => {
    event.preventDefault();
    ask(question, form, data, gallery);
  };
  find("#settings").append(panel);
  const onchange = () => {
    for (const one of find("#settings").querySelectorAll("form")) one.hidden = one !== panel;
    find("#gallery").hidden = question.gallery === "none";
  };
  const radio = make("input", { type: "radio", name: "question", value: job, onchange });
  return make("label", { className: "card" }, radio, title);
}

/** @param {Question} question @param {Data} data @param {Gallery} gallery @returns {Answer | undefined} */
function lacking(question, data, gallery) {
  if (question.needsData && data.names().length === 0) {
    return refused("There is no data yet. Choose your files in step 1, or try the example.");
  }
  if (["read", "changed"].includes(question.gallery) && gallery.files().length === 0) {
    return refused("No gallery is open. Open one, or start one with “Add people to the gallery”.");
  }
}

/** @param {Question} question @param {Form} form @param {Data} data @param {Gallery} gallery */
async function ask(question, form, data, gallery) {
  const isChange = ["changed", "started"].includes(question.gallery);
  showAnswer();
  const answer =
    lacking(question, data, gallery) ??
    (await work("Working", async (run) => {
      /** @type {Values} */
      const settings = [["gallery", gallery.name], ...form.values()];
      const stored = question.gallery === "none" ? [] : gallery.files();
      const inputs = [...data.files(), ...form.files(), ...stored];
      const own = await run({ ...data.call(question.job), settings }, inputs);
      if (own.result && isChange) {
        await gallery.update(own, run);
        // The next person must not be stored under this one's name.
        form.clear();
      }
      own.written.delete(gallery.name);
      return own;
    }));
  if (!answer) return showAnswer(paragraph("Cancelled. Nothing was changed."));
  if (answer.result) {
    const first = isChange ? [button("Save the gallery", () => gallery.save(), "main")] : [];
    const lead = question.gallery === "read" ? COMMAND_ON_GALLERY : COMMAND;
    return showAnswer(...resultView(answer, answer.result, question.title, lead, first));
  }
  const reading = JSON.stringify(data.form.values());
  const again = () => {
    if (JSON.stringify(data.form.values()) !== reading) data.read();
    ask(question, form, data, gallery);
  };
  showAnswer(refusal("This did not work:", answer, [form, data.form], again));
}
