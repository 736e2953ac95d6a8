// Hands each change to reveal.js, which is fetched when the table first stirs, if it is needed.
//
// "table:shown" says that the controls are there, and "table:dealt" that everything is.
const table = document.getElementById("table");
const sources = document.getElementById("dealing").dataset;
const still = matchMedia("(prefers-reduced-motion: reduce)");

// A swap takes regions off the page whole, so these go on being what the player last saw.
const onShow = () => ({
  ...table.dataset,
  regions: table.querySelectorAll(":scope > :not(#rail), #rail > *"),
});
let before = onShow();
let loading, reveal;

function atOnce() {
  for (const name of ["table:shown", "table:dealt"]) table.dispatchEvent(new Event(name));
}

function load() {
  loading ??= Promise.all([import(sources.reveal), import(sources.motion)]).then(
    ([{ revealer }, motion]) => (reveal = revealer(table, motion, still)),
    () => (reveal = atOnce),
  );
  return loading;
}

table.addEventListener("table:changed", async () => {
  if (table.classList.contains("loading")) return;
  if (!reveal && (!still.matches || table.querySelector("#hurry"))) {
    table.classList.add("loading");
    await load();
    table.classList.remove("loading");
  }
  (reveal ?? atOnce)(before);
  before = onShow();
});

// The fetch then runs beside the move's own, and holds nothing up.
for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => still.matches || load());
