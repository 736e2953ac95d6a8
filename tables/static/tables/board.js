// Keeps a contest's board fresh, and takes an entrant on when their table or a rematch opens.
const find = (id) => document.getElementById(id);
const { follow, parse, swap } = await import(find("live").src);
const board = find("board");
const DEALING_MS = 5000;
// Whoever has no place of their own, such as the host, hears who won.
const spoken = () => [...board.querySelectorAll("#standing, #board:not(:has(#standing)) .step1 > :not(i)")];
const standing = () => spoken().map((part) => part.textContent).join(" ");
const ways = () => [...board.querySelectorAll("[data-goto]")];
const destination = (way) => way.href ?? `${way.formAction} ${way.value}`;
const declined = new Set(ways().map(destination)); // They came here although these were on offer.

// A region as it was drawn, but for the forms' token, which differs every time.
const drawing = (region) => region.outerHTML.replace(/"csrfmiddlewaretoken" value="\w+"/g, "");
const drawn = new WeakMap([...board.children].map((region) => [region, drawing(region)]));

// A button commits the player to something, so it waits until they are looking.
function goOn() {
  const way = ways().find((one) => !declined.has(destination(one)));
  if (!way || (document.hidden && !way.href)) return;
  declined.add(destination(way));
  way.click();
}

function show(html) {
  const fresh = parse(html).getElementById("board");
  const [before, focused] = [standing(), document.activeElement.id];
  for (const region of fresh.children) drawn.set(region, drawing(region));
  // What has not changed stays, so that no button is swapped under a finger.
  const swapped = swap(board, fresh, ":scope > *", (old, one) => drawn.get(old) === drawn.get(one));
  // A refusal was about the controls as they were.
  if (swapped.includes(find("doing"))) find("refusal")?.remove();
  board.className = fresh.className;
  find(focused)?.focus({ preventScroll: true });
  if (standing() !== before) find("announcer").textContent = standing();
  goOn();
}

// The whole room sees the live ranking, so its news waits until the tables have dealt their cards.
let shown = Promise.resolve();
function showInTime(html) {
  const wait = board.querySelector(".leaders") ? DEALING_MS : 0;
  const due = wait && new Promise((resolve) => setTimeout(resolve, wait));
  shown = Promise.allSettled([shown, due]).then(() => show(html));
}

document.addEventListener("visibilitychange", goOn);
follow(document.querySelector("[data-events]").dataset.events, "", {
  onHtml: showInTime,
  onTrouble: (down) => (find("trouble").hidden = !down),
});
