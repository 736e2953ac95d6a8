// Deals new cards onto the felt in order, with sound if asked for. Nothing here blocks a move.
const table = document.getElementById("table");
const soundButton = document.getElementById("sound");
const still = matchMedia("(prefers-reduced-motion: reduce)");
const FLIGHT_MS = 280;
const GAP_MS = 170;
const LONGEST_MS = 1600; // A full table is dealt faster, rather than for longer.

const counter = () => table.querySelector(".shoe b");
const soundIsOn = () => localStorage.getItem("sound") === "on";
let audio;
let timers = [];

function tone(pitch, afterMs, seconds, type) {
  if (!soundIsOn()) return;
  audio ??= new AudioContext();
  const start = audio.currentTime + afterMs / 1000;
  const voice = new OscillatorNode(audio, { type, frequency: pitch });
  const volume = new GainNode(audio, { gain: 0.12 });
  volume.gain.setTargetAtTime(0, start, seconds / 3);
  voice.connect(volume).connect(audio.destination);
  voice.start(start);
  voice.stop(start + seconds * 2);
}

function fly(face, delay) {
  const from = table.querySelector(".shoe svg").getBoundingClientRect();
  const to = face.getBoundingClientRect();
  const away = `translate(${from.x - to.x}px, ${from.y - to.y}px) rotate(-25deg) scale(.5)`;
  face.animate(
    { transform: [away, "none"], opacity: [0, 1, 1, 1] },
    { duration: FLIGHT_MS, delay, easing: "ease-out", fill: "backwards" },
  );
}

function flip(face, delay) {
  const picture = face.firstElementChild;
  const front = picture.getAttribute("href");
  picture.setAttribute("href", front.replace(/#.*/, "#XX"));
  face.animate({ scale: ["1 1", "0 1", "1 1"] }, { duration: FLIGHT_MS, delay });
  timers.push(setTimeout(() => picture.setAttribute("href", front), delay + FLIGHT_MS / 2));
}

function countDown(before, delays) {
  const shown = counter();
  const final = Number(shown.dataset.final);
  const reshuffledFirst = table.dataset.fresh === "1" && before.round !== table.dataset.round;
  const start = reshuffledFirst ? final + delays.length : Number(before.shoe);
  shown.textContent = start;
  delays.forEach((delay, i) => {
    const toCome = delays.length - 1 - i;
    const left = toCome && start - i - 1 > 0 ? start - i - 1 : final + toCome;
    timers.push(setTimeout(() => (shown.textContent = left), delay));
  });
}

table.addEventListener("table:changed", ({ detail: before }) => {
  timers.forEach(clearTimeout);
  timers = [];
  counter().dataset.final = counter().textContent;
  const seen = before.round === table.dataset.round ? Number(before.events) : 0;
  const steps = [...table.querySelectorAll(".card")]
    .flatMap((card) => [
      { card, at: Number(card.dataset.at), show: fly },
      { card, at: Number(card.dataset.turned), show: flip },
    ])
    .filter(({ at }) => at >= seen)
    .sort((a, b) => a.at - b.at);
  if (!steps.length) return;

  const gap = Math.min(GAP_MS, LONGEST_MS / steps.length);
  let end = 0;
  for (const step of steps) {
    step.delay = end;
    end += step.show === flip ? FLIGHT_MS : gap;
    tone(190, step.delay, 0.04, "triangle");
  }
  end = steps.at(-1).delay + FLIGHT_MS;
  if (table.querySelector(".mine :is(.win, .blackjack)")) {
    [523, 659, 784].forEach((pitch, i) => tone(pitch, end + 90 * i, 0.2, "sine"));
  }
  if (still.matches) return;

  for (const { card, show, delay } of steps) show(card.firstElementChild, delay);
  const drawn = steps.filter(({ show }) => show === fly).map(({ delay }) => delay);
  if (drawn.length) countDown(before, drawn);
  // Totals and results wait for the last card. A hand that did not change keeps its total.
  const changed = new Set(steps.map(({ card }) => card.closest(".hand")));
  for (const late of table.querySelectorAll(".late")) {
    if (late.matches(".total") && !changed.has(late.closest(".hand"))) continue;
    if (late.closest("#bank") && !table.querySelector(".outcome")) continue;
    late.animate({ opacity: [0, 1] }, { duration: 120, delay: end - 60, fill: "backwards" });
  }
});

counter().dataset.final = counter().textContent;
soundButton.ariaPressed = soundIsOn();
soundButton.addEventListener("click", () => {
  localStorage.setItem("sound", soundIsOn() ? "off" : "on");
  soundButton.ariaPressed = soundIsOn();
  tone(659, 0, 0.15, "sine");
});
