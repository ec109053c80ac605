// The open gallery. It lives in memory until the user saves it.

import { showAnswer } from "./answer.js";
import { find, paragraph } from "./dom.js";
import { download, onPick } from "./files.js";
import { offer } from "./form.js";
import { foldedReport, refusal, summary } from "./views.js";
import { work } from "./work.js";

/** @import { Answer, Bytes, Input } from "./engine.js" */
/** @import { Given } from "./files.js" */
/** @import { Ask } from "./work.js" */
/** @typedef {"unchanged" | "unsaved" | "downloaded"} State A page cannot tell if a download was kept. */

const NEW_NAME = "lab.gallery";

const NONE =
  "A gallery is a file of known people and their sequences. Open one that you saved, or start " +
  "one with “Add people to the gallery”.";

export class Gallery {
  name = NEW_NAME;
  /** @type {Bytes | undefined} */
  #bytes;
  /** @type {State} */
  #state = "unchanged";

  constructor() {
    onPick(find("#gallery-file"), ([given]) => this.open(given));
    find("#new-gallery").onclick = () => this.#mayClose() && this.#set(NEW_NAME);
    find("#save-gallery").onclick = () => this.save();
    addEventListener(
      "beforeunload",
      (event) => this.#state === "unsaved" && event.preventDefault(),
    );
    this.#set(NEW_NAME);
  }

  /** @returns {Input[]} */
  files() {
    return this.#bytes ? [[this.name, this.#bytes]] : [];
  }

  save() {
    if (this.#bytes) download(this.name, this.#bytes);
    if (this.#state === "unsaved") this.#setState("downloaded");
  }

  /** A file that is refused leaves the open gallery as it is. @param {Given} given */
  async open([name, file]) {
    if (!this.#mayClose()) return;
    await work("Opening the gallery", async (ask) => {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const listing = await list(ask, name, bytes);
      if (listing.result) return this.#set(name, bytes, listing);
      find("#gallery-state .refusal")?.remove();
      find("#gallery-state").append(refusal("The file was not opened:", listing));
    });
  }

  /** Takes over what a job made of the gallery. @param {Answer} answer @param {Ask} ask */
  async update(answer, ask) {
    const bytes = answer.written.get(this.name);
    if (!bytes) return;
    this.#set(this.name, bytes, await list(ask, this.name, bytes));
    this.#setState("unsaved");
  }

  /** @returns {boolean} */
  #mayClose() {
    const question =
      this.#state === "unsaved"
        ? `The changes to ${this.name} are not saved. Lose them?`
        : `Close ${this.name}? Its changes are then only in the copy that you saved.`;
    return this.#state === "unchanged" || confirm(question);
  }

  /** @param {string} name @param {Bytes} [bytes] @param {Answer} [listing] */
  #set(name, bytes, listing) {
    [this.name, this.#bytes] = [name, bytes];
    showAnswer();
    find("#gallery-name").textContent = bytes ? `Gallery: ${name}` : "No gallery is open";
    find("#save-gallery").hidden = find("#new-gallery").hidden = !bytes;
    const page = listing?.written.get("gallery-list.html");
    const state = listing?.result ? summary(listing.result) : [paragraph(NONE)];
    if (page) state.push(foldedReport(page, "Who is in it"));
    find("#gallery-state").replaceChildren(...state);
    /** @type {{ author: string }[]} */
    const authors = listing?.result ? JSON.parse(listing.result.json).authors : [];
    offer(
      "enrolled",
      authors.map((one) => one.author),
    );
    this.#setState("unchanged");
  }

  /** @param {State} state */
  #setState(state) {
    this.#state = state;
    find("#unsaved").hidden = state !== "unsaved";
    find("#downloaded").hidden = state !== "downloaded";
    find("#save-gallery").classList.toggle("main", state === "unsaved");
  }
}

/** @param {Ask} ask @param {string} name @param {Bytes} bytes @returns {Promise<Answer>} */
function list(ask, name, bytes) {
  return ask({ job: "gallery list", settings: [["gallery", name]] }, [[name, bytes]]);
}
