// Keeps the page on the true table: swaps in replies and pushed changes, and recovers from trouble.
const table = document.getElementById("table");
const stage = document.getElementById("stage");
const REGIONS = ":scope > :not(#rail), #rail > *";
const BUSY_MS = 500;
const RETRY_MS = 1500;
const NOTICE_MS = 6000;
const ONWARD_MS = 4000;
const DROPPED = "The connection dropped.";

let asking = false;
let pushed; // The latest table from the stream, until it can be shown.
let failure = "";
let expired = false; // The forms' token was refused, so even unchanged ones must be replaced.
let retry, fading;

function tell(text, kind = "note") {
  const notice = document.getElementById("notice");
  clearTimeout(fading);
  if (notice.textContent === text) return;
  const line = Object.assign(document.createElement("p"), { className: kind, role: "alert" });
  line.append(text);
  notice.replaceChildren(text && line);
}

function fade() {
  clearTimeout(fading);
  fading = setTimeout(tell, NOTICE_MS, "");
}

// Unless `everything` is to go, a region stays if its key is the same or it asks a question.
// So a neighbour's move disturbs neither the focus, a half-typed bet nor "Leave for good?".
function show(fresh, everything) {
  const focused = document.activeElement;
  const open = table.querySelector(".sheet:popover-open");
  const regions = [...fresh.querySelectorAll(REGIONS)].filter(({ id, dataset, children }) => {
    const old = document.getElementById(id);
    if (everything) return true;
    if (id === "notice") return children.length;
    if (old.querySelector(".question") && fresh.dataset.phase !== "out") return false;
    return !dataset.key || dataset.key !== old.dataset.key;
  });
  for (const region of regions) document.getElementById(region.id).replaceWith(region);
  if (regions.some(({ id }) => id === "notice")) fade();
  if (open) document.getElementById(open.id)?.togglePopover(!table.querySelector(".question"));
  Object.assign(table.dataset, fresh.dataset);
  for (const field of table.querySelectorAll("[name=round], [name=step]")) {
    field.value = fresh.dataset[field.name];
  }
  table.dispatchEvent(new CustomEvent("table:changed", { detail: { focused } }));
  return regions;
}

// A push waits for a reply that is on its way, so neither can replace a newer table.
function showPushed() {
  if (asking || !pushed) return;
  if (Number(pushed.dataset.version) > Number(table.dataset.version)) {
    for (const region of show(pushed, false)) htmx.process(region);
  }
  pushed = null;
}

function look() {
  clearTimeout(retry);
  if (asking) return;
  const request = { source: stage, target: table, swap: expired ? "regions" : "changes" };
  htmx.ajax("GET", table.dataset.url, request).catch(() => {});
}

// The site's error pages name their cause: a locked database, a full disk, a crowd.
function causeOf({ status, responseText }) {
  if (status === 0) return DROPPED;
  if (status === 403) return "This page had expired.";
  const page = new DOMParser().parseFromString(responseText, "text/html");
  const words = page.querySelector("[role=alert]")?.textContent ?? "The server hit an error.";
  return words.split(/(?<=\.) /)[0];
}

htmx.defineExtension("regions", {
  handleSwap(style, target, fragment) {
    const fresh = fragment.querySelector("#table");
    return fresh ? show(fresh, style === "regions") : [];
  },
});

stage.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  const isMove = target !== stage;
  const waiting = "Waiting for the site…";
  const busy = isMove && setTimeout(tell, BUSY_MS, waiting, "note busy");
  let cause;
  asking = true;
  clearTimeout(retry);
  xhr.addEventListener("timeout", () => (cause = "The site is taking too long to answer."));
  xhr.addEventListener("loadend", () => {
    asking = false;
    clearTimeout(busy);
    if (table.querySelector("#notice .busy")) tell("");
    const failed = xhr.status === 0 || xhr.status >= 400;
    table.classList.toggle("adrift", failed);
    if (failed) {
      failure = cause ?? causeOf(xhr);
      expired ||= xhr.status === 403;
      tell(`${failure} Your chips are safe. Trying again…`, "error");
      retry = setTimeout(look, RETRY_MS);
    } else {
      if (failure && !isMove) {
        tell(`${failure} This is the table now: play on.`);
        fade();
      }
      failure = "";
      expired = false;
    }
    showPushed();
  });
});

function onPush(html, first) {
  pushed = new DOMParser().parseFromString(html, "text/html").getElementById("table");
  // An older table at the start of a stream is a late one, or a restored backup. Ask which.
  if (first && Number(pushed.dataset.version) < Number(table.dataset.version)) look();
  showPushed();
}

function onTrouble(down) {
  table.classList.toggle("adrift", down);
  if (!failure) tell(down ? `${DROPPED} Trying again…` : "", "error");
}

// Once a contest's last cards have been seen, its board is the place to be.
table.addEventListener("table:dealt", () => {
  const board = document.getElementById("onward");
  if (board) setTimeout(() => location.assign(board.href), ONWARD_MS);
});

fade();
if (stage.dataset.stream) {
  const { follow } = await import(stage.dataset.stream);
  follow(`${table.dataset.url}events/?version=${table.dataset.version}`, onPush, onTrouble);
} else {
  // Only another tab can have moved, while this one was out of sight.
  addEventListener("pageshow", (event) => event.persisted && look());
  document.addEventListener("visibilitychange", () => document.hidden || look());
}
