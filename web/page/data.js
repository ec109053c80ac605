// The user's data, and how it was read.

import { button, find, paragraph } from "./dom.js";
import { download } from "./files.js";
import { Form, offer } from "./form.js";
import { firstRows, foldedReport, refusal, summary } from "./views.js";
import { work } from "./work.js";

/** @import { Answer, Call } from "./engine.js" */
/** @import { Given } from "./files.js" */
/** @import { Field, Item } from "./form.js" */
/**
 * @typedef {{
 *   sheets: string[], first_table: string, rows: string[][],
 *   columns: { name: string, label: string, values: string[] | null }[]
 * }} Preview
 * @typedef {{
 *   corpus: { sessions: string[], attributes: string[] }, sequences: { author: string }[]
 * }} Inspection
 */

const EXAMPLE = "simulated-example.csv";

const REPLIES =
  "If these are the replies of a language model, you may go on to “How random is this model?”, " +
  "which reads them in its own way.";

const PARTICIPANTS =
  "If one of the files only describes the people, such as their groups, choose the other files " +
  "here. Then give that one under “More settings for reading”, as “Participants”.";

export class Data {
  /** Forms whose settings are meant for this data alone. @type {Form[]} */
  dependentForms = [];
  /** @type {Given[]} */
  #given = [];
  #control = new AbortController();

  /** @param {Field[]} fields @param {() => void} onChange */
  constructor(fields, onChange) {
    const form = find("#reading-form");
    this.form = new Form(form, fields, "More settings for reading");
    this.onChange = onChange;
    form.onchange = () => this.read();
    form.onsubmit = (event) => event.preventDefault();
    find("#example").onclick = () => this.#takeExample();
    find("#save-example").onclick = () => download(...this.#given[0]);
    find("#remove").onclick = () => {
      this.take([]);
      find("#drop button").focus();
    };
  }

  /** The files and folders as the user gave them. @returns {string[]} */
  names() {
    return [...new Set(this.#given.map(([path]) => path.split("/")[0]))];
  }

  /** @returns {Given[]} */
  files() {
    return [...this.#given, ...this.form.files()];
  }

  /** @param {string} job @returns {Call} */
  call(job) {
    return { job, data: this.names(), reading: this.form.values() };
  }

  /** @param {Given[]} given */
  take(given, isExample = false) {
    const before = this.names().join("/");
    if (before) for (const form of this.dependentForms) form.clear();
    this.#given = given;
    const names = this.names();
    // Settings for other files would be wrong. A corrected file keeps its own.
    if (names.join("/") !== before) this.form.clear();
    const others = names.length > 5 ? ` and ${names.length - 4} more` : "";
    find("#names").textContent = names.slice(0, others ? 4 : 5).join(", ") + others;
    find("#data").hidden = given.length === 0;
    find("#simulated").hidden = find("#save-example").hidden = !isExample;
    find("#reading").replaceChildren();
    this.read();
  }

  async read() {
    this.#control.abort();
    const control = new AbortController();
    this.#control = control;
    this.onChange();
    if (this.#given.length === 0) return this.#show();
    find("#reading").ariaBusy = "true";
    const [inspect, preview] = [this.call("inspect"), this.call("preview")];
    const answers = await work(
      "Reading the data",
      async (ask) => [await ask(inspect, this.files()), await ask(preview, this.files())],
      control,
    );
    if (control === this.#control) this.#show(...(answers ?? []));
  }

  /** @param {Answer} [reading] @param {Answer} [look] */
  #show(reading, look) {
    /** @type {Inspection | undefined} */
    const inspection = reading?.result && JSON.parse(reading.result.json);
    /** @type {Preview | undefined} */
    const preview = look?.result && JSON.parse(look.result.json);
    offerLists(inspection, preview);
    const shown = find("#reading");
    shown.ariaBusy = "false";
    const page = reading?.written.get("inspect.html");
    if (reading?.result && page) {
      shown.replaceChildren(
        ...summary(reading.result),
        foldedReport(page, "Details and screening"),
      );
    } else if (reading) {
      const rows = preview?.rows.length ? [firstRows(preview.first_table, preview.rows)] : [];
      const reason = refusal("The data was not read:", reading, [this.form], () => this.read());
      const hints = this.#given.length > 1 ? [REPLIES, PARTICIPANTS] : [REPLIES];
      shown.replaceChildren(reason, ...hints.map((hint) => paragraph(hint)), ...rows);
    } else {
      const again = button("Read the data again", () => this.read());
      shown.replaceChildren(paragraph("Reading was cancelled.", "quiet"), again);
    }
  }

  async #takeExample() {
    /** @type {Call} */
    const call = { job: "simulate", settings: Object.entries({ authors: "40", out: EXAMPLE }) };
    const answer = await work("Making the example", (ask) => ask(call, []));
    const bytes = answer?.written.get(EXAMPLE);
    if (bytes) this.take([[EXAMPLE, new File([bytes], EXAMPLE)]], true);
  }
}

/** @param {Inspection} [inspection] @param {Preview} [preview] */
function offerLists(inspection, preview) {
  const columns = preview?.columns ?? [];
  offer("sheets", preview?.sheets ?? []);
  const attributes = (inspection?.corpus.attributes ?? []).map((name) => ({ name, label: name }));
  const named = [...columns, ...attributes];
  offer("columns", [...new Map(named.map(({ name, label }) => [name, label]))]);
  /** @param {Preview["columns"][0]} column @returns {Item[]} */
  const rules = ({ name, label, values }) =>
    (values ?? []).map((value) => [`${name}=${value}`, `${label} is ${value}`]);
  offer("rows", columns.flatMap(rules));
  offer("sessions", inspection?.corpus.sessions ?? []);
  offer("authors", [...new Set(inspection?.sequences.map((one) => one.author))]);
}
