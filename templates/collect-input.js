// The metronome, and key presses turned into symbols.

class Metronome {
  constructor(light) {
    this.light = light;
  }

  start(aloud) {
    if (!task.pace) return;
    // Browsers allow sound only after a tap or a key, which is when this is called.
    if (aloud && window.AudioContext) (this.audio ??= new AudioContext()).resume();
    const period = 1000 * task.pace;
    // Each beat is timed from the start, so that delays do not add up.
    let due = performance.now();
    const wait = () => {
      do due += period; while (due < performance.now());
      this.timer = setTimeout(beat, due - performance.now());
    };
    const beat = () => {
      // Flashing more than three times a second can bring on seizures.
      if (period > 333) this.light.animate({ opacity: [1, 0.15] }, Math.min(400, 0.7 * period));
      if (aloud && this.audio) this.click();
      wait();
    };
    wait();
  }

  stop() {
    clearTimeout(this.timer);
  }

  click() {
    const now = this.audio.currentTime;
    const tone = new OscillatorNode(this.audio, { frequency: 880 });
    const volume = new GainNode(this.audio);
    volume.gain.setValueAtTime(0.4, now).exponentialRampToValueAtTime(0.001, now + 0.08);
    tone.connect(volume).connect(this.audio.destination);
    tone.start(now);
    tone.stop(now + 0.08);
  }
}

// Where one symbol begins another, as 1 begins 10, a key waits a moment for a second one.
class Typing {
  constructor(respond) {
    this.respond = respond;
    this.symbols = new Map(task.typed);
    this.patience = task.pace ? Math.min(600, 500 * task.pace) : 600;
    this.text = "";
  }

  continuations(text) {
    return [...this.symbols.keys()].filter((known) => known.startsWith(text));
  }

  // Returns whether the key means anything here.
  press(event) {
    // The code finds digits on keyboards that need Shift for them.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const keys = [event.key, event.key.toLowerCase(), digit].filter((key) => key && [...key].length === 1);
    const fitting = () => keys.find((key) => this.continuations(this.text + key).length);
    if (!fitting()) this.finish();
    const key = fitting();
    if (!key) return false;
    if (!this.text) this.began = event.timeStamp;
    this.text += key;
    clearTimeout(this.timer);
    if (this.symbols.has(this.text)) {
      if (this.continuations(this.text).length === 1) this.finish();
      else this.timer = setTimeout(() => this.finish(), this.patience);
    }
    return true;
  }

  finish() {
    const symbol = this.symbols.get(this.text);
    this.text = "";
    clearTimeout(this.timer);
    if (symbol !== undefined) this.respond(symbol, this.began);
  }
}
