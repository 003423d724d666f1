// A short chime, for those who turn it on. The choice is the device's.

const KEY = "kaboard.sound";
const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;

/** @type {AudioContext | undefined} */
let audio;
let isOn = false;
try {
  isOn = localStorage.getItem(KEY) === "on";
} catch {
  // Storage is blocked, so the choice lasts until the page closes.
}

// A browser lets sound start only after a tap or a key.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => isOn && wake());

export function soundIsOn() {
  return isOn;
}

/** @param {boolean} on */
export function turnSound(on) {
  isOn = on;
  try {
    localStorage.setItem(KEY, on ? "on" : "off");
  } catch {
    // As above.
  }
  if (on) wake();
  chime();
}

export function chime() {
  if (!isOn || !audio) return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  }
}

function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}
