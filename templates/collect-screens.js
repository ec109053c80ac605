// What is on the screen, and what each button does.

const byId = (id) => document.getElementById(id);
const metronome = new Metronome(byId("beat"));
const typing = new Typing(respond);

// The run at hand. A practice run has `practice` set and is never kept.
let run;
// While responses are taken: the run's zero on the page's clock, and the times since the last break.
let stretch = null;

function show(id) {
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== id;
  document.activeElement?.blur();
  byId(id).querySelector("input, .main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

// A last tap on the keypad must not land on a button of the screen that replaces it.
function showAfterRun(id) {
  show(id);
  byId(id).style.pointerEvents = "none";
  setTimeout(() => (byId(id).style.pointerEvents = ""), Math.max(1200, Math.min(3000, 1500 * task.pace)));
}

function showSetup() {
  byId("kept").hidden = runs.size === 0;
  byId("kept-count").textContent = runs.size;
  byId("kept-runs").replaceChildren(...[...runs.values()].map(listItem));
  byId("refusal").hidden = true;
  show("setup");
}

function listItem(kept) {
  const element = (tag, textContent, onclick) => Object.assign(document.createElement(tag), { textContent, onclick });
  const name = `${kept.author}, session ${kept.session}`;
  const remove = () => {
    if (!confirm(`Delete the run of ${name} from this browser? Files that were saved stay.`)) return;
    discard(kept);
    showSetup();
  };
  const item = element("li");
  item.append(
    element("span", `${name}: ${kept.responses.length} of ${task.length}`),
    element("button", "Save", () => download(fileName(kept), [kept])),
    element("button", "Delete", remove),
  );
  return item;
}

function names() {
  return { author: byId("author").value.trim(), session: byId("session").value.trim() };
}

function checkNames(event) {
  event.preventDefault();
  const { author, session } = names();
  const taken = [...runs.values()].some((kept) => kept.author === author && kept.session === session);
  if (author && session && !taken) return show("instructions");
  byId("refusal").textContent = taken
    ? `${author} already has a session ${session}. Choose another, or delete that run below.`
    : "Give a participant code and a session.";
  byId("refusal").hidden = false;
}

function begin(practice) {
  const aloud = byId("sound")?.checked;
  run = { ...names(), practice, aloud, started: Date.now(), responses: [], missed: 0, breaks: 0 };
  takeResponses();
}

function goal() {
  return run.practice ? task.practice : task.length;
}

function takeResponses() {
  // Breaks stay in the times, so that screening for pauses can find them.
  const elapsed = Math.max(Date.now() - run.started, 1000 * (run.responses.at(-1)?.[1] ?? 0));
  stretch = { zero: performance.now() - elapsed, times: [] };
  showProgress(task.pace ? "Join in with the beat when you are ready." : "Begin when you are ready.");
  show("running");
  metronome.start(run.aloud);
}

function showProgress(hint) {
  byId("count").textContent = `${run.practice ? "Practice: " : ""}${run.responses.length} of ${goal()}`;
  byId("progress").value = run.responses.length / goal();
  byId("hint").textContent = hint;
}

function respond(symbol, pageTime) {
  if (!stretch) return;
  const earliest = (run.responses.at(-1)?.[1] ?? 0) + 0.001;
  const time = Math.max(earliest, Math.round(pageTime - stretch.zero) / 1000);
  const beatsSince = (back) => (task.pace ? (time - stretch.times.at(-back)) / task.pace : NaN);
  if (beatsSince(1) >= 1.5) run.missed += Math.round(beatsSince(1)) - 1;
  const hint = beatsSince(4) < 2.8 ? "Slow down: one on each beat." : beatsSince(4) > 6.5 ? "Try to keep up with the beat." : "";
  stretch.times.push(time);
  run.responses.push([symbol, time]);
  showProgress(hint);
  byId("keypad").animate({ opacity: [0.75, 1] }, 120);
  if (run.responses.length >= goal()) end();
  else if (!run.practice) keep(run);
}

function stopTaking() {
  stretch = null;
  metronome.stop();
}

function pause() {
  typing.finish();
  if (!stretch) return;
  stopTaking();
  if (run.practice || !run.responses.length) show("instructions");
  else showPaused();
}

function showPaused() {
  byId("paused-at").textContent =
    `${run.author}, session ${run.session}: ${run.responses.length} of ${task.length} responses so far. Nothing is lost.`;
  show("paused");
}

function end() {
  stopTaking();
  if (run.practice) return showAfterRun("ready");
  run.ended = true;
  keep(run);
  prepareDone();
  showAfterRun("done");
  download(fileName(run), [run]);
}

function prepareDone() {
  byId("file-name").textContent = fileName(run);
  byId("text").value = csv([run]);
  byId("fallback").open = false;
}

const actions = {
  practise: () => begin(true),
  "practise-again": () => begin(true),
  skip: () => begin(false),
  start: () => begin(false),
  pause,
  resume: () => {
    run.breaks += 1;
    takeResponses();
  },
  stop: () => confirm("End this run early? The responses so far are saved.") && end(),
  save: () => download(fileName(run), [run]),
  "save-all": () => download("all-runs.csv", [...runs.values()]),
  again: () => {
    run.closed = true;
    keep(run);
    byId("author").value = "";
    byId("session").value = run.session;
    showSetup();
  },
};
for (const [id, action] of Object.entries(actions)) byId(id)?.addEventListener("click", action);
byId("names").addEventListener("submit", checkNames);

[...byId("keypad").children].forEach((button, symbol) => {
  const tap = (event) => {
    event.preventDefault();
    typing.finish();
    respond(symbol, event.timeStamp);
  };
  button.addEventListener("pointerdown", (event) => event.button === 0 && tap(event));
  // Assistive software clicks without a pointer.
  button.addEventListener("click", (event) => !event.detail && !event.pointerType && tap(event));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
});

addEventListener("keydown", (event) => {
  if (!stretch || event.repeat || event.ctrlKey || event.metaKey || event.key === "Shift") return;
  if (event.key === "Escape") pause();
  else if (typing.press(event)) event.preventDefault();
});
document.addEventListener("visibilitychange", () => document.hidden && pause());
addEventListener("beforeunload", (event) => {
  typing.finish();
  if (!storageWorks && runs.size) event.preventDefault();
});

loadRuns();
run = [...runs.values()].findLast((kept) => !kept.closed);
if (!run) {
  showSetup();
} else if (run.ended) {
  prepareDone();
  show("done");
} else {
  showPaused();
}
