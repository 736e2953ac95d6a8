// Keeps a contest's board fresh, and takes an entrant on when their table or a rematch opens.
const { stream, events } = document.querySelector("script[data-events]").dataset;
const { follow } = await import(stream);
const board = document.getElementById("board");
const onward = () => board.querySelector("[data-goto]")?.href;
const standing = () => board.querySelector("#standing")?.textContent ?? "";
const declined = onward(); // They came here although it was there to follow.
const shown = new Map([...board.children].map((part) => [part.dataset.part, part.outerHTML]));

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("board");
  const [before, focused] = [standing(), document.activeElement.id];
  // Parts that have not changed stay, so that no button is swapped under a finger.
  for (const part of [...fresh.children]) {
    if (shown.get(part.dataset.part) === part.outerHTML) continue;
    shown.set(part.dataset.part, part.outerHTML);
    board.querySelector(`[data-part=${part.dataset.part}]`).replaceWith(part);
  }
  board.className = fresh.className;
  board.dataset.phase = fresh.dataset.phase;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  if (standing() !== before) document.getElementById("announcer").textContent = standing();
  if (onward() && onward() !== declined) location.assign(onward());
}

follow(events, show, (down) => (document.getElementById("trouble").hidden = !down));
