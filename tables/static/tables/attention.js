// Tells the player what has changed.
const table = document.getElementById("table");
const announcer = document.getElementById("announcer");
const soundButton = document.getElementById("sound");
const WARNING_SECONDS = 8;
const REACTION_MS = 4000;
const SPOKEN = [".outcome", ".tip", "#advice", "#status", "#call .words", "#evening h2", "#controls .ask", "#notice .note:not([role])"];

const find = (selector) => table.querySelector(selector);
const soundIsOn = () => localStorage.getItem("sound") === "on";
const words = table.parentElement.dataset;
const reactions = new Map([...table.querySelectorAll(".said")].map(({ id }) => [id, 0]));
let spoken = sayings();
let { call } = table.dataset;
let cheered = find(".outcome") && table.dataset.round;
let audio, warned, focused;

// An iPhone stops its sound at a screen lock, and may start it again only during a press.
function wake() {
  if (soundIsOn() && (audio ??= new AudioContext()).state !== "running") audio.resume();
}

function sound(name) {
  if (!soundIsOn()) return;
  wake();
  import(soundButton.dataset.source).then(({ play }) => play(audio, name), () => {});
}

function sayings() {
  const text = (selector) => find(selector)?.textContent.replace(/\s+/g, " ").trim();
  const { round, events, say } = table.dataset;
  // The same words in another round are news; the move's are also news after another move.
  return [[`${round}/${events}`, say], ...SPOKEN.map((selector) => [round, text(selector)])];
}

function announce() {
  const now = sayings();
  const news = now.filter(([when, text], i) => text && `${when},${text}` !== `${spoken[i]}`);
  if (news.length) announcer.replaceChildren(news.map(([, text]) => text).join(" "));
  spoken = now;
}

function refocus() {
  if (focused.isConnected && !focused.matches("#controls, #hurry, .paced #controls *")) return;
  const choices = [
    "#controls [aria-invalid]",
    "#cancel",
    focused.id && focused.id !== "controls" && `#${focused.id}`,
    focused.matches(".deciding *") && `#controls [value="${focused.value}"]:enabled`,
    "#controls :is(.hit:enabled, .primary)",
    "#hurry",
    "#controls",
  ];
  const found = choices.map((selector) => selector && find(selector));
  found.find((choice) => choice?.offsetParent).focus();
}

function callPlayer() {
  const now = table.dataset.call;
  document.title = now ? `${now} · ${words.title}` : words.title;
  if (now && now !== call) {
    sound("call");
    if (table.dataset.phase === "decide") document.querySelector(":popover-open")?.hidePopover();
  }
  call = now;
}

function showReactions() {
  for (const said of table.querySelectorAll(".said")) {
    if (!reactions.has(said.id)) {
      reactions.set(said.id, Date.now() + REACTION_MS);
      announcer.textContent = said.ariaLabel;
    }
    said.classList.toggle("fresh", Date.now() < reactions.get(said.id));
  }
}

// A screen reader hears of the clock once, when time is short.
function warn({ target, detail: left }) {
  if (target.id !== "seconds") return;
  const decision = `${table.dataset.round}/${table.dataset.step}`;
  target.parentElement.classList.toggle("short", left <= WARNING_SECONDS);
  if (call && left <= WARNING_SECONDS && warned !== decision) {
    warned = decision;
    announcer.textContent = words.secondsLeft.replace("%d", left);
  }
}

table.addEventListener("table:changed", ({ detail }) => {
  focused = detail.focused;
  showReactions();
});
table.addEventListener("table:shown", () => {
  if (document.activeElement !== document.body) focused = document.activeElement;
  refocus();
});
table.addEventListener("table:card", ({ target }) => {
  sound("card");
  if (!table.classList.contains("paced")) return;
  announcer.textContent = target.ariaLabel;
  if (document.activeElement === document.body) refocus();
});
table.addEventListener("table:dealt", () => {
  announce();
  callPlayer();
  if (cheered === table.dataset.round || !find(".mine :is(.win, .blackjack)")) return;
  cheered = table.dataset.round;
  sound("win");
});

soundButton.ariaChecked = soundIsOn();
soundButton.addEventListener("click", () => {
  localStorage.setItem("sound", soundIsOn() ? "off" : "on");
  soundButton.ariaChecked = soundIsOn();
  sound("on");
});
for (const name of ["click", "keydown", "visibilitychange"]) addEventListener(name, wake, true);
table.addEventListener("countdown", warn);
setInterval(showReactions, 250);
