// Deals a change onto the felt card by card, in the order of the round's log, and then pays out.
// A press skips to the end, and then acts. connection.js fetches this when the table first stirs.
const table = document.getElementById("table");
const sources = document.getElementById("connection").dataset;
const { all, holdHands, holdTheRest, release, releaseAll, showTotal } = await import(sources.holding);
const motion = await import(sources.motion);
const { FLIGHT_MS, TURN_MS } = motion;
const GAP_MS = 170;
const DRAW_MS = 480; // The dealer's own draws come slowly,
const BEAT_MS = 450; // and the last one later still.
const LINGER_MS = 650; // A finished hand stays large for long enough to be read.
const LONGEST_MS = 1600; // A full table is dealt faster, rather than for longer.
const DRAWN = ".dealer .card:nth-of-type(n + 3)";

const still = matchMedia("(prefers-reduced-motion: reduce)");
const moving = () => !(still.matches || document.hidden);
const signal = (name) => table.dispatchEvent(new Event(name));
const rearrange = (change) => (moving() ? motion.rearrange(table, change) : change());
const timers = [];
const after = (ms, then) => (ms > 0 ? timers.push(setTimeout(then, ms)) : then());
const stop = () => timers.splice(0).forEach(clearTimeout);
let steps = []; // What is yet to be shown.
let unpaid, finish;

// Each of these hides something, and returns what shows it.
function unseen(element) {
  element.classList.add("coming");
  return () => element.classList.remove("coming");
}

const inShoe = (card) => unseen(card);

function faceDown(card) {
  const picture = card.querySelector("use");
  const [front, name] = [picture.getAttribute("href"), card.ariaLabel];
  picture.setAttribute("href", front.replace(/#.*/, "#XX"));
  card.ariaLabel = table.parentElement.dataset.faceDown;
  return () => {
    picture.setAttribute("href", front);
    card.ariaLabel = name;
  };
}

// A pair lies together until its first hand draws.
function unsplit(hand) {
  const [card, cards] = [hand.querySelector(".card"), hand.querySelector(".cards")];
  const show = unseen(hand);
  hand.previousElementSibling.querySelector(".card").after(card);
  return () => {
    cards.insertBefore(card, cards.querySelector(".card"));
    show();
  };
}

function stepsFrom(next) {
  const second = (hand) => all(".card", hand.previousElementSibling)[1];
  return [
    ...all(".hand + .hand").map((hand) => [second(hand)?.dataset.at, hand, unsplit]),
    ...all(".card").map((card) => [card.dataset.at, card, inShoe]),
    ...all("[data-turned]").map((card) => [card.dataset.turned, card, faceDown]),
    ...all(".flag[data-at]").map((flag) => [flag.dataset.at, flag, unseen]),
  ]
    .map(([at, element, hide]) => ({ at: Number(at), element, hide, hand: element.closest(".hand") }))
    .filter(({ at }) => at >= next)
    .sort((a, b) => a.at - b.at);
}

// Gives each step its time, in milliseconds from now. `pace` is for each card, if computers play.
function schedule(pace) {
  const isDealers = ({ element, hide }) => hide === faceDown || element.matches(DRAWN);
  // Computers may use up a quarter of a running clock, and no more.
  const gap = pace
    ? Math.min(pace, (250 * Number(table.dataset.seconds)) / steps.length || pace)
    : Math.min(GAP_MS, LONGEST_MS / steps.filter((step) => !isDealers(step)).length);
  const last = steps.findLast(({ element }) => element.matches(DRAWN));
  let time = 0;
  steps.forEach((step, i) => {
    const previous = steps[i - 1];
    const slow = moving() && isDealers(step);
    if (previous && previous.hide !== unsplit) time += slow ? Math.max(gap, DRAW_MS) : gap;
    if (slow && previous?.element.matches(".large *")) time += LINGER_MS;
    if (slow && step.hide === faceDown) time += TURN_MS;
    if (slow && step === last) time += BEAT_MS;
    step.time = time;
  });
}

function enlarge(seat) {
  for (const one of all(".others li")) one.classList.toggle("large", one === seat);
}

function payOut(hand) {
  if (!unpaid.delete(hand)) return;
  if (moving()) motion.pay(table, hand);
  all(".tag", hand).forEach(release);
  release(hand);
}

// A card has landed in `hand`. Only a bust is a result that waits for no other card.
function landed(hand) {
  const cards = all(".card:not(.coming)", hand);
  const more = steps.filter((step) => step.hand === hand);
  if (cards.some(motion.isInFlight)) return;
  if (hand.matches(".dealer")) {
    const soFar = hand.dataset.totals?.split(" ")[cards.length - 2];
    if (soFar && !more.some(({ hide }) => hide === faceDown)) showTotal(hand, soFar);
    // A total on only some of the computers' first two cards would tell which of them draw.
  } else if (!more.length && (cards.length > 2 || !hand.matches(".computer *"))) {
    showTotal(hand);
    if (hand.querySelector(".bust")) payOut(hand);
  }
}

// `before` has the data and the regions of the table that the player last saw.
export function deal(before) {
  stop();
  const old = new DocumentFragment();
  old.append(...[...before.regions].map((region) => region.cloneNode(true)));
  releaseAll();
  const newRound = before.round !== table.dataset.round;
  const [interrupted] = newRound ? [] : steps;
  steps = stepsFrom(newRound ? 0 : (interrupted?.at ?? Number(before.events)));
  unpaid = holdHands(old, newRound);

  // Computers have all played by the time a reply comes, so the controls wait for their cards.
  // So they do if they would tell that the player's game is over.
  const theirs = steps.some(({ element }) => element.closest(".computer, .dealer"));
  const pace = theirs ? Number(table.dataset.pace) : 0;
  if (!pace && !moving()) steps = [];
  const paced = pace || (steps.length && table.querySelector("#hurry[data-waits]"));

  const counter = table.querySelector(".shoe b") ?? {};
  const final = Number(counter.textContent);
  const toDraw = () => steps.filter(({ hide }) => hide === inShoe).length;
  const fresh = newRound && table.dataset.fresh === "1";
  let left = fresh ? final + toDraw() : Number(old.querySelector(".shoe b")?.textContent);
  const turn = table.querySelector(".large");
  const dealersSecond = Number(all(".dealer .card")[1]?.dataset.at);

  function showNext() {
    const { at, element, hide, hand, show } = steps.shift();
    rearrange(() => {
      show();
      if (hand) enlarge(at > dealersSecond && hand.closest("li"));
    });
    if (hide === inShoe) counter.textContent = left = left > 1 ? left - 1 : final + toDraw();
    if (!element.matches(".card")) return;
    if (moving()) (hide === inShoe ? motion.deal : motion.lay)(element, table);
    element.dispatchEvent(new Event("table:card", { bubbles: true }));
    after(hide === inShoe ? FLIGHT_MS : TURN_MS, () => {
      motion.land(element);
      landed(hand);
    });
  }

  finish = () => {
    finish = null;
    stop();
    all(".card").forEach(motion.land);
    rearrange(() => {
      for (const { show } of steps.splice(0)) show();
      enlarge(turn);
      releaseAll(unpaid);
    });
    const wasPaced = table.classList.contains("paced");
    table.classList.remove("paced");
    unpaid.forEach(payOut);
    counter.textContent = final;
    if (wasPaced) {
      document.getElementById("controls").dataset.asks += " dealt";
      signal("table:shown");
    }
    signal("table:dealt");
  };

  const formerTurn = !newRound && old.querySelector(".large")?.dataset.seat;
  enlarge(table.querySelector(`.others [data-seat="${formerTurn}"]`));
  if (paced) table.classList.add("paced");
  if (!table.classList.contains("paced")) signal("table:shown");
  if (!steps.length) return finish();
  schedule(pace);
  for (const step of steps) step.show = step.hide(step.element);
  holdTheRest(old, newRound);
  counter.textContent = left;

  // A change that comes meanwhile neither hurries the next card nor holds it up.
  const now = Date.now();
  const shift = interrupted ? Math.max(interrupted.due - now, 0) - steps[0].time : 0;
  const { time, element } = steps.at(-1);
  const movesOn = !newRound && !element.closest(".dealer") && element.closest(".others li") !== turn;
  after(shift + time + FLIGHT_MS + (movesOn ? LINGER_MS : 0), finish);
  for (const step of [...steps]) {
    const due = shift + step.time;
    step.due = now + due;
    if (step.hide === faceDown && moving()) after(due - TURN_MS, () => motion.lift(step.element));
    after(due, showNext);
  }
}

const skip = (where) => (event) => event.target.closest(where) && finish?.();
table.addEventListener("click", skip("#felt, #controls"), true);
table.addEventListener("focusin", skip("#bet"));
