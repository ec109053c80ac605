// Calls to the engine. Each has a worker of its own, so that ending it frees all its memory.

import { find } from "./dom.js";

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {[path: string, content: File | Bytes]} Input The engine may change bytes, not a File.
 * @typedef {[name: string, text: string][]} Values
 * @typedef {{ job: string, data?: string[], reading?: Values, settings?: Values }} Call
 * @typedef {{ text: string, settings?: [option: string, value: string | null][] }} Part
 * @typedef {{ parts: Part[], isPastLimit?: boolean }} Refusal
 * @typedef {{ opening: string[], notices: string[], stem: string, csv: string, json: string }} Result
 * @typedef {{ label: string, percent: number } | null} Progress
 * @typedef {{
 *   command?: string, result?: Result, refusal?: Refusal, written: Map<string, Bytes>
 * }} Answer
 */

const STOPPED =
  "the work stopped before it was finished, most likely because the browser ran out of memory.";

const script = URL.createObjectURL(
  new Blob([find("#worker").textContent], { type: "text/javascript" }),
);

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  const text = atob(find("#engine").textContent);
  const packed = new Blob([new Uint8Array(text.length).map((_, at) => text.charCodeAt(at))]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** @param {string} text @returns {Answer} */
export function refused(text) {
  return { refusal: { parts: [{ text }] }, written: new Map() };
}

/** One file may be given twice, as data and as a setting. @param {Input[]} inputs @returns {string | undefined} */
function nameOfTwo(inputs) {
  const byPath = new Map(inputs);
  /** @param {Input[1] | undefined} one @returns {unknown} */
  const mark = (one) => (one instanceof File ? `${one.size} ${one.lastModified}` : one);
  return inputs.find(([path, content]) => mark(byPath.get(path)) !== mark(content))?.[0];
}

/**
 * It fails only if it is aborted. Without a call, the result is the catalogue of questions.
 * @param {Call | null} call
 * @param {Input[]} inputs
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Answer>}
 */
export async function run(call, inputs, signal, onProgress) {
  const twice = nameOfTwo(inputs);
  if (twice) return refused(`two different files are named ${twice}. Rename one of them.`);
  compiled ??= compile();
  const engine = await compiled;
  signal?.throwIfAborted();
  const worker = new Worker(script);
  const isWindows = navigator.userAgent.includes("Windows");
  const whole = call && { data: [], reading: [], settings: [], isWindows, ...call };
  worker.postMessage({ engine, call: whole, files: new Map(inputs) });
  /** @type {Promise<Answer>} */
  const ended = new Promise((resolve, reject) => {
    /** @type {Answer} */
    let answer = { written: new Map() };
    const end = () => {
      answer.refusal ??= answer.result
        ? undefined
        : { parts: [{ text: STOPPED }], isPastLimit: true };
      resolve(answer);
    };
    signal?.addEventListener("abort", reject);
    worker.onerror = end;
    worker.onmessage = ({ data }) => {
      if ("progress" in data) return onProgress?.(data.progress);
      const remedy =
        "It was changed or moved after you chose it, or it is too large. Choose it again.";
      const event = data.unreadable ? refused(`cannot read ${data.unreadable}. ${remedy}`) : data;
      answer = { ...answer, ...event };
      if (data.written) end();
    };
  });
  return ended.finally(() => worker.terminate());
}
