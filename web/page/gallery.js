// The open gallery. It lives in memory until the user saves it.

import { find, paragraph } from "./dom.js";
import { download, onPick } from "./files.js";
import { offer } from "./form.js";
import { foldedReport, refusal, summary } from "./views.js";
import { work } from "./work.js";

/** @import { Answer, Bytes, Input } from "./engine.js" */
/** @import { Given } from "./files.js" */
/** @import { Ask } from "./work.js" */

const NEW_NAME = "lab.gallery";

const NONE =
  "A gallery is a file of known people and their sequences. Open one that you saved, or start " +
  "one with “Add people to the gallery”.";

export class Gallery {
  name = NEW_NAME;
  /** @type {Bytes | undefined} */
  #bytes;
  #isUnsaved = false;

  constructor() {
    onPick(find("#gallery-file"), ([given]) => this.open(given));
    find("#new-gallery").onclick = () => this.#mayClose() && this.#set(NEW_NAME);
    find("#save-gallery").onclick = () => this.save();
    addEventListener("beforeunload", (event) => this.#isUnsaved && event.preventDefault());
    this.#set(NEW_NAME);
  }

  /** @returns {Input[]} */
  files() {
    return this.#bytes ? [[this.name, this.#bytes]] : [];
  }

  save() {
    if (this.#bytes) download(this.name, this.#bytes);
    this.#setUnsaved(false);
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
    this.#setUnsaved(true);
  }

  /** @returns {boolean} */
  #mayClose() {
    return !this.#isUnsaved || confirm(`The changes to ${this.name} are not saved. Lose them?`);
  }

  /** @param {string} name @param {Bytes} [bytes] @param {Answer} [listing] */
  #set(name, bytes, listing) {
    [this.name, this.#bytes] = [name, bytes];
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
    this.#setUnsaved(false);
  }

  /** @param {boolean} isUnsaved */
  #setUnsaved(isUnsaved) {
    this.#isUnsaved = isUnsaved;
    find("#unsaved").hidden = !isUnsaved;
    find("#save-gallery").classList.toggle("main", isUnsaved);
  }
}

/** @param {Ask} ask @param {string} name @param {Bytes} bytes @returns {Promise<Answer>} */
function list(ask, name, bytes) {
  return ask({ job: "gallery list", settings: [["gallery", name]] }, [[name, bytes]]);
}
