// Returns what a player could not see, read or press on this page at its present size.
() => {
  const faults = [];
  // Controls that have just changed take no press, and would seem to be covered.
  for (const zone of document.querySelectorAll(".settling")) zone.classList.remove("settling");
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const blame = (one, fault) => faults.push(`${one.dataset.card ?? one.textContent.trim().slice(0, 30)}: ${fault}`);
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const one of all("main *:not(svg *)")) {
    const signed = [...one.childNodes].some((node) => /[−+]\$/.test(node.data));
    if (signed && getComputedStyle(one).whiteSpace !== "nowrap") blame(one, "could break after its sign");
  }
  if (!document.getElementById("table")) return faults;
  if (scrollHeight > innerHeight) faults.push("the page scrolls");

  const shows = (one, x, y) => one.contains(document.elementFromPoint(x, y));
  const sheet = document.querySelector(":popover-open") ? ":popover-open " : "";
  const controls = `${sheet}:is(nav, #rail, #bank, #controls, .invite) :is(a, button, input)`;
  const words = "#bank b, .ask, .outcome, .tip, .aside, #status, .timer, .status .flag, #notice p, .tags > *, .pile b";
  for (const one of all(sheet ? controls : `${controls}, ${words}`)) {
    // The scores scroll.
    if (one.matches("#board *")) continue;
    for (const { left, right, top, bottom, width, height } of one.getClientRects()) {
      const [x, y] = [left + width / 2, top + height / 2];
      const points = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
      if (width > 4 && !points.every(([x, y]) => shows(one, x, y))) blame(one, "covered or out of view");
    }
    if (one.matches("button") && one.scrollWidth > one.clientWidth + 1) blame(one, "label overflows");
    if (one.matches("#controls button") && one.offsetHeight < 34) blame(one, "too small");
  }
  if (sheet) return faults;
  for (const coach of all("#coach")) {
    if (coach.scrollHeight > coach.clientHeight + 1) blame(coach, "the coach's words are cut off");
  }
  // A card is read by the rank in its corner.
  for (const card of all("#felt .card")) {
    const { left, top, width, height } = card.firstElementChild.getBoundingClientRect();
    const [x, y] = [left + 0.16 * width, top + 0.15 * height];
    if (!shows(card, x, y)) blame(card, "rank hidden");
    if (width < 26) blame(card, "too small");
  }
  for (const name of all(".others .name b")) {
    if (name.clientWidth < Math.min(name.scrollWidth, 34)) blame(name, "name squeezed");
  }
  return faults;
}
