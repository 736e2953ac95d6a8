// Counts down each data-left from when it appeared, in minutes too if it was drawn with them.
const ends = new WeakMap();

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

new MutationObserver(tick).observe(document.body, { subtree: true, childList: true });
setInterval(tick, 250);
tick();
