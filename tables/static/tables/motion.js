// How cards and chips move. dealing.js says when. None of it takes a press, or holds one up.
export const FLIGHT_MS = 280;
export const TURN_MS = 160; // For each half of a card's turn.
const SLIDE_MS = 420;
const REST_MS = 380; // Chips lie beside the result for a moment before they go.

const box = (element) => element.getBoundingClientRect();
const towards = (from, to) =>
  `${to.x + to.width / 2 - from.x - from.width / 2}px ${to.y + to.height / 2 - from.y - from.height / 2}px`;
const flights = (card) => card.getAnimations().filter(({ id }) => id === "flight");
const fly = (card, transform, duration, easing) =>
  card.animate({ transform }, { id: "flight", duration, easing, fill: "forwards" });

export const isInFlight = (card) => flights(card).length > 0;
export const land = (card) => flights(card).forEach((flight) => flight.cancel());

export function deal(card, table) {
  const away = towards(box(card), box(table.querySelector(".shoe"))).replace(" ", ",");
  fly(card, [`translate(${away}) rotate(-25deg) scale(.4)`, "none"], FLIGHT_MS, "ease-out");
}

// A card is turned over in two halves: its back lifts to an edge, and its face is laid down.
const tilted = (degrees, scale) => `perspective(500px) rotateY(${degrees}deg) scale(${scale})`;
export const lift = (card) => fly(card, [tilted(0, 1), tilted(90, 1.12)], TURN_MS, "ease-in");

export function lay(card) {
  land(card);
  fly(card, [tilted(-90, 1.12), tilted(0, 1)], TURN_MS, "ease-out");
}

// Makes `change`, and has whatever it moves or resizes glide there.
export function rearrange(table, change) {
  const things = [...table.querySelectorAll(".card, .tags, .hand .chip-stack")];
  const places = things.map(box);
  change();
  things.map(box).forEach((now, i) => {
    const was = places[i];
    const moved = Math.abs(was.x - now.x) + Math.abs(was.y - now.y) > 1;
    if (!(was.height && now.height && moved)) return;
    things[i].animate(
      { translate: [towards(now, was), "0 0"], scale: [was.height / now.height, 1] },
      { duration: FLIGHT_MS, easing: "ease-out", composite: "add" },
    );
  });
}

// A copy of `stack` lies over the page, where no new table can take it away, and visits `stops`.
// Each is a place and a time. It fades at the last.
function slide(stack, like, goes, stops) {
  const copy = stack.cloneNode(true);
  copy.className = "chip-stack sliding";
  copy.dataset.goes = goes;
  copy.style.fontSize = `${Math.max(like.width, 18)}px`;
  document.body.append(copy);
  const [from, duration] = [box(copy), stops.at(-1)[1]];
  const frames = stops.map(([place, time]) => ({
    translate: towards(from, place),
    offset: time / duration,
    easing: "ease-in-out",
  }));
  copy.animate({ opacity: [1, 1, 0], offset: [0, 0.9, 1] }, duration);
  copy.animate(frames, duration).onfinish = () => copy.remove();
}

// Settles `hand`, whose stake is still on show. A tied stake that rides stays where it is.
export function pay(table, hand) {
  const [stake, change] = [hand.querySelector(".spent"), hand.querySelector(".net-chips")];
  const seat = hand.closest("li, .mine");
  stake.getAnimations().forEach((glide) => glide.finish());
  const here = box(stake.offsetWidth ? stake : hand.querySelector(".cards"));
  const size = stake.offsetWidth ? here : { width: 0 };
  const dealer = box(table.querySelector(".dealer .cards"));
  const owner = seat.matches(".mine") ? table.querySelector("#bank b") : seat.querySelector(".name, .plate");
  const home = box(owner ?? seat);
  const go = (stack, goes, to, wait = REST_MS) =>
    slide(stack, size, goes, [[here, 0], [here, wait], [to, wait + SLIDE_MS]]);

  if (hand.querySelector(".win, .blackjack")) {
    const beside = new DOMRect(here.x + Math.max(size.width, 18), here.y, here.width, here.height);
    const wait = SLIDE_MS + REST_MS;
    go(stake, "back", home, wait);
    slide(change, size, "won", [[dealer, 0], [beside, SLIDE_MS], [beside, wait], [home, wait + SLIDE_MS]]);
  } else if (hand.querySelector(".surrender")) {
    go(change, "dealer", dealer);
    go(change, "back", home);
  } else if (!hand.querySelector(".tie")) {
    go(stake, "dealer", dealer);
  } else if (!hand.querySelector(".waiting")) {
    go(stake, "back", home);
  }
}
