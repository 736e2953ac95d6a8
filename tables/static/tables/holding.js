// Keeps a result from showing before its card. A reply or a push brings the whole story at once, so
// each part of it is *held* until dealing.js lets it go: hidden, or made to look as it did before.
const table = document.getElementById("table");
// These keep their former look. So does anything `.late` that has an id or is in a seat.
const STEADY = ["#advice", "#scores table", "#bank .late", ".hopper", ".shoe svg"];
const held = new Map(); // Each element, and what lets it go.

export const all = (selector, within = table) => [...within.querySelectorAll(selector)];

export function release(element) {
  held.get(element)?.();
  held.delete(element);
}

export function releaseAll(except = new Set()) {
  for (const element of held.keys()) if (!except.has(element)) release(element);
}

function conceal(element, name = "coming") {
  release(element);
  held.set(element, () => element.classList.remove(name));
  element.classList.add(name);
}

function pretend(element, ...content) {
  release(element);
  const own = [...element.childNodes];
  held.set(element, () => element.replaceChildren(...own));
  element.replaceChildren(...content);
}

function keepAs(element, former) {
  if (former && !former.matches(".coming")) pretend(element, ...former.childNodes);
  else conceal(element);
}

// Holds each hand's total and result, unless its result showed in `old`, the table as it was.
// Returns the hands whose stakes are yet to be paid.
export function holdHands(old, newRound) {
  const formers = newRound ? [] : all(".hand", old);
  const firstCard = (hand) => hand.querySelector(".card")?.dataset.at;
  const unpaid = new Set();
  for (const hand of all(".hand:has(.card)")) {
    const former = formers.find((one) => firstCard(one) === firstCard(hand));
    const told = former?.querySelector(".tags:not(.coming) .tag:not(.coming)");
    if (told && !former.matches(".unpaid")) continue;
    keepAs(hand.querySelector(".tags"), former?.querySelector(".tags"));
    if (!hand.querySelector(".spent")) continue;
    conceal(hand, "unpaid");
    unpaid.add(hand);
  }
  return unpaid;
}

// Shows the total of `hand`, or else its total `soFar`, but not yet its result.
export function showTotal(hand, soFar) {
  release(hand.querySelector(".tags"));
  for (const total of all(".total", hand)) soFar ? pretend(total, soFar) : release(total);
  for (const result of all(".tag", hand)) conceal(result);
}

export function holdTheRest(old, newRound) {
  for (const late of all(".late:not(#bank *), #status, .aside, #coach > :not(#advice)")) {
    const seat = late.closest("[data-seat]")?.dataset.seat;
    const name = late.id ? `#${late.id}` : `.${late.classList[0]}`;
    const former = old.querySelector(seat ? `[data-seat="${seat}"] ${name}` : name);
    const lasts = Boolean(late.id || seat); // The rest is said of one round.
    if (former?.outerHTML === late.outerHTML && (lasts || !newRound)) continue;
    keepAs(late, lasts && !late.matches("#status, .aside") && former);
  }
  for (const selector of STEADY) {
    const formers = all(selector, old);
    all(selector).forEach((one, i) => keepAs(one, formers[i]));
  }
  // The next bet's button and field would tell of a tie, or of too few chips left.
  for (const label of all("span[data-early]")) pretend(label, label.dataset.early);
  for (const field of all("input[data-early]:not(:focus, [data-touched])")) {
    const { value } = field;
    held.set(field, () => (field.value = value));
    field.value = field.dataset.early;
  }
}
