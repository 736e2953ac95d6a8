// On every page: a key for every move, and a press does only what the player meant.
//
// An element with an id and `data-asks` holds the controls that answer one question. When that
// value changes, a finger may already be on its way to the old ones, so they settle for a moment.
const SETTLE_MS = 350;
const SURPRISE_MS = 700; // For other controls, which the player did nothing to bring up.
const RESEND_MS = 8000;
const keysAreOn = localStorage.getItem("keys") !== "off";
const zones = new Map();
let pressed = true;
let lastKey, lastClicked, releasing;

function settle() {
  for (const zone of document.querySelectorAll("[data-asks]")) {
    const before = zones.get(zone.id);
    const { asks } = zone.dataset;
    if (before?.asks === asks) continue;
    const offers = [...zone.querySelectorAll("button")].map((button) => button.value).join();
    const surprise = before && !pressed && before.offers !== offers;
    if (!pressed) lastKey = null;
    clearTimeout(before?.timer);
    zone.classList.add("settling");
    const wait = surprise ? SURPRISE_MS : SETTLE_MS;
    const timer = setTimeout(() => zone.classList.remove("settling"), wait);
    zones.set(zone.id, { asks, offers, timer });
  }
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// Returns the button that a letter stands for. Of two, the last is the one that confirms.
function named({ key, target, ctrlKey, metaKey, altKey }) {
  if (!keysAreOn || ctrlKey || metaKey || altKey || !/^\p{L}$/u.test(key)) return;
  const buttons = document.querySelectorAll(`[aria-keyshortcuts="${key.toUpperCase()}" i]`);
  const button = [...buttons].findLast((button) => button.offsetParent);
  const betIsTyped = button?.value === "deal" && target.matches("#bet") && /\d$/.test(target.value);
  if (betIsTyped || !target.matches("input, select, textarea")) return button;
}

// A letter names its move, so only its echo is a slip. Enter takes whatever has the focus.
function onKey(event) {
  const { key, target, repeat } = event;
  const button = named(event);
  const blind = (key === "Enter" || key === " ") && target.matches("[data-asks] :is(a, button)");
  const slip = key === lastKey || (blind && lastKey === null);
  if ((blind || button) && (repeat || (slip && document.querySelector(".settling")))) {
    return swallow(event);
  }
  lastKey = key;
  if (!button) return;
  swallow(event);
  button.focus();
  button.click();
}

function onClick(event) {
  const control = event.target.closest("[data-asks] :is(a, button)");
  // However slow a double click is, both halves were meant for one control.
  if (control && event.detail === 2 && control !== lastClicked) swallow(event);
  lastClicked = control;
}

// A button that loads a page is sent once. If no page comes, it can be sent again in a while.
function onSubmit(event) {
  if (event.defaultPrevented || event.target.method !== "post") return;
  const sender = event.submitter ?? event.target;
  if (sender.classList.contains("busy")) return event.preventDefault();
  release();
  sender.classList.add("busy");
  releasing = setTimeout(release, RESEND_MS);
}

function release() {
  clearTimeout(releasing);
  document.querySelector(".busy")?.classList.remove("busy");
}

function copy({ target }) {
  if (!target.dataset.copy) return;
  document.getElementById(target.dataset.copy).select();
  // Not navigator.clipboard, which browsers withhold from plain http on a local network.
  if (document.execCommand("copy")) target.textContent = document.body.dataset.copied;
}

// The first chip starts a new bet, or raises a tied one; each further chip adds to it.
function addChip({ target }) {
  if (!target.dataset.chip) return;
  const field = document.getElementById("bet");
  const least = Number(field.dataset.least);
  const chip = Number(target.dataset.chip);
  const [dollars] = field.value.replace(/[.,]\d?\d?\b(?!\d)/, "").split(field.dataset.point);
  const soFar = (chip && field.dataset.touched && Number(dollars.replace(/\D/g, ""))) || least;
  field.value = Math.min(soFar + chip, Number(field.dataset.most)) || "";
  field.dataset.touched = "yes";
  const said = field.closest("[data-bet]").dataset.bet.replace("%d", field.value || 0);
  document.getElementById("announcer").textContent = said;
}

addEventListener("keydown", onKey, true);
addEventListener("click", onClick, true);
addEventListener("click", copy);
addEventListener("click", addChip);
addEventListener("input", ({ target }) => target.id === "bet" && (target.dataset.touched = "yes"));
addEventListener("submit", onSubmit);
addEventListener("pageshow", release);
addEventListener("htmx:beforeSend", ({ detail }) => {
  pressed = Boolean(detail.requestConfig.triggeringEvent);
});
addEventListener("htmx:afterRequest", () => setTimeout(() => (pressed = false)));
new MutationObserver(settle).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["data-asks"],
});
settle();
pressed = false;
document.body.classList.toggle("no-keys", !keysAreOn);

// A refused form opens at its first error.
const error = document.querySelector(".page .error[role=alert]");
if (error) {
  document.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
  error.scrollIntoView({ block: "center" });
}
