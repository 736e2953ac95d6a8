// Keeps the page on the true table: swaps in replies, polls a shared table, recovers from trouble.
const table = document.getElementById("table");
const trouble = document.getElementById("trouble");
const announcer = document.getElementById("announcer");
const poller = document.getElementById("poller");
const POLL_MS = 700;
const HIDDEN_POLL_MS = 5000;
const RETRY_MS = 1500;

let moving = false;
let moves = 0;
let failure = "";
let expired = false; // The forms' token was refused, so even unchanged ones must be replaced.
let timer;
let spoken = sayings();

function sayings() {
  const text = (selector) => table.querySelector(selector)?.textContent.replace(/\s+/g, " ").trim();
  const { round, events, say } = table.dataset;
  const parts = [".outcome", "#advice", "#status", "#controls .ask", "#controls .note"];
  // The same words in another round are news; the move's are also news after another move.
  return [[`${round}/${events}`, say], ...parts.map((selector) => [round, text(selector)])];
}

function announce() {
  const now = sayings();
  const news = now.filter(([when, text], i) => text && `${when},${text}` !== `${spoken[i]}`);
  if (news.length) announcer.replaceChildren(news.map(([, text]) => text).join(" "));
  spoken = now;
}

function refocus(was, inControls) {
  if (was.isConnected && was !== table.querySelector("#controls")) return;
  const choices = [
    "#controls [aria-invalid]",
    "#cancel",
    was.id && was.id !== "controls" && `#${was.id}`,
    inControls && was.name === "action" && `#controls [value="${was.value}"]:enabled`,
    "#controls [name=action]:enabled",
    "#controls .primary",
    "#controls",
  ];
  choices.map((selector) => selector && table.querySelector(selector)).find(Boolean).focus();
}

htmx.defineExtension("regions", {
  // "regions" replaces them all. "changes" spares those that hold the same form as before, so
  // that a neighbour's move disturbs neither focus nor a half-typed bet.
  handleSwap(style, target, fragment) {
    const fresh = fragment.querySelector("#table");
    if (!fresh) return [];
    const focused = document.activeElement;
    const inControls = Boolean(focused.closest("#controls"));
    const before = { ...table.dataset, shoe: table.querySelector(".shoe b").dataset.final };
    const regions = [...fresh.children].filter(({ id, dataset }) => {
      const old = document.getElementById(id).dataset;
      return style === "regions" || !dataset.key || dataset.key !== old.key;
    });
    for (const region of regions) document.getElementById(region.id).replaceWith(region);
    Object.assign(table.dataset, fresh.dataset);
    refocus(focused, inControls);
    table.dispatchEvent(new CustomEvent("table:changed", { detail: before }));
    announce();
    return regions;
  },
});

function look(everything) {
  clearTimeout(timer);
  if (moving) return;
  const version = everything ? "" : table.dataset.version;
  const swap = expired ? "regions" : "changes";
  const request = { source: poller, target: table, swap };
  htmx.ajax("GET", `${table.dataset.url}poll/?v=${version}`, request).catch(() => {});
}

function report(text, lasting) {
  trouble.hidden = false;
  trouble.className = lasting ? "error" : "note";
  trouble.role = "alert";
  if (trouble.textContent !== text) trouble.textContent = text;
}

function cause({ status }) {
  if (status === 0) return "The connection dropped.";
  if (status === 403) return "This page had expired.";
  return status === 503 ? "The site cannot save moves just now." : "The server hit an error.";
}

function schedule() {
  clearTimeout(timer);
  if (table.classList.contains("shared")) {
    timer = setTimeout(look, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
  }
}

// A poll that a move has overtaken may bring an older table than the move's own reply.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.xhr.moves !== moves) event.preventDefault();
});

document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  const isMove = target !== poller;
  if (isMove) {
    moving = trouble.hidden = true;
    moves += 1;
  }
  xhr.moves = moves;
  xhr.addEventListener("loadend", () => {
    if (isMove) moving = false;
    if (xhr.status === 0 || xhr.status >= 400) {
      failure = cause(xhr);
      expired ||= xhr.status === 403;
      report(`${failure} Your chips are safe. Trying again…`, true);
      clearTimeout(timer);
      timer = setTimeout(look, RETRY_MS, true);
      return;
    }
    if (failure && !isMove) report(`${failure} This is the table now: play on.`, false);
    if (failure) setTimeout(() => (trouble.hidden ||= !failure), 6000);
    failure = "";
    expired = false;
    schedule();
  });
});

// Another tab, or another player, may have moved while this page was out of sight.
document.addEventListener("visibilitychange", () => document.hidden || look(true));
window.addEventListener("pageshow", (event) => event.persisted && look(true));
schedule();
