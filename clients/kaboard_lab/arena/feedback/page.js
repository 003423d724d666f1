// Draws a replay's frames. `replays.py` describes the elements that they are made of.

const elements = JSON.parse(document.getElementById("elements").textContent);

function build(part) {
  if (typeof part === "string") return part;
  const [name, attributes, ...children] = elements[part];
  const element = document.createElement(name);
  for (const [key, value] of attributes) element.setAttribute(key, value);
  element.append(...children.map(build));
  return element;
}

function wire(replay) {
  const frames = replay.dataset.frames.split(" ").map(Number);
  const turn = Number(replay.dataset.turn ?? Number.NaN);
  const slider = replay.querySelector("input");
  const frame = replay.querySelector(".frame");
  const [back, next, toTurn] = replay.querySelectorAll("button");
  const show = (at) => {
    slider.value = at; // which keeps it within the game
    frame.replaceChildren(...build(frames[slider.valueAsNumber]).children);
    replay.classList.toggle("turned", slider.valueAsNumber === turn);
  };
  slider.oninput = () => show(slider.valueAsNumber);
  back.onclick = () => show(slider.valueAsNumber - 1);
  next.onclick = () => show(slider.valueAsNumber + 1);
  if (toTurn) toTurn.onclick = () => show(turn);
  show(toTurn ? turn : frames.length - 1);
}

for (const replay of document.querySelectorAll(".replay")) {
  replay.parentElement.addEventListener("toggle", () => wire(replay), { once: true });
}
