// The page's sounds, and the button that mutes them. Each is made from tones and filtered noise.

import { toast } from "./toasts.js";
import { button } from "./widgets.js";

const KEY = "kaboard.muted";
const VOLUME = 0.5;

/** @type {Hub | undefined} */
let hub;
/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let whiteNoise;
let isMuted = false;

/** Each gets when to start, in the audio's seconds, and how big the event is, from 0 to 1. */
const SOUNDS = {
  /** @param {number} at */
  piece(at) {
    tone(at, { from: 420, to: 180, seconds: 0.08, volume: 0.6 });
    noise(at, { from: 3000, seconds: 0.03, volume: 0.3 });
  },
  /** @param {number} at */
  capture(at) {
    SOUNDS.piece(at);
    tone(at + 0.07, { from: 260, to: 110, seconds: 0.14, volume: 0.7 });
  },
  /** @param {number} at */
  card: (at) => noise(at, { from: 1500, to: 7000, seconds: 0.11, volume: 0.35 }),
  /** @param {number} at */
  dice(at) {
    for (const [index, delay] of [0, 0.07, 0.16, 0.22, 0.31, 0.43].entries()) {
      tone(at + delay, { from: index % 2 ? 1150 : 880, seconds: 0.03, volume: 0.25 });
      noise(at + delay, { from: 4000, seconds: 0.025, volume: 0.25 });
    }
  },
  /** @param {number} at */
  coin: (at) => tune(at, [1047, 1568], 0.08),
  /** A thump, then a crackle that lasts as long as the chain. @param {number} at */
  explosion(at, size = 0) {
    tone(at, { from: 160 - 70 * size, to: 45, seconds: 0.25 + 0.5 * size, volume: 0.6 });
    noise(at, { from: 1600, to: 120, seconds: 0.3 + 1.1 * size, volume: 0.5 + 0.5 * size });
    for (let pop = 1; pop <= size * 8; pop++) {
      tone(at + pop * 0.1, { from: 260 + 50 * pop, to: 120, seconds: 0.09, volume: 0.35 });
    }
  },
  /** @param {number} at */
  blast(at, size = 0) {
    tone(at, { from: 110, to: 30, seconds: 0.6 + 0.6 * size, volume: 0.8 });
    noise(at, { from: 2600, to: 80, seconds: 0.7 + 1.1 * size, volume: 0.6 + 0.4 * size });
  },
  /** @param {number} at */
  tick: (at) => tone(at, { from: 1320, seconds: 0.06, volume: 0.3 }),
  /** @param {number} at */
  chime: (at) => tune(at, [660, 880], 0.14),
  /** @param {number} at */
  win: (at) => tune(at, [523, 659, 784, 1047, 784, 1047], 0.12),
  /** @param {number} at */
  end: (at) => tune(at, [523, 440, 392], 0.18),
};

/**
 * Turns sound on for a player's page. A browser lets it start only after a tap or a key.
 * @param {Hub} connected
 */
export function enableSound(connected) {
  hub = connected;
  try {
    isMuted = localStorage.getItem(KEY) !== null;
  } catch {
    // Storage is blocked, so a choice lasts until the page closes.
  }
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake);
}

/**
 * @param {keyof typeof SOUNDS} name
 * @param {{after?: number, size?: number}} [how] `after` is in seconds, and `size` from 0 to 1
 */
export function play(name, { after = 0, size = 0 } = {}) {
  if (isOn() && audio?.state === "running") SOUNDS[name](audio.currentTime + after, size);
}

/** @param {() => void} redraw */
export function muteButton(redraw) {
  function toggle() {
    if (isSilenced()) return toast("The host has turned sound off for everyone.");
    isMuted = !isMuted;
    try {
      if (isMuted) localStorage.setItem(KEY, "yes");
      else localStorage.removeItem(KEY);
    } catch {
      // As above.
    }
    redraw();
    wake();
    play("piece");
  }
  const [icon, label] = isOn() ? ["loud", "Turn sound off"] : ["silent", "Turn sound on"];
  return button("", toggle, { class: `badge ${icon}`, label });
}

function isSilenced() {
  return hub?.about.sound === false;
}

function isOn() {
  return !isMuted && !isSilenced();
}

function wake() {
  if (!isOn()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

/** @typedef {{from: number, to?: number, seconds: number, volume: number}} Shape in hertz */

/** @param {number} at @param {number[]} notes in hertz @param {number} step in seconds */
function tune(at, notes, step) {
  for (const [index, from] of notes.entries()) {
    const seconds = step * (index === notes.length - 1 ? 4 : 2);
    tone(at + index * step, { from, seconds, volume: 0.4 });
  }
}

/** @param {number} at @param {Shape} shape */
function tone(at, shape) {
  if (!audio) return;
  const source = new OscillatorNode(audio, { type: "triangle" });
  sound(source, source, source.frequency, at, shape);
}

/** The pitch is that of a filter, which lets through what is lower. @param {number} at @param {Shape} shape */
function noise(at, shape) {
  if (!audio) return;
  if (!whiteNoise) {
    whiteNoise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    whiteNoise.copyToChannel(
      Float32Array.from({ length: whiteNoise.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(audio, { buffer: whiteNoise, loop: true });
  const filter = new BiquadFilterNode(audio);
  sound(source, source.connect(filter), filter.frequency, at, shape);
}

/**
 * Plays a source while its pitch slides and its volume dies away.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {AudioParam} pitch
 * @param {number} at
 * @param {Shape} shape
 */
function sound(source, output, pitch, at, { from, to = from, seconds, volume }) {
  const fader = new GainNode(source.context);
  pitch.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + seconds);
  fader.gain.setValueAtTime(VOLUME * volume, at).exponentialRampToValueAtTime(0.001, at + seconds);
  output.connect(fader).connect(source.context.destination);
  source.start(at);
  source.stop(at + seconds);
}
