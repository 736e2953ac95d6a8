// Follows an events/ address. onHtml's second argument is true for the first event after a break.
const SILENCE_MS = 60_000;
// A browser has six connections to a site, so only its latest tabs hold one. The rest ask ?once.
const HOLDERS = 3;

export function follow(url, onHtml, onTrouble = () => {}) {
  const tabs = new BroadcastChannel("streams");
  const me = Math.random();
  const newer = new Set();
  let source, timer, down, closed;
  const holds = () => newer.size < HOLDERS;
  const report = (now) => now !== Boolean(down) && onTrouble((down = now));
  const later = (ms) => (clearTimeout(timer), (timer = setTimeout(refresh, ms)));
  const drop = () => (source?.close(), clearTimeout(timer));

  function refresh() {
    drop();
    if (closed) return;
    let first = true;
    let opened;
    source = new EventSource(holds() ? url : `${url}?once`);
    [url] = url.split("?"); // A ?version= is true only of the page as it was loaded.
    source.onopen = () => (later(SILENCE_MS), report(false), (opened = true));
    source.onmessage = ({ data }) => (later(SILENCE_MS), onHtml(data, first), (first = false));
    source.addEventListener("beat", () => later(SILENCE_MS));
    source.addEventListener("redirect", ({ data }) => (close(), location.replace(data)));
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) refused();
      else if (!opened) report((first = true));
      opened = false;
    };
    later(SILENCE_MS);
  }

  // EventSource gives up on any other answer, without saying which.
  async function refused() {
    later(3000);
    const headers = { "HX-Request": true, "HX-Current-URL": location.href };
    const reply = await fetch(url, { method: "HEAD", headers }).catch(() => {});
    const login = reply?.headers.get("HX-Redirect");
    if (login) location.assign(login);
    else if ([403, 404, 410].includes(reply?.status)) location.reload();
    else report(!reply?.ok);
  }

  function claim() {
    newer.clear();
    tabs.postMessage([me, true]);
    refresh();
  }

  const leave = () => (drop(), tabs.postMessage([me, false]));
  const close = () => (leave(), (closed = true));
  tabs.onmessage = ({ data: [tab, here] }) => {
    const held = holds();
    here ? newer.add(tab) : newer.delete(tab);
    if (held !== holds()) refresh();
  };
  document.addEventListener("visibilitychange", () => document.hidden || claim());
  addEventListener("pageshow", (event) => event.persisted && claim());
  addEventListener("pagehide", leave);
  addEventListener("online", refresh);
  claim();
  return { refresh, close };
}
