// A stream of drawings, swapped in region by region.
const QUICK_SECONDS = 5;
const SLOW_SECONDS = 25;
const GRACE_MS = 2000;
const RETRY_MS = 1000;
// A browser has six connections to a site, so only its latest tabs hold one. The rest ask ?once.
const CONNECTIONS = 6;
const HOLDERS = 3;
const ends = new WeakMap();

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// The regions of `root` are what `selector` finds, and `fresh` has the same ones in the same order.
// Replaces each, unless it `stays`, and returns the new ones.
export function swap(root, fresh, selector, stays) {
  const olds = root.querySelectorAll(selector);
  const swapped = [...fresh.querySelectorAll(selector)].filter((region, i) => {
    if (stays(olds[i], region)) return false;
    olds[i].replaceWith(region);
    return true;
  });
  Object.assign(root.dataset, fresh.dataset);
  tick();
  return swapped;
}

// Counts down each data-left from when it appeared, in minutes too if it was drawn with them.
function tick() {
  for (const clock of document.querySelectorAll("[data-left]")) {
    if (!ends.has(clock)) ends.set(clock, Date.now() + 1000 * clock.dataset.left);
    const left = Math.max(0, Math.ceil((ends.get(clock) - Date.now()) / 1000));
    const text = clock.firstChild;
    const minutes = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    text.data = text.data.includes(":") ? minutes : left;
    clock.dispatchEvent(new CustomEvent("countdown", { bubbles: true, detail: left }));
  }
}

// Follows an events/ address, and polls when it misses a beat: see "Pushing" in the architecture.
// The page shows `version`. onHtml's second argument is true for the first event after a break.
export function follow(url, version, { onHtml, onTrouble, onSilence }) {
  const tabs = new BroadcastChannel("streams");
  const me = Math.random();
  const newer = new Set();
  let source, timer, beat, polling, gone;
  let [broken, down, misses] = [true, false, 0];
  const holds = () => newer.size < HOLDERS;
  const report = (now) => now !== down && onTrouble((down = now));
  const after = (ms, then) => (clearTimeout(timer), (timer = setTimeout(then, ms)));
  const hurried = () => document.querySelector("[data-left]") || !(polling || document.hidden);

  function connect() {
    source?.close();
    if (gone) return;
    if (down) version = ""; // Or a proxy would hold the good news until the next beat.
    beat = hurried() ? QUICK_SECONDS : SLOW_SECONDS;
    const mode = holds() ? (polling ? "&poll" : "") : "&once";
    source = new EventSource(`${url}?version=${version}&beat=${beat}${mode}`);
    let [events, began] = [0, 0];
    const expect = (seconds) =>
      after(1000 * seconds + GRACE_MS * Math.min(misses || 1, 8), () => missed(began));
    const hear = () => {
      [events, misses] = [events + 1, 0];
      began ||= Date.now();
      report(false);
      expect(beat);
    };
    source.addEventListener("beat", hear);
    source.addEventListener("redirect", ({ data }) => (leave(), location.replace(data)));
    source.onmessage = ({ data, lastEventId }) => {
      hear();
      version = lastEventId;
      onHtml(data, broken);
      broken = false;
    };
    let opened;
    source.onopen = () => (opened = true);
    source.onerror = () => {
      const refused = source.readyState === EventSource.CLOSED;
      source.close();
      if (refused) return askWhy();
      report(!opened);
      broken ||= !opened;
      after(polling && version && events > 1 ? 0 : RETRY_MS, connect);
      if (began && Date.now() - began > RETRY_MS) polling = false;
    };
    expect(polling && version && holds() ? beat : 0);
  }

  // A poll that names no version is answered at once, through any proxy.
  function missed(wasHeard) {
    if (wasHeard || polling) {
      onSilence?.();
      // The browser's spare connections may be dead too. These use them up, and close them.
      const probe = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(GRACE_MS) };
      for (let i = 1; i < CONNECTIONS; i++) fetch(import.meta.url, probe).catch(() => {});
    }
    report(++misses > 1);
    [polling, broken, version] = [true, true, ""];
    connect();
  }

  // EventSource gives up on any other answer, without saying which.
  async function askWhy() {
    broken = true;
    after(3 * RETRY_MS, connect);
    const headers = { "HX-Request": true, "HX-Current-URL": location.href };
    const reply = await fetch(url, { method: "HEAD", headers }).catch(() => {});
    const login = reply?.headers.get("HX-Redirect");
    if (login) location.assign(login);
    else if ([403, 404, 410].includes(reply?.status)) location.reload();
    else report(!reply?.ok);
  }

  function claim() {
    [gone, broken] = [false, true];
    newer.clear();
    tabs.postMessage([me, true]);
    connect();
  }

  function leave() {
    gone = true;
    source.close();
    clearTimeout(timer);
    tabs.postMessage([me, false]);
  }

  tabs.onmessage = ({ data: [tab, here] }) => {
    const held = holds();
    here ? newer.add(tab) : newer.delete(tab);
    if (held !== holds()) connect();
  };
  setInterval(() => beat > QUICK_SECONDS && hurried() && connect(), 500);
  document.addEventListener("visibilitychange", () => document.hidden || claim());
  addEventListener("pageshow", (event) => event.persisted && claim());
  addEventListener("pagehide", leave);
  addEventListener("online", connect);
  claim();
}

// A hidden page loses this lock, and Safari gives the first one only after a press.
let awake;
async function stayAwake() {
  if (!awake || awake.released) awake = await navigator.wakeLock?.request().catch(() => {});
}

for (const name of ["click", "visibilitychange"]) addEventListener(name, stayAwake, true);
stayAwake();
setInterval(tick, 250);
tick();
