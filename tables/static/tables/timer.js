// Counts a shared table's clock down. A screen reader hears of it once, when time is short.
const table = document.getElementById("table");
const WARNING_SECONDS = 8;
let deadline;
let warned;

function read() {
  const shown = document.getElementById("seconds");
  deadline = shown && performance.now() + 1000 * Number(shown.textContent);
}

setInterval(() => {
  if (!deadline) return;
  const left = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  document.getElementById("seconds").textContent = left;
  const decision = document.getElementById("controls").dataset.key;
  const mine = ["bet", "decide"].includes(table.dataset.phase);
  if (mine && left <= WARNING_SECONDS && warned !== decision) {
    warned = decision;
    document.getElementById("announcer").textContent = `${left} seconds left.`;
  }
}, 250);

table.addEventListener("table:changed", read);
read();
