// On every page: a press does only what the player meant.
//
// An element with an id and `data-asks` holds the controls that answer one question. When that
// value changes, a finger may already be on its way to the old ones, so they settle for a moment.
const SETTLE_MS = 350;
const SURPRISE_MS = 700; // For other controls, which the player did nothing to bring up.
const RESEND_MS = 8000;
const zones = new Map();
let pressed = true;
let lastKey, lastClicked, sentAt;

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

function onKey(event) {
  const { key, target } = event;
  const blind = (key === "Enter" || key === " ") && target.matches("[data-asks] :is(a, button)");
  const named = document.querySelector(`[data-asks] [aria-keyshortcuts="${CSS.escape(key)}" i]`);
  // A letter names its move, so only its echo is a slip. Enter takes whatever has the focus.
  const slip = key === lastKey || (blind && lastKey === null);
  const unsettled = slip && document.querySelector(".settling");
  if ((blind || (named && !target.matches("input"))) && (event.repeat || unsettled)) swallow(event);
  else if (!event.repeat) lastKey = key;
}

function onClick(event) {
  const control = event.target.closest("[data-asks] :is(a, button)");
  // However slow a double click is, both halves were meant for one control.
  if (control && event.detail === 2 && control !== lastClicked) swallow(event);
  lastClicked = control;
}

// A form that loads a page is sent once. If no page comes, it can be sent again in a while.
function onSubmit(event) {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (Date.now() - sentAt < RESEND_MS) return event.preventDefault();
  sentAt = Date.now();
  event.submitter?.classList.add("busy");
  setTimeout(release, RESEND_MS);
}

function release() {
  sentAt = undefined;
  document.querySelector(".busy")?.classList.remove("busy");
}

function copy({ target }) {
  if (!target.dataset.copy) return;
  document.getElementById(target.dataset.copy).select();
  // Not navigator.clipboard, which browsers withhold from plain http on a local network.
  if (document.execCommand("copy")) target.textContent = "Copied";
}

addEventListener("keydown", onKey, true);
addEventListener("click", onClick, true);
addEventListener("click", copy);
addEventListener("submit", onSubmit);
addEventListener("pageshow", release);
addEventListener("htmx:beforeSend", ({ detail }) => (pressed = !!detail.requestConfig.triggeringEvent));
addEventListener("htmx:afterRequest", () => setTimeout(() => (pressed = false)));
new MutationObserver(settle).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["data-asks"],
});
settle();
pressed = false;

// A refused form opens at its first error.
const error = document.querySelector(".page .error[role=alert]");
if (error) {
  document.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
  error.scrollIntoView({ block: "center" });
}
