// Keeps the page on the true table.
const find = (id) => document.getElementById(id);
const { follow, parse, swap } = await import(find("live").src);
const [table, stage] = [find("table"), find("stage")];
const words = stage.dataset;
const still = matchMedia("(prefers-reduced-motion: reduce)");
const REGIONS = ":scope > :not(#rail), #rail > *";
const BUSY_MS = 500;
const RETRY_MS = 1500;
const NOTICE_MS = 6000;
const ONWARD_MS = 4000;

let asking; // The request that is on its way. A reaction does not count, and holds nothing up.
let pressed, waiting; // The control that sent it, and one that was pressed meanwhile.
let pushed; // The latest table from the stream, until it can be shown.
let failure = "";
let expired = false; // The forms' token was refused, so even unchanged ones must be replaced.
let retry, fading;

// A swap takes regions off the page whole, so these go on being what the player last saw.
const onShow = () => ({ ...table.dataset, regions: table.querySelectorAll(REGIONS) });
let before = onShow();
let dealer, deal, dealing;

// "table:shown" says that the controls are there, and "table:dealt" that everything is.
function atOnce() {
  for (const name of ["table:shown", "table:dealt"]) table.dispatchEvent(new Event(name));
}

function fetchDealer() {
  const { dealing, holding, motion } = find("connection").dataset;
  dealer ??= Promise.all([dealing, holding, motion].map((source) => import(source))).then(
    ([module]) => (deal = module.deal),
    () => (deal = atOnce),
  );
  return dealer;
}

async function dealChange() {
  if (table.classList.contains("loading")) return;
  dealing = true;
  if (!deal && (!still.matches || find("hurry"))) {
    table.classList.add("loading");
    await fetchDealer();
    table.classList.remove("loading");
  }
  (deal ?? atOnce)(before);
  before = onShow();
}

function tell(text, kind = "note") {
  clearTimeout(fading);
  if (find("notice").textContent === text) return;
  const line = Object.assign(document.createElement("p"), { className: kind, role: "alert" });
  line.append(text);
  find("notice").replaceChildren(text && line);
}

function fade() {
  clearTimeout(fading);
  fading = setTimeout(tell, NOTICE_MS, "");
}

// Unless `everything` is to go, a region stays if its key is the same or it asks a question.
function show(fresh, everything) {
  const focused = document.activeElement;
  const open = table.querySelector(".sheet:popover-open");
  const regions = swap(table, fresh, REGIONS, (old, { id, dataset, children }) => {
    if (everything) return false;
    if (id === "notice") return !children.length;
    if (old.querySelector(".question") && fresh.dataset.phase !== "out") return true;
    return dataset.key && dataset.key === old.dataset.key;
  });
  if (regions.includes(find("notice"))) fade();
  if (open) find(open.id)?.togglePopover(!table.querySelector(".question"));
  for (const field of table.querySelectorAll("[name=round], [name=step]")) {
    field.value = fresh.dataset[field.name];
  }
  table.dispatchEvent(new CustomEvent("table:changed", { detail: { focused } }));
  dealChange();
  return regions;
}

const lead = (one, other = table) => one.dataset.version - other.dataset.version;

// A push waits for a reply that is on its way, so neither can replace a newer table.
function showPushed(fresh = pushed) {
  if (fresh && !(pushed && lead(fresh, pushed) < 0)) pushed = fresh;
  if (asking || !pushed) return;
  if (lead(pushed) > 0) show(pushed, false).forEach(htmx.process);
  else if (dealing) return; // Its banner would tell how the round ends.
  // A contest's clock can be given time with no change to the table.
  else if (!lead(pushed)) swap(table, pushed, "#banner", () => false);
  pushed = null;
}

function look() {
  clearTimeout(retry);
  if (asking) return;
  const request = { source: stage, target: table, swap: expired ? "regions" : "changes" };
  htmx.ajax("GET", table.dataset.url, request).catch(() => {});
}

// The site's error pages mark their cause.
function causeOf({ status, responseText }) {
  if (status === 0) return words.dropped;
  if (status === 403) return words.expired;
  return parse(responseText).getElementById("cause")?.textContent ?? words.failed;
}

// If the player has chosen another language in another tab, the whole page changes to it.
function changesTo(language) {
  const other = language && language !== table.lang;
  if (other) location.reload();
  return other;
}

stage.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // Once a move has replaced a reaction's form, htmx cannot find our swap. The stream brings it.
  detail.shouldSwap &&= detail.requestConfig.elt.isConnected;
  detail.shouldSwap &&= !changesTo(detail.xhr.getResponseHeader("Content-Language"));
});

htmx.defineExtension("regions", {
  handleSwap(style, target, fragment) {
    const fresh = fragment.querySelector("#table");
    if (fresh && style !== "push") return show(fresh, style === "regions");
    showPushed(fresh);
    return [];
  },
});

// See "Repeated forms" in the architecture.
const nameOf = ({ id, name, value }) => `${id} ${name} ${value}`;
stage.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("form button:not([type=button]), [hx-get]");
    if (!control || control.closest("#reactions")) return;
    if (!asking) return (pressed = control);
    event.preventDefault();
    event.stopPropagation();
    if (control !== pressed) waiting = control;
  },
  true,
);

function pressWaiting() {
  const [control, others] = [waiting, table.querySelectorAll("button:not(#controls *)")];
  pressed = waiting = null;
  if (control?.isConnected) control.click();
  else if (control && !control.closest("#controls")) {
    [...others].find((one) => nameOf(one) === nameOf(control))?.click();
  }
}

stage.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  if (target.closest("#reactions")) return;
  const isMove = target !== stage;
  const busy = isMove && setTimeout(tell, BUSY_MS, words.waiting, "note busy");
  let cause;
  asking = xhr;
  clearTimeout(retry);
  xhr.addEventListener("timeout", () => (cause = words.slow));
  xhr.addEventListener("loadend", () => {
    asking = null;
    clearTimeout(busy);
    if (table.querySelector("#notice .busy")) tell("");
    const failed = xhr.status === 0 || xhr.status >= 400;
    table.classList.toggle("adrift", failed);
    if (failed) {
      failure = cause ?? causeOf(xhr);
      expired ||= xhr.status === 403;
      tell(`${failure} ${words.safe} ${words.retrying}`, "error");
      retry = setTimeout(look, RETRY_MS);
    } else {
      if (failure && !isMove) {
        tell(`${failure} ${words.recovered}`);
        fade();
      }
      failure = "";
      expired = false;
    }
    showPushed();
    pressWaiting();
  });
});

function onHtml(html, first) {
  const fresh = parse(html).getElementById("table");
  if (changesTo(fresh.lang)) return;
  // An older table at the start of a stream is a late one, or a restored backup. Ask which.
  if (first && lead(fresh) < 0) look();
  showPushed(fresh);
}

function onTrouble(down) {
  table.classList.toggle("adrift", down);
  if (!failure) tell(down ? `${words.dropped} ${words.retrying}` : "", "error");
}

// The dealing is then fetched beside the first move, and holds nothing up.
for (const name of ["pointerdown", "keydown"]) {
  addEventListener(name, () => still.matches || fetchDealer(), true);
}
table.addEventListener("table:dealt", () => {
  dealing = false;
  htmx.process(table); // Some forms were off the page while they were held.
  queueMicrotask(showPushed);
  // Once a contest's last cards have been seen, its board is the place to be.
  const board = find("onward");
  if (board) setTimeout(() => location.assign(board.href), ONWARD_MS);
});

fade();
if (find("rail") || find("banner")) {
  const { url, version } = table.dataset;
  follow(`${url}events/`, version, { onHtml, onTrouble, onSilence: () => asking?.abort() });
} else {
  // Only another tab can have moved, while this one was out of sight.
  addEventListener("pageshow", (event) => event.persisted && look());
  document.addEventListener("visibilitychange", () => document.hidden || look());
}
