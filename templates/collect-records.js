// Runs, as the browser keeps them and as they are saved. A run is
// { author, session, started, responses: [[symbol index, seconds], …], missed, breaks, ended, closed }.

// Local files may share one storage, so each task has a prefix of its own.
const PREFIX = `cogprint 1 ${task.alphabet} ${task.length} ${task.pace} `;
const COLUMNS = "author,session,trial,response,time,alphabet,pace,missed,breaks,started";

const runs = new Map();
let storageWorks = true;

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    storageWorks = false;
    document.getElementById("no-storage").hidden = false;
  }
}

function loadRuns() {
  withStorage((storage) => {
    const keys = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
    for (const key of keys.sort()) runs.set(key, JSON.parse(storage[key]));
  });
}

function keep(run) {
  runs.set(PREFIX + run.started, run);
  withStorage((storage) => storage.setItem(PREFIX + run.started, JSON.stringify(run)));
}

function discard(run) {
  runs.delete(PREFIX + run.started);
  withStorage((storage) => storage.removeItem(PREFIX + run.started));
}

// An apostrophe keeps a spreadsheet from running text as a formula; cogprint takes it off again.
function guard(text) {
  const bare = text.replace(/^'+/, "");
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(bare);
  return /^\s*[=+\-@]/.test(bare) && !isNumber ? `'${text}` : text;
}

function quote(cell) {
  return /[",;#\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

function csvRows(run) {
  const started = new Date(run.started).toISOString().replace(/\.\d+/, "");
  const constant = [guard(task.alphabet), task.pace, run.missed, run.breaks, started];
  return run.responses.map(([symbol, time], index) => {
    const own = [guard(run.author), guard(run.session), index + 1, task.symbols[symbol], time.toFixed(3)];
    return [...own, ...constant].map(quote).join(",");
  });
}

function csv(chosen) {
  return [COLUMNS, ...chosen.flatMap(csvRows), ""].join("\r\n");
}

function fileName(run) {
  const safe = (text) => text.replace(/[^\p{L}\p{N}-]+/gu, "-");
  return `${safe(run.author)}_${safe(run.session)}.csv`;
}

function download(name, chosen) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([csv(chosen)], { type: "text/csv" }));
  link.download = name;
  link.click();
}
